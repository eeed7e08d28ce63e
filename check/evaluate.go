package check

import (
	"context"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/source"
)

// Evaluate returns the value of a constant Reach expression, and the warnings about it.
// It explores the net only if the expression asks for events, conditions or initial levels.
func Evaluate(ctx context.Context, net *petri.Net, text *source.File, options Options) (string, []*source.Diagnostic, error) {
	ctx, s, err := openSession(ctx, net, options)
	if err != nil {
		return "", nil, err
	}
	defer s.close()
	value, notes, err := reach.Evaluate(ctx, text, s.model(ctx))
	return value, notes, limitsAsUndecided(ctx, err)
}
