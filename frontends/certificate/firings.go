package certificate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/encode/logic"
)

// Solvers confirm a part of an invariant tens of times faster if each transition that touches it has a case of its own,
// with its update put in. That multiplies the size, so it is done within these limits. A general step checks the rest.
const (
	maxGrowth    = 32 // times the terms of the net and the proof
	maxTerms     = 1 << 21
	bytesPerTerm = 16
)

// update is the new value of a position in a state.
type update struct {
	at    int
	value string
}

// updates returns what each transition changes, in terms of a state.
func (s *script) updates(state []string) [][]update {
	updates := make([][]update, len(s.net.Transitions))
	for t := range updates {
		info := &s.net.Transitions[t]
		for _, a := range info.Effect() {
			updates[t] = append(updates[t], update{int(a.Place), plus(state[a.Place], number(a.Weight))})
		}
		for _, a := range info.Assign {
			updates[t] = append(updates[t], update{int(a.Place), affine(state, a.Sum, a.Constant)})
		}
	}
	for _, ghost := range s.proof.Ghosts {
		list, at := &updates[ghost.Transition], s.position[ghost.Var]
		i := slices.IndexFunc(*list, func(u update) bool { return u.at == at })
		if i < 0 {
			i, *list = len(*list), append(*list, update{at, state[at]})
		}
		(*list)[i].value = plus((*list)[i].value, affine(state, ghost.Sum, ghost.Constant))
	}
	return updates
}

// split returns the parts to check for each transition, and the other conjuncts.
func (v *invariant) split(updates [][]update) (local []part, rest []logic.Term) {
	writers, size := make([]int, len(v.names)), v.size+len(v.names)
	for _, list := range updates {
		for _, u := range list {
			writers[u.at]++
		}
		size += 1 + len(list)
	}
	for at := len(v.net.Places); at < len(v.names); at++ {
		local = append(local, part{natural(v.names[at]), []int{at}})
	}
	type candidate struct {
		part
		term          logic.Term
		terms, copies int
	}
	var candidates []candidate
	room := min(maxGrowth*size, maxTerms)
	for _, t := range conjuncts(v.proof.Graph, v.proof.Invariant) {
		if room <= 0 {
			rest = append(rest, t)
			continue
		}
		c := candidate{part: v.part(t), term: t}
		for _, at := range c.reads {
			c.copies = min(c.copies+writers[at], len(updates))
		}
		c.terms = 1 + len(c.text)/bytesPerTerm
		candidates, room = append(candidates, c), room-c.terms
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.copies, b.copies) })
	for _, c := range candidates {
		if room -= c.copies * c.terms; room >= 0 {
			local = append(local, c.part)
		} else {
			rest = append(rest, c.term)
		}
	}
	return local, rest
}

// callPart applies the function for a part to a state.
func callPart(index int, p part, state []string) string {
	return call(fmt.Sprint("part", index), pick(state, p.reads)...)
}

// firings defines that some transition is enabled in a state, and breaks one of the parts that read what it changes.
func (s *script) firings(state []string, updates [][]update, parts []part) {
	readers := make([][]int, len(state))
	for i, p := range parts {
		for _, at := range p.reads {
			readers[at] = append(readers[at], i)
		}
	}
	s.printf("\n; Each transition: its guard, its update, and the parts of the invariant that read what it changes.\n")
	s.printf("(define-fun breaks () Bool (or false false")
	for t, list := range updates {
		var touched []int
		for _, u := range list {
			touched = append(touched, readers[u.at]...)
		}
		slices.Sort(touched)
		broken := call("not", and(mapped(slices.Compact(touched), func(i int) string { return callPart(i, parts[i], state) })...))
		if len(list) > 0 {
			broken = call("let", tuple(mapped(list, func(u update) string { return call(state[u.at], u.value) })), broken)
		}
		info := &s.net.Transitions[t]
		s.printf("\n  ; %+q\n  (and %s\n    %s)", info.Name, guard(info, state), broken)
	}
	s.printf("))\n")
}
