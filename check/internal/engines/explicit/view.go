package explicit

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/pace"
)

// view evaluates terms on one state of a space, whichever state of the predicate their atoms name.
type view struct {
	*logic.Evaluator
	space   *space
	initial petri.Code
	err     error // once set, values mean nothing

	silent *petri.SilentSearch
}

func newView(ctx context.Context, p *predicate.Predicate, s *space, initial petri.Code) *view {
	v := &view{space: s, initial: initial}
	v.Evaluator = logic.NewEvaluator(p.Graph, func(variable logic.Var) bool {
		v.space.work += 20
		switch atom := &p.Atoms[variable]; atom.Kind {
		case predicate.Marked:
			return s.Marking()[atom.Place] >= atom.Tokens
		case predicate.Linear:
			v.space.work += pace.Work(2 * len(*atom.Sum))
			return atom.HoldsIn(v.space.tokens())
		case predicate.High:
			return (v.initial[atom.Signal] == petri.High) != s.inverted(s.Marking(), atom.Signal)
		default:
			return v.excited(ctx, atom)
		}
	})
	return v
}

func (v *view) moveTo(id markings.ID) {
	v.space.visit(id)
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
	if v.space.work += 100; v.silent == nil {
		v.silent = petri.NewSilentSearch(v.space.net)
		v.silent.Hasty = v.space.stroll != nil
	}
	// The search changes the marking, but restores it.
	if v.err == nil {
		excited, v.err = v.silent.ExcitedAfter(ctx, v.space.tokens(), atom.After, atom.Transition)
	}
	return excited
}
