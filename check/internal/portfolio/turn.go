package portfolio

import (
	"context"
	"errors"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri/reduce"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/internal/stats"
)

var errNoProof = errors.New("it has no certificate for its verdict")

func (w *worker) open() {
	a, p := w.arena, w.portfolio
	w.view = a.view
	site := Site{Net: a.net, Private: a.private, Memory: w.meter, Lemmas: &a.lemmas}
	if w.OneStart && a.net.OpenStart {
		w.view = a.then(reduce.Close(a.net))
		site.Net, site.Lemmas = w.net, &engine.Lemmas{}
	}
	site.Terms = pace.Terms{Share: w.terms.Share, Crowd: w.terms.Crowd}
	site.Go = func(terms pace.Terms, run func(context.Context)) { p.scheduler.Go(a.ctx, terms, run) }
	w.engine = w.Open(site)
}

// own returns a question in terms of the worker's net, which may have had its start closed.
func (w *worker) own(q question) question {
	if w.net == w.arena.net {
		return q
	}
	q.Deadlock = false
	return q.through(w.chain[len(w.chain)-1])
}

// try gives the engine one turn. The goals that it leaves open stay so for the reason that it returns.
func (w *worker) try(ctx context.Context, batch []*attempt) (err error) {
	defer stats.Credit(ctx, w.Name).Leave()
	defer Recover(&err)
	return memory.Attempt(func() error { return w.ask(ctx, batch) })
}

func (w *worker) ask(ctx context.Context, batch []*attempt) error {
	if w.engine == nil {
		if !memory.GuardOf(ctx).Affords(engineBytes * int64(w.arena.size)) {
			return memory.ErrLimit
		}
		w.open()
	}
	g := batch[0].goal
	if sweeper, ok := w.engine.(engine.Sweeper); ok && w.sweeps(batch[0]) && len(batch) > 1 {
		queries := make([]engine.Query, len(batch))
		for i, a := range batch {
			queries[i] = w.own(a.question).Query
		}
		return sweeper.Sweep(ctx, queries, board{w, batch})
	}
	leveller, levels := w.engine.(engine.Leveller)
	maximiser, maximises := w.engine.(engine.Maximiser)
	switch {
	case g.levels && levels:
		code, err := leveller.InitialCode(ctx)
		if err != nil {
			return err
		}
		return w.deliver(g, &engine.Answer{Initial: code})
	case g.known != nil && maximises:
		q := w.own(batch[0].question)
		return maximiser.Maximise(ctx, q.sum, rangeIn{w.view, g.known, q.offset, w.Name})
	case g.Predicate == nil:
		return engine.ErrUnsuited
	case w.net != w.arena.net && !g.sweepable():
		// The steps and the states of the generators would count.
		return engine.ErrOpenStart
	}
	answer, err := w.engine.Solve(ctx, w.own(batch[0].question).Query)
	if err != nil {
		return err
	}
	return w.deliver(g, answer)
}

// deliver ends a goal with an answer, or says why that is not enough.
func (w *worker) deliver(g *Goal, answer *engine.Answer) error {
	if g.Certify && len(answer.Witnesses) == 0 && (answer.Proof == nil || w.net != w.portfolio.original.net) {
		return errNoProof
	}
	for _, witness := range answer.Witnesses {
		for i := range witness {
			witness[i] = w.lift(witness[i])
		}
	}
	p := w.portfolio
	p.mu.Lock()
	defer p.mu.Unlock()
	w.arena.busyUntil.Store(int64(p.scheduler.Clock() + lull*w.arena.reading()))
	if !errors.Is(answer.CutShort, pace.ErrSpent) {
		p.end(g, answer, w.Name, answer.CutShort)
	} else if !g.ended.Load() && (g.Answer == nil || len(g.Answer.Witnesses) < len(answer.Witnesses)) {
		g.Answer, g.Engine = answer, w.Name
	}
	return answer.CutShort
}

// board is the goals of a sweep.
type board struct {
	worker *worker
	batch  []*attempt
}

func (b board) Open(query int) bool { return !b.batch[query].goal.ended.Load() }

func (b board) Settle(query int, answer *engine.Answer) {
	// An answer that is not enough leaves the goal to the other engines.
	_ = b.worker.deliver(b.batch[query].goal, answer)
}
