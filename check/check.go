// Package check is the front door of reachsat: it decides properties of nets, STGs, programs and VASS with
// balloons, and returns verdicts with traces that it has replayed.
//
// Start with [Model], which takes what package load returns, and read the trace with [Result.Traces]. [Named],
// [Reach], [Invariant], [Formula] and [Never] make properties. [Options] choose engines, and take the caller's
// own solvers and encodings. [Export] writes a problem for any solver.
//
// No call changes its model, properties or options, so goroutines can share them. The package prints nothing, and
// touches files and processes only for a solver that needs them. docs/library.md is its manual.
package check

import (
	"context"

	"github.com/reachsat/reachsat/frontends/petri"
)

// Run checks the properties and reports each result as it is settled, from the calling goroutine. Those that
// are settled at about the same time keep their order. The properties share the engines and their findings,
// and the time up to the context's deadline.
//
// The error is an [*InternalError], or a fault in the options or in a property. Faults that show
// without exploring the net are returned before any result is.
func Run(ctx context.Context, net *petri.Net, properties []Property, options Options, report func(Result)) error {
	if report == nil {
		return errNoReport
	}
	ctx, s, err := openSession(ctx, net, options)
	if err != nil {
		return err
	}
	defer s.close()
	tasks := make([]*task, len(properties))
	for i, p := range properties {
		if tasks[i], err = s.prepare(ctx, p); err != nil {
			return err
		}
	}
	if err := s.plan(ctx, tasks); err != nil {
		return err
	}
	err = s.settleAll(ctx, properties, prompt(), func(ctx context.Context, i int) (Result, error) { return s.settle(ctx, tasks[i]) }, report)
	if err == nil && options.Dead != nil && net.STG {
		options.Dead(s.findDead(ctx))
	}
	return err
}

// All is like [Run], and returns the results in the order of the properties.
func All(ctx context.Context, net *petri.Net, properties []Property, options Options) ([]Result, error) {
	return collect(func(report func(Result)) error { return Run(ctx, net, properties, options, report) })
}

// InitialCode returns the initial level of each signal of an STG, which may take exploring it.
func InitialCode(ctx context.Context, net *petri.Net, options Options) (petri.Code, error) {
	ctx, s, err := openSession(ctx, net, options)
	if err != nil {
		return nil, err
	}
	defer s.close()
	return s.initialCode(ctx)
}
