// Package projection is the engine that explores small overlapping windows of a safe net, each under what the
// others allow (Govindaraju, Dill, Hu and Horowitz, "Approximate reachability with BDDs using overlapping
// projections", 1998). That is the circular reasoning by which each part of a circuit keeps its protocol if its neighbours do.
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
	errCoarse  = errors.New("no windows that it tried exclude the target")
)

// Engine keeps its last windows for the next question.
type Engine struct {
	net    *petri.Net
	meter  *memory.Meter
	widths []int // of the windows in hand and of those still to be tried, in variables

	layout  *layout
	survey  *survey
	refuter *refuter // once the survey is finished
	safe    bool     // the survey shows that the net is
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
	for {
		refuted, err := false, e.explore(ctx)
		if err == nil && e.safe {
			refuted, err = e.refuter.refutes(ctx, condition)
		}
		switch {
		case err != nil:
			return nil, err
		case refuted:
			return &engine.Answer{}, nil
		case len(e.widths) == 1 || e.survey.crowded():
			return nil, errCoarse
		}
		e.forget()
		e.widths = e.widths[1:]
	}
}

// explore goes on where an interrupted call stopped.
func (e *Engine) explore(ctx context.Context) (err error) {
	if e.refuter != nil {
		return nil
	}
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
	if err := e.survey.run(ctx); err != nil {
		return err
	}
	r := newRefuter(e.survey)
	if e.safe, err = r.safe(ctx); err == nil {
		e.refuter = r
	}
	return err
}

func (e *Engine) forget() {
	if e.survey != nil {
		e.survey.charge(-e.survey.charged)
	}
	e.survey, e.refuter = nil, nil
}

// Close implements [engine.Engine].
func (e *Engine) Close() error {
	e.forget()
	return nil
}
