package portfolio

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/reduce"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/stats"
)

// view is a net that engines work on, with the reductions that lead to it from the original.
type view struct {
	net   *petri.Net
	chain []*reduce.Reduction
}

func (v view) then(r *reduce.Reduction) view {
	return view{r.Net, append(slices.Clip(v.chain), r)}
}

// reduced keeps a safe net safe if that serves an engine in the arena that unfolds.
func (p *Portfolio) reduced(ctx context.Context, v view, wishes reduce.Wishes, private bool) (view, error) {
	defer stats.Credit(ctx, Reduction).Leave()
	if guard := memory.GuardOf(ctx); guard.Strained() && !guard.Affords(engineBytes*int64(size(v.net))) {
		return v, memory.ErrLimit
	}
	if maybeSafe(v.net) {
		wishes.Safe = slices.ContainsFunc(p.Members, func(m Member) bool { return m.Unfolds && (!private || len(p.Members) == 1) })
	}
	r, err := reduce.Reduce(ctx, v.net, wishes)
	if err != nil {
		return v, err
	}
	return v.then(r), nil
}

func maybeSafe(net *petri.Net) bool {
	return net.Features == petri.Features{} && !slices.ContainsFunc(net.Places, func(p petri.PlaceInfo) bool { return p.Initial > 1 })
}

func measure(net *petri.Net) stats.NetSize {
	size := stats.NetSize{Places: len(net.Places), Transitions: len(net.Transitions)}
	for t := range net.Transitions {
		size.Arcs += len(net.Transitions[t].Pre) + len(net.Transitions[t].Post)
	}
	return size
}

func size(net *petri.Net) int {
	size := measure(net)
	return size.Places + size.Transitions + size.Arcs
}

func (v view) lift(script trace.Script) trace.Script {
	for _, r := range slices.Backward(v.chain) {
		script = r.Lift(script)
	}
	return script
}

// question is what a goal asks, in terms of the net of a view.
type question struct {
	engine.Query           // if it has a predicate
	sum          petri.Sum // if the goal has a range
	offset       petri.Tokens
}

func (q question) wishes() reduce.Wishes {
	wishes := reduce.Wishes{Shortest: q.Shortest, EveryState: q.Witnesses > 1, Deadlock: q.Deadlock}
	if q.Predicate == nil {
		wishes.Sums = []petri.Sum{q.sum}
	} else if !q.Deadlock {
		wishes.Predicates = []*predicate.Predicate{q.Predicate}
	}
	return wishes
}

func (q question) through(chain ...*reduce.Reduction) question {
	for _, r := range chain {
		switch {
		case q.Deadlock:
			q.Predicate, q.Deadlock = r.Deadlock()
		case q.Predicate != nil:
			q.Predicate = r.Predicate(q.Predicate)
		default:
			sum, offset := r.Sum(q.sum)
			q.sum, q.offset = sum, q.offset+offset
		}
	}
	return q
}

// Range is like [engine.Range], for the original net, and with the names of the engines that contribute.
type Range interface {
	Limits() (reached, ceiling petri.Tokens)
	Reach(script trace.Script, engine string)
	Cap(ceiling petri.Tokens, engine string)
}

// rangeIn is a range as one engine sees it.
type rangeIn struct {
	view
	whole  Range
	offset petri.Tokens
	engine string
}

func shift(limit, by petri.Tokens) petri.Tokens {
	if limit > petri.MaxTokens {
		return petri.Unlimited
	}
	return limit + by
}

func (r rangeIn) Limits() (reached, ceiling petri.Tokens) {
	reached, ceiling = r.whole.Limits()
	return shift(reached, -r.offset), shift(ceiling, -r.offset)
}

func (r rangeIn) Reach(script trace.Script) { r.whole.Reach(r.lift(script), r.engine) }
func (r rangeIn) Cap(ceiling petri.Tokens)  { r.whole.Cap(shift(ceiling, r.offset), r.engine) }
