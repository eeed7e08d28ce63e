package portfolio

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// Group is the goals of one job. It must be closed.
type Group struct {
	portfolio *Portfolio
	goals     []*Goal
	finished  []*Goal      // and not yet returned by Next
	ready     atomic.Bool  // there are such
	busy      atomic.Int64 // engines that are at work on its goals
}

// NewGroup returns an empty group.
func (p *Portfolio) NewGroup() *Group { return &Group{portfolio: p} }

// Ask poses a query.
func (gr *Group) Ask(query engine.Query) *Goal {
	return gr.add(&Goal{question: question{Query: query}, plain: query.Predicate.Plain()})
}

// Detour is another way to the answer of a query. It names the engine that found it.
type Detour func(context.Context) (answer *engine.Answer, engine string, err error)

// AskAlso is like Ask, and has a detour race the engines as a job of its own.
func (gr *Group) AskAlso(query engine.Query, terms pace.Terms, detour Detour) *Goal {
	p := gr.portfolio
	ctx, stop := context.WithCancel(p.call)
	g := gr.add(&Goal{question: question{Query: query}, plain: query.Predicate.Plain(), hopes: 1, stops: []context.CancelFunc{stop}})
	p.scheduler.Go(ctx, terms, func(ctx context.Context) {
		ctx, release := memory.Claim(ctx, p.arenaEstimate)
		defer release()
		answer, name, err := detour.take(ctx)
		p.mu.Lock()
		defer p.mu.Unlock()
		if err == nil {
			p.end(g, answer, name, nil)
		} else if _, fault := errors.AsType[*Fault](err); fault {
			p.end(g, nil, "", err)
		} else {
			p.loseHope(g, "", nil)
		}
	})
	return g
}

func (d Detour) take(ctx context.Context) (_ *engine.Answer, _ string, err error) {
	defer Recover(&err)
	if ctx.Err() != nil {
		return nil, "", ctx.Err()
	}
	return d(ctx)
}

// AskLevels poses the question of the initial code.
func (gr *Group) AskLevels() *Goal { return gr.add(&Goal{levels: true}) }

// Maximise has the engines narrow the range of a sum. The goal ends when they have all stopped.
func (gr *Group) Maximise(sum petri.Sum, known Range) *Goal {
	return gr.add(&Goal{question: question{sum: sum}, known: known, plain: true})
}

func (gr *Group) add(g *Goal) *Goal {
	p := gr.portfolio
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.shared == nil {
		p.shared = p.sharedArena(p.original)
	}
	g.group, g.hopes = gr, g.hopes+1
	gr.goals, p.goals, p.open = append(gr.goals, g), append(p.goals, g), p.open+1
	g.shared = g.through(p.shared.chain...)
	if p.pose(p.shared, g, g.shared); g.plain && !g.ended.Load() {
		g.hopes++
		p.enqueue(g, len(gr.goals) > maxPrivate)
	}
	p.loseHope(g, "", nil)
	return g
}

// Next waits for a goal to end, and returns it. It returns nil if the other condition, which may be nil, holds first;
// that is one for [pace.Await]. When the call ends, so do all goals.
func (gr *Group) Next(ctx context.Context, otherwise func() bool) *Goal {
	p := gr.portfolio
	interrupted := pace.Await(ctx, func() bool { return gr.ready.Load() || otherwise != nil && otherwise() }) != nil
	if interrupted {
		// The engines may have something to add.
		_ = pace.Await(context.WithoutCancel(ctx), func() bool { return gr.busy.Load() == 0 })
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if interrupted {
		for _, g := range gr.goals {
			p.end(g, nil, "", g.interruption(context.Cause(ctx)))
		}
	}
	if len(gr.finished) == 0 {
		return nil
	}
	g := gr.finished[0]
	gr.finished = gr.finished[1:]
	gr.ready.Store(len(gr.finished) > 0)
	return g
}

// ErrWithdrawn is the outcome of a goal that is no longer of interest.
var ErrWithdrawn = errors.New("the question was withdrawn")

// Withdraw ends some goals.
func (gr *Group) Withdraw(goals ...*Goal) {
	p := gr.portfolio
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, g := range goals {
		p.end(g, nil, "", ErrWithdrawn)
	}
}

// Close ends all goals.
func (gr *Group) Close() { gr.Withdraw(gr.goals...) }

// fewGoals is how many goals are worth testing against every witness.
const fewGoals = 64

// Offer lets a run that an engine found for one goal settle others.
func (p *Portfolio) Offer(run *trace.Run, from *Goal) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.open > fewGoals {
		return
	}
	for _, g := range slices.Clone(p.goals) {
		if !g.ended.Load() && g.sweepable() && g.Predicate.HoldsIn(run.Marking) {
			answer := engine.Reached(trace.Script{Start: run.Start, Steps: run.Steps})
			answer.Solver, answer.Initial = from.Answer.Solver, from.Answer.Initial
			p.end(g, answer, from.Engine, nil)
		}
	}
}

// sweepable reports whether any run to the predicate will do.
func (g *Goal) sweepable() bool { return g.plain && g.known == nil && g.Witnesses == 1 && !g.Shortest }
