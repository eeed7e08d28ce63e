// Package projection is the engine that explores small overlapping windows of a safe net, each under what the
// others allow (Govindaraju, Dill, Hu and Horowitz, "Approximate reachability with BDDs using overlapping
// projections", 1998). That is the circular reasoning by which each part of a circuit keeps its protocol if its neighbours do.
// It calls no solver, and opens no file.
package projection

import (
	"context"
	"errors"
	"slices"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
)

var (
	errNotSafe = errors.New("it takes only safe nets without inhibitors or transfers")
	errDense   = errors.New("its windows have too many markings")
	errCoarse  = errors.New("no windows that it tried exclude the target")
)

// Engine keeps its surveys for the next question.
type Engine struct {
	net    *petri.Net
	meter  *memory.Meter
	widths []int // of the windows that are still to be tried, in variables

	layout   *layout
	survey   *survey    // in progress
	refuters []*refuter // of the finished surveys that show the net to be safe
}

// New returns an engine for a net.
func New(net *petri.Net, resources engine.Resources) *Engine {
	return &Engine{net: net, meter: resources.Memory, widths: []int{6, 10, 14, 20, 28}}
}

// Solve implements [engine.Engine]. It finds no witnesses.
func (e *Engine) Solve(ctx context.Context, query engine.Query) (*engine.Answer, error) {
	condition, err := query.Predicate.Condition()
	if err != nil {
		return nil, err
	}
	if e.net.Features != (petri.Features{}) || slices.ContainsFunc(e.net.Places, func(p petri.PlaceInfo) bool { return p.Initial > 1 }) {
		return nil, errNotSafe
	}
	for i := 0; ; i++ {
		for i == len(e.refuters) {
			if len(e.widths) == 0 {
				return nil, errCoarse
			} else if err := e.widen(ctx); err != nil {
				return nil, err
			}
		}
		if refuted, err := e.refuters[i].refutes(ctx, condition); err != nil {
			return nil, err
		} else if refuted {
			return &engine.Answer{}, nil
		}
	}
}

// widen finishes the next survey. It goes on where an interrupted call stopped.
func (e *Engine) widen(ctx context.Context) error {
	if e.layout == nil {
		e.layout = newLayout(e.net)
	}
	if e.survey == nil {
		windows, err := e.layout.windows(ctx, e.widths[0])
		if err != nil {
			return err
		}
		e.survey = newSurvey(e.net, windows, e.meter)
	}
	r, safe, err := newRefuter(e.survey), false, e.survey.run(ctx)
	if err == nil {
		safe, err = r.safe(ctx)
	}
	switch {
	case errors.Is(err, errDense):
		e.widths = nil
	case err != nil:
		return err
	default:
		e.widths = e.widths[1:]
	}
	if e.survey = nil; safe {
		e.refuters = append(e.refuters, r)
	} else {
		r.release()
	}
	return nil
}

// Close implements [engine.Engine].
func (e *Engine) Close() error {
	if e.survey != nil {
		e.survey.release()
	}
	for _, r := range e.refuters {
		r.release()
	}
	e.survey, e.refuters = nil, nil
	return nil
}
