// Package backward decides coverability by collecting the minimal markings from which the target can be covered
// (Abdulla, Čerāns, Jonsson and Tsay, 1996), less those that an invariant excludes.
// It gets its solver from its resources, and opens no file.
package backward

import (
	"context"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/regress"
	"github.com/reachsat/reachsat/frontends/petri"
)

// Engine is complete for upward-closed targets in nets without inhibitors. Elsewhere it over-approximates.
type Engine struct {
	net       *petri.Net
	resources engine.Resources
	learner   *regress.Learner
}

// New returns an engine for a net.
func New(net *petri.Net, resources engine.Resources) *Engine {
	return &Engine{net: net, resources: resources}
}

// Solve implements [engine.Engine].
func (e *Engine) Solve(ctx context.Context, query engine.Query) (*engine.Answer, error) {
	condition, err := query.Condition()
	if err != nil {
		return nil, err
	}
	if e.learner == nil {
		e.learner = regress.NewLearner(e.net, e.resources, true)
	}
	e.learner.Import()
	s := &search{Learner: e.learner, query: query, meter: e.resources.Memory.Part()}
	defer s.meter.Release()
	return s.run(ctx, condition)
}

// Close implements [engine.Engine].
func (e *Engine) Close() error { return e.learner.Close() }
