package certificate

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// Separator joins scripts into one file, for which a solver prints one answer each.
const Separator = "(reset)\n"

// script is a certificate being written. A state is a list of terms: the places, and then the ghosts.
type script struct {
	out   *bufio.Writer
	net   *petri.Net
	proof *Proof

	names    []string           // of the parts of a state
	position map[linear.Var]int // of the proof's variables in a state
}

// Write writes a script with one check-sat, which is unsat exactly if the proof shows that the net cannot reach
// the target, a plain predicate. It states the net and the target itself, so no engine or encoding need be trusted.
func Write(w io.Writer, title string, net *petri.Net, target *predicate.Predicate, proof *Proof) error {
	switch {
	case !target.Plain():
		return predicate.ErrNotPlain
	case len(proof.Marking) != len(net.Places) || proof.Depth < 0:
		return errors.New("the proof is not one about this net")
	}
	s := newScript(w, net, proof)
	invariant, err := s.newInvariant()
	if err != nil {
		return err
	}
	s.printf("; A proof that a target is unreachable: %+q\n; It is right if a solver answers unsat.\n", title)
	s.printf("(set-logic QF_LIA)\n")
	s.define("start", s.start())
	s.define("target", spell(target.Graph, func(t logic.Term) string {
		sum, bound := target.Atoms[target.Graph.Var(t)].Comparison()
		return call(map[bool]string{false: ">=", true: "<"}[t.Negated()], affine(s.names, sum, 0), number(bound))
	}, conjuncts(target.Graph, target.Root)...))
	first := s.state(0)
	updates := s.updates(first)
	parts, rest := invariant.split(updates)
	s.printf("\n")
	whole := make([]string, len(parts))
	for i, p := range parts {
		s.printf("(define-fun part%d %s Bool %s)\n", i, parameters(pick(s.names, p.reads)), p.text)
		whole[i] = "\n  " + callPart(i, p, s.names)
	}
	if len(rest) > 0 {
		s.define("rest", invariant.part(rest...).text)
		whole = append(whole, "\n  "+call("rest", s.names...))
	}
	s.define("invariant", and(whole...))
	s.declare(first)
	s.firings(first, updates, parts)
	s.obligations(first, len(rest) > 0)
	s.printf("(check-sat)\n")
	return s.out.Flush()
}

func newScript(w io.Writer, net *petri.Net, proof *Proof) *script {
	s := &script{out: bufio.NewWriter(w), net: net, proof: proof, position: map[linear.Var]int{}}
	for p, v := range proof.Marking {
		s.position[v], s.names = p, append(s.names, symbol("p", p, net.Places[p].Name))
	}
	for i, ghost := range proof.Ghosts {
		if _, known := s.position[ghost.Var]; !known || s.position[ghost.Var] < len(net.Places) {
			s.position[ghost.Var], s.names = len(s.names), append(s.names, fmt.Sprint("ghost", i))
		}
	}
	return s
}

// printf leaves its error to Flush.
func (s *script) printf(format string, args ...any) { fmt.Fprintf(s.out, format, args...) }

func (s *script) define(name, body string) {
	s.printf("\n(define-fun %s %s Bool %s)\n", name, parameters(s.names), body)
}

func (s *script) state(index int) []string {
	state := make([]string, len(s.names))
	for i, name := range s.names {
		state[i] = fmt.Sprint(name, "@", index)
	}
	return state
}

func (s *script) start() string {
	facts := make([]string, len(s.names))
	for i, name := range s.names {
		var place petri.PlaceInfo // a ghost starts like an empty place
		if i < len(s.net.Places) {
			place = s.net.Places[i]
		}
		if place.Extra == petri.Unlimited {
			facts[i] = "\n  " + call("<=", number(place.Initial), name)
		} else {
			facts[i] = "\n  " + call("<=", number(place.Initial), name, number(place.Initial+place.Extra))
		}
	}
	return and(facts...)
}

func (s *script) declare(state []string) {
	s.printf("\n; Any state. A ghost is a number that records the history of a run.\n")
	for i, name := range state {
		if s.printf("(declare-const %s Int) (assert %s)", name, natural(name)); i < len(s.net.Places) {
			s.printf(" ; %+q", s.net.Places[i].Name)
		}
		s.printf("\n")
	}
}

// obligations declares a path from a state, and asserts that it refutes some claim of the proof.
func (s *script) obligations(first []string, hasRest bool) {
	path, depth := [][]string{first}, s.proof.Depth
	var moves []string
	for len(moves) < depth || hasRest && len(moves) == 0 {
		next, moved := s.step(len(path), path[len(moves)])
		path, moves = append(path, next), append(moves, moved)
	}
	s.printf("\n")
	at := func(function string, states int) (facts []string) {
		for i, state := range path[:states] {
			facts = append(facts, fmt.Sprint(function, "@", i))
			s.printf("(define-fun %s () Bool %s)\n", facts[i], call(function, state...))
		}
		return facts
	}
	start, invariant, target := at("start", 1)[0], at("invariant", depth+1), at("target", depth+1)
	leaves := []string{"breaks"}
	if hasRest {
		leaves = append(leaves, call("not", call("rest", path[1]...)))
	}
	early := or(target[:depth]...)
	s.printf("\n(assert (or\n")
	s.printf("  ; The invariant fails at a start,\n  %s\n", and(start, call("not", invariant[0])))
	s.printf("  ; or a step leaves it,\n  %s\n", and(invariant[0], or(leaves...)))
	if depth == 0 {
		s.printf("  ; or it admits the target.\n  %s))\n", and(invariant[0], target[0]))
		return
	}
	s.printf("  ; or fewer than %d steps reach the target,\n  %s\n", depth, and(start, early))
	s.printf("  ; or within the invariant, %d steps from outside the target lead into it.\n  %s))\n",
		depth, and(slices.Concat(invariant, moves, []string{call("not", early), target[depth]})...))
}
