package lasso

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
)

// attempt applies techniques to one refined candidate.
type attempt struct {
	*round
	start *trace.Run // leads inside the candidate, unless it is nil

	settled bool
	cases   []candidate // stand for all fair runs of the candidate, if it is settled without a lasso
}

// apply stops at the first technique that settles the candidate.
func (a *attempt) apply(ctx context.Context, c candidate, techniques ...func(context.Context) error) error {
	if err := a.view.load(ctx, c); err != nil {
		return err
	}
	for _, technique := range techniques {
		if err := technique(ctx); err != nil && !spent(ctx, err) {
			return err
		}
		if a.settled = a.settled || a.found != nil; a.settled {
			break
		}
	}
	return nil
}

func (a *attempt) replace(ctx context.Context, cases ...candidate) (err error) {
	a.cases, err = a.view.refineAll(ctx, cases...)
	a.settled = err == nil
	return err
}

// explore looks for a lasso from the start with the transitions of the candidate.
func (a *attempt) explore(ctx context.Context) (err error) {
	if a.start == nil {
		return nil
	}
	const share = 32
	among := a.view.transitions.has
	if a.view.coarse {
		c := a.newCover(a.start, among, a.resources.Memory.Part())
		defer c.meter.Release()
		_ = c.grow(ctx, a.effort/share) // a part of the graph serves as well
		if a.found, _, err = a.probe(ctx, c, min(int(a.effort/a.firstEffort())-1, 2), a.effort); a.found != nil || err != nil {
			return err
		}
		a.view.see(c.firings(c.allEdges())...)
	}
	a.found, err = a.newWalker(a.start, among).search(ctx, a.effort/share)
	return err
}

func (v *view) see(enabled ...petri.Transition) {
	if v.candidate.enabled == nil {
		v.candidate.enabled = map[petri.Transition]bool{}
	}
	for _, t := range enabled {
		v.candidate.enabled[t] = true
	}
}

// split takes a distinction that the start, or the candidate itself, shows to matter.
func (a *attempt) split(ctx context.Context) error {
	v := a.view
	if d, ok := v.undecidedOn(func(p petri.Place) bool { return v.produces(p) || a.start != nil && a.start.Marking[p] > 0 }); ok {
		return a.replace(ctx, v.byReadiness(d)...)
	}
	if a.start != nil {
		if cases := v.bySiphon(labelOf(a.start.Marking)); cases != nil {
			return a.replace(ctx, cases...)
		}
	}
	return nil
}

// construct builds a loop, and looks for a stem.
func (a *attempt) construct(ctx context.Context) (err error) {
	if a.start == nil {
		return nil
	}
	limited, end := pace.Within(ctx, a.effort)
	defer end()
	var last []edgeID
	for _, thorough := range []bool{false, true} {
		cycle, _ := a.circulate(limited, a.view, thorough) // a solver that fails leaves it to the other techniques
		if cycle == nil || slices.Equal(cycle, last) {
			break
		}
		if a.found, err = a.stemFor(ctx, a.view, cycle, a.effort); a.found != nil || err != nil {
			return err
		}
		last = cycle
	}
	return context.Cause(ctx)
}

// enable drops the transitions that no marking inside the candidate enables, and explores from those that do.
func (a *attempt) enable(ctx context.Context) (err error) {
	v := a.view
	seen := func(e edgeID) bool { return v.candidate.enabled[v.edges[e].transition] }
	for v.coarse && a.start != nil && len(v.candidate.keeping(seen).edges) < len(v.candidate.edges) {
		if a.start, err = a.reach(ctx, v.enabling(), a.effort); err != nil {
			return err
		} else if a.start == nil {
			return a.replace(ctx, v.candidate.keeping(seen))
		}
		v.see(slices.DeleteFunc(slices.Clone(v.transitions.members), func(t petri.Transition) bool { return !v.Net.Enabled(a.start.Marking, t) })...)
		if err := a.explore(ctx); a.found != nil || err != nil {
			return err
		}
	}
	return nil
}

// decide asks the exact question.
func (a *attempt) decide(ctx context.Context) (err error) {
	if a.view.coarse {
		a.found, err = a.reduce(ctx, a.view.transitions.members, a.view.empty.members, a.effort)
		a.settled = err == nil
	}
	return err
}
