package explicit

import (
	"context"
	"slices"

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
	state   packed
	err     error // once set, values mean nothing

	silent   *petri.SilentSearch
	marking  petri.Marking
	unpacked bool
	work     pace.Work // not yet taken
}

func newView(ctx context.Context, p *predicate.Predicate, s *space, initial petri.Code) *view {
	v := &view{space: s, initial: initial, marking: s.net.InitialMarking()}
	v.Evaluator = logic.NewEvaluator(p.Graph, func(variable logic.Var) bool {
		v.work += 20
		switch atom := &p.Atoms[variable]; atom.Kind {
		case predicate.Marked:
			return s.tokens(v.state, atom.Place) >= atom.Tokens
		case predicate.Linear:
			v.work += pace.Work(2 * len(*atom.Sum))
			return atom.HoldsIn(v.tokens())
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

func (v *view) takeWork() pace.Work {
	work := v.work
	v.work = 40
	return work
}

func (v *view) tokens() petri.Marking {
	if !v.unpacked {
		v.space.unpack(v.state, v.marking)
		v.unpacked = true
		v.work += pace.Work(2 * len(v.marking))
	}
	return v.marking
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
	if v.work += 100; v.silent == nil {
		v.silent = petri.NewSilentSearch(v.space.net)
	}
	if v.err == nil {
		excited, v.err = v.silent.ExcitedAfter(ctx, v.tokens(), atom.After, atom.Transition)
	}
	return excited
}
