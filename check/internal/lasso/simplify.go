package lasso

import (
	"cmp"
	"context"

	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// maxCandidates limits those that are kept, since splits can make exponentially many.
const maxCandidates = 1 << 16

// simplify does to the fresh candidates what needs no engines. It splits them freely for a while.
func (r *round) simplify(ctx context.Context) error {
	ctx, done := pace.Measure(ctx)
	for len(r.fresh) > 0 && r.found == nil {
		if len(r.waiting)+len(r.hard) > maxCandidates {
			return memory.ErrLimit
		}
		a, last := &attempt{round: r}, len(r.fresh)-1
		split := a.splitForFree
		if done() < r.effort/4 && len(r.fresh)+len(r.waiting) < maxBatch/2 {
			split = a.splitAnyhow
		}
		if err := a.apply(ctx, r.fresh[last], a.readOff, a.recall, split, a.bar, a.balance); err != nil {
			return err
		}
		if !a.settled {
			inside, err := r.view.inside().finish(ctx)
			if err != nil {
				return err
			}
			r.waiting = append(r.waiting, waiter{r.view.candidate, inside})
		}
		r.fresh = append(r.fresh[:last], a.cases...)
	}
	return nil
}

// readOff settles a candidate whose nodes are markings.
func (a *attempt) readOff(ctx context.Context) (err error) {
	if len(a.view.opened.members) == 0 {
		a.found, err = a.view.tour(ctx, a.ledger)
	}
	return err
}

func (a *attempt) splitAnyhow(ctx context.Context) error {
	if splits := a.view.splits(); splits != nil {
		return a.replace(ctx, splits[0]...)
	}
	return nil
}

// splitForFree takes a split that leaves at most one candidate.
func (a *attempt) splitForFree(ctx context.Context) error {
	c := a.view.candidate
	for _, cases := range a.view.splits() {
		if err := a.replace(ctx, cases...); err != nil || len(a.cases) <= 1 {
			return err
		}
	}
	a.cases, a.settled = nil, false
	return a.view.load(ctx, c)
}

// balance drops the edges that a ranking rules out.
func (a *attempt) balance(ctx context.Context) error {
	if a.view.candidate.balanced {
		return nil
	}
	limited, end := pace.Within(ctx, a.effort)
	defer end()
	c, err := a.view.rank(limited)
	a.view.candidate.balanced = err == nil
	return cmp.Or(err, a.narrow(ctx, c))
}

// narrow replaces the candidate by a part of it, unless that is all of it.
func (a *attempt) narrow(ctx context.Context, c candidate) error {
	if len(c.edges) == len(a.view.candidate.edges) {
		return nil
	}
	return a.replace(ctx, c)
}

// recall applies the barriers that are known.
func (a *attempt) recall(ctx context.Context) error {
	c := a.view.candidate
	for _, b := range a.view.barriers {
		c = a.view.within(c, b)
	}
	return cmp.Or(pace.Spend(ctx, pace.Work(len(a.view.barriers)*(100+5*len(c.edges)))), a.narrow(ctx, c))
}

// bar looks for a new barrier.
func (a *attempt) bar(ctx context.Context) error {
	v := a.view
	if !v.coarse || v.candidate.unbarred {
		return nil
	}
	limited, end := pace.Within(ctx, a.effort/4)
	defer end()
	b, err := v.barrier(limited)
	if v.candidate.unbarred = err == nil; b == nil {
		return err
	}
	v.barriers = append(v.barriers, b)
	return a.narrow(ctx, v.within(v.candidate, b))
}
