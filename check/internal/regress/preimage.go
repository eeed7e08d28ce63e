package regress

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// Preimages visits cubes that together hold the markings from which a live transition leads into a cube, until
// visit returns false, and reports whether it never did. They are made in the scratch space, which must be
// another than the cube's. Without assignments there is one, and it has no forms but the cube's and the guard's.
func (s *Space) Preimages(c Cube, t petri.Transition, scratch *Cube, visit func(Cube) bool) bool {
	if s.Assigns(t) {
		return s.assignedPreimages(c, t, visit)
	}
	guard, before := s.moves[t].guard, (*scratch)[:0]
	s.Work += 20 + 12*pace.Work(len(c)+len(guard))
	for _, l := range c {
		for len(guard) > 0 && guard[0].Form < l.Form {
			before, guard = append(before, guard[0]), guard[1:]
		}
		if change := s.shift(t, l.Form); change != 0 {
			l.Bound = s.mulAdd(-1, change, l.Bound)
		}
		if len(guard) > 0 && guard[0].Form == l.Form {
			l.Bound, guard = max(l.Bound, guard[0].Bound), guard[1:]
		}
		if l.Bound > 0 || l.Form.Negative() || !s.simple(l.Form) {
			before = append(before, l)
		}
	}
	before = append(before, guard...)
	*scratch = before
	return visit(before)
}

// shift returns what a transition without assignments adds to a form.
func (s *Space) shift(t petri.Transition, f Form) petri.Tokens {
	if !s.simple(f) {
		change, fits := s.change(t, s.sums[f])
		s.overflow = s.overflow || !fits
		s.Work += 60
		return change
	}
	change := petri.SortedWeight(s.moves[t].effect, f.Place())
	if f.Negative() {
		return -change
	}
	return change
}

// Rewrites reports whether a transition's preimages may spell a literal on a form with other forms.
func (s *Space) Rewrites(t petri.Transition, f Form) bool {
	return s.Assigns(t) && (!s.simple(f) || s.Net.Transitions[t].AssignmentTo(f.Place()) != nil)
}

func (s *Space) assignedPreimages(c Cube, t petri.Transition, visit func(Cube) bool) bool {
	var needs []petri.Inequality
	for _, l := range c {
		before, fits := s.Net.Before(t, petri.Inequality{Sum: s.sums[l.Form], Bound: l.Bound})
		needs, s.overflow = append(needs, before), s.overflow || !fits
	}
	needs = append(needs, s.moves[t].needs...)
	for _, need := range needs {
		s.Work += 150 + 20*pace.Work(len(need.Sum))
	}
	// A need without cases would be met after each of the cases before it, which no visit could interrupt.
	// Any other contradiction is visited, since the caller may want to know which literals it rests on.
	if slices.ContainsFunc(needs, func(i petri.Inequality) bool { return i.Bound > 0 && len(i.Sum) == 0 }) {
		return true
	}
	return s.product(needs, s.Net.Transitions[t].Pre, slices.Clone(s.moves[t].guard), visit)
}

func (s *Space) product(needs []petri.Inequality, given floors, chosen Cube, visit func(Cube) bool) bool {
	if len(needs) == 0 {
		s.Work += 100 + 20*pace.Work(len(chosen))
		return visit(slices.Clone(chosen).normal())
	}
	return s.cases(needs[0], given, chosen, func(more Cube) bool { return s.product(needs[1:], given, more, visit) })
}

// floors are the tokens that some places are known to have, sorted by place.
type floors []petri.Arc

// lack returns what a sum with positive weights needs beyond the floors to meet its bound.
func (given floors) lack(i petri.Inequality) petri.Tokens {
	var have petri.Tokens
	for _, a := range given {
		have = petri.Saturated(petri.SortedWeight(i.Sum, a.Place), a.Weight, have)
	}
	return max(i.Bound, 0) - min(have, max(i.Bound, 0))
}

// fewCases is into how many cases a sum is split rather than kept. Bounds on single places subsume one another
// far more often, and there are no infinite antichains of lower bounds.
const fewCases = 256

// cases visits the literals so far, extended in each of some ways that together say the same as an inequality.
// The literals must imply the floors.
func (s *Space) cases(i petri.Inequality, given floors, chosen Cube, visit func(Cube) bool) bool {
	negative := func(a petri.Arc) bool { return a.Weight < 0 }
	if s.monotone && slices.ContainsFunc(i.Sum, negative) {
		i.Sum = slices.DeleteFunc(slices.Clone(i.Sum), negative)
	}
	switch {
	case !slices.ContainsFunc(i.Sum, negative) && (s.monotone || splitsInFew(i)):
		return given.covers(i.Sum, given.lack(i), chosen, visit)
	case i.Bound == 0 && !slices.ContainsFunc(i.Sum, func(a petri.Arc) bool { return a.Weight > 0 }):
		for _, a := range i.Sum {
			chosen = append(chosen, emptied(a.Place))
		}
		return visit(chosen)
	}
	return visit(append(chosen, s.literal(i)))
}

// splitsInFew counts the ways to spread the bound over the places.
func splitsInFew(i petri.Inequality) bool {
	ways := 1.0
	for k := 1; k < len(i.Sum) && i.Bound > 1; k++ {
		ways *= (float64(i.Bound) + float64(k)) / float64(k)
	}
	return ways <= fewCases
}

// covers is cases for a sum with positive weights. It yields all the least ways to add a bound to the floors.
func (given floors) covers(sum petri.Sum, bound petri.Tokens, chosen Cube, visit func(Cube) bool) bool {
	if bound <= 0 {
		return visit(chosen)
	}
	for i, a := range sum {
		for tokens := ceilDiv(bound, a.Weight); tokens > 0; tokens-- {
			more := Literal{formOf(a.Place), petri.SortedWeight(given, a.Place) + tokens}
			if !given.covers(sum[i+1:], bound-tokens*a.Weight, append(chosen, more), visit) {
				return false
			}
			if i == len(sum)-1 {
				break
			}
		}
	}
	return true
}
