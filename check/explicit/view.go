package explicit

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// view evaluates terms on one state of a space, whichever state of the predicate their atoms name.
type view struct {
	*logic.Evaluator
	space   *space
	initial petri.Code
	state   packed
	err     error // once set, values mean nothing

	silent   *petri.SilentSearch
	marking  petri.Marking
	unpacked bool
}

func newView(ctx context.Context, p *predicate.Predicate, s *space, initial petri.Code) *view {
	v := &view{space: s, initial: initial}
	v.Evaluator = logic.NewEvaluator(p.Graph, func(variable logic.Var) bool {
		switch atom := &p.Atoms[variable]; atom.Kind {
		case predicate.Marked:
			return s.tokens(v.state, atom.Place) >= atom.Tokens
		case predicate.High:
			return (v.initial[atom.Signal] == petri.High) != s.inverted(v.state, atom.Signal)
		default:
			return v.excited(ctx, atom)
		}
	})
	return v
}

func (v *view) moveTo(id stateID) {
	v.state, v.unpacked = v.space.state(id), false
	v.Reset()
}

func (v *view) holdsAll(terms []logic.Term) bool {
	return !slices.ContainsFunc(terms, func(t logic.Term) bool { return !v.Holds(t) })
}

// appendValues appends a byte for the value of each term.
func (v *view) appendValues(values []byte, terms []logic.Term) []byte {
	for _, t := range terms {
		values = append(values, 0)
		if v.Holds(t) {
			values[len(values)-1] = 1
		}
	}
	return values
}

func (v *view) excited(ctx context.Context, atom *predicate.Atom) (excited bool) {
	if v.silent == nil {
		v.silent, v.marking = petri.NewSilentSearch(v.space.net), v.space.net.InitialMarking()
	}
	if !v.unpacked {
		v.space.unpack(v.state, v.marking)
		v.unpacked = true
	}
	if v.err == nil {
		excited, v.err = v.silent.ExcitedAfter(ctx, v.marking, atom.After, atom.Transition)
	}
	return excited
}
