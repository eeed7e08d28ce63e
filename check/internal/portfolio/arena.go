package portfolio

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// arena is some engines at work on one net.
type arena struct {
	view
	ctx     context.Context
	private bool
	lemmas  engine.Lemmas
	workers []*worker
	pending atomic.Int64 // attempts that have not given up

	size      int          // of the net
	headStart pace.Work    // of the engine that unfolds, in the shared arena
	busyUntil atomic.Int64 // by the scheduler's clock
}

func (p *Portfolio) sharedArena(v view) *arena {
	a := &arena{view: v, ctx: p.call, size: size(v.net)}
	if maybeSafe(v.net) && slices.ContainsFunc(p.Members, func(m Member) bool { return m.Unfolds }) {
		a.headStart = p.HeadStart
	}
	for _, m := range p.Members {
		terms := pace.Terms{Share: m.Shared.Share, Delay: pace.Work(m.Shared.Delay) * a.reading(), Fade: m.Shared.Fade}
		if !m.Unfolds {
			terms.Delay += a.headStart
		}
		if terms.Share > 0 {
			a.workers = append(a.workers, &worker{Member: m, portfolio: p, arena: a, terms: terms})
		}
	}
	return a
}

// reading is about the work of going through the net a few times.
func (a *arena) reading() pace.Work { return 200*pace.Microsecond + 50*pace.Work(a.size) }

// pose hands a goal to the workers of an arena, unless the reductions have settled it.
func (p *Portfolio) pose(a *arena, g *Goal, asked question) {
	if p.Shortcut && asked.Predicate != nil && asked.Predicate.Root.IsConstant() && !g.Predicate.Root.IsConstant() {
		if asked.Predicate.Root == logic.False {
			p.end(g, &engine.Answer{}, Reduction, nil)
			return
		} else if g.sweepable() {
			p.end(g, engine.Reached(a.lift(trace.Script{})), Reduction, nil)
			return
		}
	}
	if g.known != nil && len(asked.sum) == 0 {
		g.known.Reach(a.lift(trace.Script{}), Reduction)
		g.known.Cap(asked.offset, Reduction)
		return
	}
	for _, w := range a.workers {
		w.add(&attempt{goal: g, question: asked})
	}
}

const (
	// maxPrivate limits the private arenas that exist together. If more goals want one, they take turns.
	maxPrivate = 16

	// privateDelay is how long the shared arena has a goal to itself, in readings of the net for each open goal.
	privateDelay = 2

	// firstRound is how long a first private arena lasts while other goals wait, in readings of the net.
	firstRound = 50 * maxPrivate
)

// enqueue has a goal wait for a private arena. One of very many goals of its group goes after the others.
func (p *Portfolio) enqueue(g *Goal, oneOfMany bool) {
	line := g.rounds
	if oneOfMany {
		line++
	}
	for len(p.waiting) <= line {
		p.waiting = append(p.waiting, nil)
	}
	p.waiting[line] = append(p.waiting[line], g)
	p.queued.Add(1)
	p.admit()
}

func (p *Portfolio) admit() {
	for line := range p.waiting {
		for len(p.waiting[line]) > 0 && p.private.Load() < p.capacity && p.call.Err() == nil {
			g := p.waiting[line][0]
			p.waiting[line] = p.waiting[line][1:]
			if p.queued.Add(-1); g.ended.Load() {
				continue
			}
			ctx, stop := context.WithCancel(p.call)
			g.stops = append(g.stops, stop)
			p.private.Add(1)
			delay := p.shared.headStart + privateDelay*pace.Work(min(p.open, maxPrivate))*p.shared.reading()
			p.scheduler.Go(ctx, pace.Terms{Share: reducerShare, Crowd: &p.private, Delay: delay}, func(ctx context.Context) {
				ctx, release := memory.Claim(ctx, p.arenaEstimate)
				defer release()
				again, err := p.campaign(ctx, g)
				if err == nil && errors.Is(context.Cause(ctx), memory.ErrLimit) {
					err = memory.ErrLimit
				}
				stop()
				p.leave(g, again, err)
			})
		}
	}
}

// reducerShare is high because the engines of a private arena all wait for its net.
const reducerShare = 32

// arenaBytes is about what a private arena holds for each node and arc: a reduced net, and the tables of its engines.
const arenaBytes = 6 * engineBytes

func (p *Portfolio) arenaEstimate() int64 { return arenaBytes * int64(p.shared.size) }

func (p *Portfolio) leave(g *Goal, again bool, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if others := p.private.Add(-1); errors.Is(err, memory.ErrLimit) && others > 0 {
		// It may fit beside fewer of them.
		p.capacity, again = min(p.capacity, others), true
	}
	if g.rounds, g.doubled = g.rounds+1, nil; again {
		p.enqueue(g, true)
		return
	}
	p.loseHope(g, Reduction, err)
	p.admit()
}

// sharedArenaIsSlow holds back private arenas while very many goals wait and the shared one keeps settling them:
// it would soon settle theirs too, and waste their reductions.
func (p *Portfolio) sharedArenaIsSlow() bool {
	return p.queued.Load() < fewGoals || p.shared.pending.Load() == 0 || p.scheduler.Clock() > pace.Work(p.shared.busyUntil.Load())
}

// lull is how long the shared arena may go without settling a goal before it counts as slow, in readings of the net.
const lull = 32

// campaign runs a private arena until its engines give up, or its time is over and it should have another.
func (p *Portfolio) campaign(ctx context.Context, g *Goal) (again bool, err error) {
	defer Recover(&err)
	if pace.Await(ctx, p.sharedArenaIsSlow) != nil || ctx.Err() != nil {
		return false, nil
	}
	a, asked := &arena{view: p.shared.view, ctx: ctx, private: true}, g.shared
	if p.Reduce {
		if a.view, err = p.reduced(ctx, a.view, asked.wishes(), true); err != nil {
			return false, err
		}
		asked = asked.through(a.chain[len(a.chain)-1])
	}
	a.size = size(a.net)
	p.staff(a, g, asked)
	over := p.scheduler.Clock() + firstRound*a.reading()<<min(2*g.rounds, 16)
	interrupted := pace.Await(ctx, func() bool { return a.pending.Load() == 0 || p.queued.Load() > 0 && p.scheduler.Clock() > over })
	return interrupted == nil && a.pending.Load() > 0, nil
}

func (p *Portfolio) staff(a *arena, g *Goal, asked question) {
	p.mu.Lock()
	defer p.mu.Unlock()
	smaller := 4*a.size < 3*p.shared.size
	for _, m := range p.Members {
		if m.Private.Share > 0 && (m.Shared.Share == 0 || smaller || m.Sweeps && g.sweepable()) {
			terms := pace.Terms{Share: m.Private.Share, Crowd: &p.private, Delay: pace.Work(m.Private.Delay) * a.reading() * pace.Work(p.private.Load())}
			a.workers = append(a.workers, &worker{Member: m, portfolio: p, arena: a, terms: terms})
			// What a reduction does to a net need not suit an unfolding.
			if !m.Unfolds {
				g.doubled = append(g.doubled, m.Name)
			}
		}
	}
	p.pose(a, g, asked)
	p.spareTheLast()
}

// spareTheLast stops the shared engines that would only repeat what their private copies do for the one goal left.
func (p *Portfolio) spareTheLast() {
	if p.open != 1 {
		return
	}
	last := p.goals[slices.IndexFunc(p.goals, func(g *Goal) bool { return !g.ended.Load() })]
	for _, w := range p.shared.workers {
		if w.spares(last) && w.interrupt != nil {
			w.interrupt(pace.ErrSpent)
		}
	}
}
