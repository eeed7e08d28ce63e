package certificate

import (
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// step declares one step from a state, in which at most one transition fires, and returns the next state.
// That is a linear term in counts of 0 or 1, so that what no transition changes cancels without any search.
func (s *script) step(index int, before []string) (after []string, moves string) {
	s.printf("\n; Step %d. A transition counts 1 if it fires, and then it is enabled.\n", index)
	changes := make([][]string, len(before))
	counts := make([]string, len(s.net.Transitions))
	add := func(at int, t petri.Transition, value string) {
		changes[at] = append(changes[at], call("ite", call(">=", counts[t], "1"), value, "0"))
	}
	for t := range s.net.Transitions {
		info := &s.net.Transitions[t]
		count := fmt.Sprint(symbol("t", t, info.Name), "@", index)
		counts[t] = count
		s.printf("(declare-const %s Int) ; %+q\n", count, info.Name)
		s.printf("(assert (and (>= %s 0) (=> (>= %[1]s 1) %s)))\n", count, guard(info, before))
		for _, a := range slices.Concat(petri.Sum(info.In).Negated(), info.Out) {
			changes[a.Place] = append(changes[a.Place], times(a.Weight, count))
		}
		for _, a := range info.Assign {
			add(int(a.Place), petri.Transition(t), call("-", affine(before, a.Sum, a.Constant), before[a.Place]))
		}
	}
	for _, ghost := range s.proof.Ghosts {
		if at := s.position[ghost.Var]; len(ghost.Sum) == 0 {
			changes[at] = append(changes[at], times(ghost.Constant, counts[ghost.Transition]))
		} else {
			add(at, ghost.Transition, affine(before, ghost.Sum, ghost.Constant))
		}
	}
	firings := fmt.Sprint("firings@", index)
	s.printf("(define-fun %s () Int %s)\n(assert (<= %[1]s 1))\n", firings, plus(counts...))
	after = s.state(index)
	for i, name := range after {
		s.printf("(define-fun %s () Int %s)\n", name, plus(append(before[i:i+1:i+1], changes[i]...)...))
	}
	return after, call(">=", firings, "1")
}

func guard(t *petri.TransitionInfo, state []string) string {
	var needs []string
	for _, a := range slices.Concat(t.In, t.Read) {
		needs = append(needs, call(">=", state[a.Place], number(a.Weight)))
	}
	for _, a := range t.Inhibit {
		needs = append(needs, call("<", state[a.Place], number(a.Weight)))
	}
	for _, a := range t.Assign {
		needs = append(needs, call(">=", affine(state, a.Sum, a.Constant), "0"))
	}
	return and(needs...)
}
