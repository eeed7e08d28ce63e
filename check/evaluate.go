package check

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
)

// Evaluate returns the value of a Reach expression, and the warnings about it. A predicate on the state gets its
// value in the initial one, with a warning that says so.
// It explores the net only if the expression asks for events, conditions or initial levels.
func Evaluate(ctx context.Context, net *petri.Net, text *source.File, options Options) (string, []*source.Diagnostic, error) {
	ctx, s, err := openSession(ctx, net, options)
	if err != nil {
		return "", nil, err
	}
	defer s.close()
	value, notes, err := reach.Evaluate(ctx, text, s.model(ctx))
	if _, faulty := errors.AsType[*source.Diagnostic](err); faulty {
		if property, unfit := Reach(text.Name, text); unfit == nil {
			holds, notes, err := s.holdsAtStart(ctx, property)
			notes = append(notes, text.Whole("it depends on the state, and this is its value in the initial one"))
			return strconv.FormatBool(holds), notes, err
		}
	}
	return value, notes, limitsAsUndecided(ctx, err)
}

func (s *session) holdsAtStart(ctx context.Context, property Property) (bool, []*source.Diagnostic, error) {
	t, initial, err := s.evaluable(ctx, property)
	if err != nil {
		return false, nil, err
	}
	run, err := s.replay(ctx, initial, trace.Script{})
	if err != nil {
		return false, nil, err
	}
	end := &ending{session: s, runs: slices.Repeat([]*trace.Run{run}, t.predicate.States)}
	holds := end.satisfies(ctx, t.predicate)
	return holds, t.notes, end.err
}
