package walk

import (
	"context"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
)

// summit is the board of a hunt for the greatest value of a sum. Its one goal changes from walk to walk, and is never settled.
type summit struct{ known engine.Range }

func (s *summit) Open(int) bool {
	reached, ceiling := s.known.Limits()
	return reached < ceiling
}

func (*summit) Settle(int, *engine.Answer) {}

// Maximise implements [engine.Maximiser]. It only ever raises what is reached.
func (e *Engine) Maximise(ctx context.Context, sum petri.Sum, known engine.Range) error {
	if e.net.OpenStart {
		return engine.ErrOpenStart
	}
	floor, fits := sum.Plus(e.net.InitialMarking(), 0)
	if !fits {
		return petri.ErrOverflow
	}
	if len(sum) == 0 {
		known.Cap(0)
		return nil
	}
	s, g := &summit{known}, &goal{condition: &predicate.Condition{Nodes: []predicate.Node{{Need: 1}}}}
	w := e.begin(ctx, nil, &hunt{board: s, open: []quarry{{goal: g}}, gauged: true})
	for w.restart() {
		// A near aim tells a pursuit how many tokens to gather, and a far one lets a climb run on.
		reached, ceiling := known.Limits()
		reached = min(max(reached, floor), petri.MaxTokens-1)
		rise := choose(&w.random, 1, 1+petri.Tokens(w.random.upTo(int64(reached)+1)), game.Far/2, game.Far/2, game.Far/2)
		peak := petri.Inequality{Sum: sum, Bound: min(reached+rise, ceiling, petri.MaxTokens)}
		g.condition = &predicate.Condition{Nodes: []predicate.Node{{Inequality: peak}}}
		e.tactics.next(w)
		if c := w.climb; c != nil && c.best < game.Far {
			w.offer(s, c.bestMoves, peak.Bound-petri.Tokens(c.best))
		}
	}
	if !s.Open(0) {
		return nil
	}
	return w.err
}

// offer hands over the first moves of the trail, if the value that they reach is news.
func (w *walker) offer(s *summit, moves int, value petri.Tokens) {
	if reached, _ := s.known.Limits(); value <= reached {
		return
	}
	steps := w.script().Steps[:w.origin.len()+moves]
	w.work += pace.Work(50 * len(steps))
	s.known.Reach(trace.Script{Steps: trace.MarkPumps(w.game.Net, steps)})
	w.hunt.settled++
	w.review()
}
