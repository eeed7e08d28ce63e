package petri

import (
	"cmp"
	"iter"
	"slices"
)

// Weight returns the weight of the arc to p among arcs, or 0.
func Weight(arcs []Arc, p Place) Tokens {
	for _, a := range arcs {
		if a.Place == p {
			return a.Weight
		}
	}
	return 0
}

// SortedWeight is [Weight] for arcs that are sorted by place, of which there may be thousands.
func SortedWeight(arcs []Arc, p Place) Tokens {
	for len(arcs) > 8 {
		if half := len(arcs) / 2; arcs[half].Place <= p {
			arcs = arcs[half:]
		} else {
			arcs = arcs[:half]
		}
	}
	return Weight(arcs, p)
}

// Effect returns by how much firing t changes the tokens of p, which t must not assign to.
func (n *Net) Effect(t Transition, p Place) Tokens {
	return SortedWeight(n.Transitions[t].Out, p) - SortedWeight(n.Transitions[t].In, p)
}

// Effect returns a new sum of what the transition adds to each place, apart from its assignments.
func (t *TransitionInfo) Effect() Sum { return t.AppendEffect(make(Sum, 0, len(t.In)+len(t.Out))) }

// AppendEffect is like Effect, and appends to a list.
func (t *TransitionInfo) AppendEffect(arcs []Arc) []Arc {
	first := len(arcs)
	for _, a := range t.In {
		arcs = append(arcs, Arc{a.Place, -a.Weight})
	}
	arcs = append(arcs, t.Out...)
	effect, _ := Sum(arcs[first:]).Normal() // the difference of two weights fits
	return arcs[:first+len(effect)]
}

// AssignmentTo returns the transition's assignment to a place, or nil.
func (t *TransitionInfo) AssignmentTo(p Place) *Assignment {
	if i, found := slices.BinarySearchFunc(t.Assign, p, func(a Assignment, p Place) int { return cmp.Compare(a.Place, p) }); found {
		return &t.Assign[i]
	}
	return nil
}

// Tested yields the places on which more tokens might change what a transition with these parts does.
func Tested(inhibit []Arc, assign []Assignment) iter.Seq[Place] {
	return func(yield func(Place) bool) {
		for _, a := range inhibit {
			if !yield(a.Place) {
				return
			}
		}
		for _, assignment := range assign {
			if !yield(assignment.Place) {
				return
			}
			for _, a := range assignment.Sum {
				if !yield(a.Place) {
					return
				}
			}
		}
	}
}

// Fills reports whether the assignment may leave tokens on its place.
func (a Assignment) Fills() bool { return a.Constant > 0 || len(a.Sum) > 0 }
