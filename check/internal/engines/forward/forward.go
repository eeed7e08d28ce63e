// Package forward is the engine that searches forwards from the start and puts omega on the places that it can pump
// (Karp and Miller, 1969). It decides coverability and bounds in unbounded nets. It calls no solver, and opens no file.
package forward

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// Engine keeps the pumps that it has found for the next question.
type Engine struct {
	net      *petri.Net
	meter    *memory.Meter
	library  *library
	declined error
}

// New returns an engine for a net.
func New(net *petri.Net, resources engine.Resources) *Engine {
	return &Engine{net: net, meter: resources.Memory}
}

// Close implements [engine.Engine].
func (e *Engine) Close() error {
	if e.library != nil {
		e.library.meter.Release()
		e.library = nil
	}
	return nil
}

func (e *Engine) begin(ctx context.Context, condition *predicate.Condition) (*search, error) {
	if e.library == nil && e.declined == nil {
		e.library, e.declined = newLibrary(e.net, e.meter)
		if err := pace.Spend(ctx, pace.Work(400*len(e.net.Transitions))); err != nil {
			return nil, err
		}
	}
	if e.declined != nil {
		return nil, e.declined
	}
	return newSearch(e.library, newGoal(condition, len(e.net.Places)), e.meter), nil
}

var errNotUpward = errors.New("the predicate limits tokens from above, and covering the rest of it settles nothing")

// maxMisses is how much work a search may waste on nodes that satisfy only the relaxed condition.
const maxMisses = 5 * pace.Millisecond

// Solve implements [engine.Engine].
func (e *Engine) Solve(ctx context.Context, query engine.Query) (*engine.Answer, error) {
	if query.Shortest {
		return nil, engine.ErrNotShortest
	}
	condition, err := query.Condition()
	if err != nil {
		return nil, err
	}
	s, err := e.begin(ctx, condition)
	if err != nil {
		return nil, err
	}
	defer s.meter.Release()
	var missed error
	for firstMiss := pace.Work(0); missed == nil || s.spent-firstMiss < maxMisses; {
		n, err := s.next(ctx)
		switch {
		case err != nil:
			return nil, err
		case n == nil && missed == nil:
			return &engine.Answer{}, nil
		case n == nil:
			return nil, missed
		case n.distance > 0:
			continue
		case missed == nil:
			firstMiss = s.spent
		}
		var script trace.Script
		if script, missed = s.witness(ctx, n, query.Predicate, condition); missed == nil {
			return engine.Reached(script), nil
		}
	}
	return nil, missed
}

// witness returns a run to a predicate by way of the newest node, which satisfies the relaxed condition.
func (s *search) witness(ctx context.Context, n *node, p *predicate.Predicate, condition *predicate.Condition) (trace.Script, error) {
	demands := s.goal.demands(n.stratum.omegas)
	s.work += pace.Work(50*len(condition.Nodes) + len(demands))
	if !condition.UpwardClosed() {
		if !p.HoldsIn(s.goal.shadow) {
			return trace.Script{}, errNotUpward
		}
		for place := range n.stratum.omegas.All() {
			demands[place] = s.goal.shadow[place]
		}
	}
	script, end, err := s.run(ctx, n, demands)
	if err == nil && !p.HoldsIn(end) {
		err = errNotUpward
	}
	return script, err
}

// run returns the script of a node and its end. It plays it, because a count may overflow by a surplus.
func (s *search) run(ctx context.Context, n *node, demands petri.Marking, endless ...petri.Place) (trace.Script, petri.Marking, error) {
	script, err := s.script(n, demands, endless...)
	if err != nil {
		return script, nil, err
	}
	s.work += pace.Work(100*len(script.Steps) + 5*len(demands))
	run, err := trace.Play(ctx, s.library.game.Net, nil, script)
	return script, run.Marking, err
}

// Maximise implements [engine.Maximiser]. It searches for a value that is out of reach but for an omega. The stubborn
// sets are the same for every value, so if it finds none, it has seen the greatest.
func (e *Engine) Maximise(ctx context.Context, sum petri.Sum, known engine.Range) error {
	reached, ceiling := known.Limits()
	if reached >= ceiling {
		return nil
	}
	summit := min(reached+game.Far/2, petri.MaxTokens)
	s, err := e.begin(ctx, &predicate.Condition{Nodes: []predicate.Node{{Inequality: petri.Inequality{Sum: sum, Bound: summit}}}})
	if err != nil {
		return err
	}
	defer s.meter.Release()
	var best *node
	for offer := pace.Work(0); reached < ceiling; {
		n, err := s.next(ctx)
		if n != nil && (best == nil || n.distance < best.distance) {
			best = n
		}
		if n != nil && n.distance > 0 && s.spent < offer && summit-petri.Tokens(best.distance) < ceiling {
			continue
		}
		// Offers are replayed, so they get rarer as the search goes on.
		offer = s.spent + s.spent/4 + 100*pace.Microsecond
		value := summit - petri.Tokens(best.distance)
		if reached, _ = known.Limits(); value > reached {
			err = cmp.Or(s.offer(ctx, best, sum, known), err)
		}
		if n == nil && err == nil {
			known.Cap(value)
		}
		if reached, ceiling = known.Limits(); reached < ceiling && (n == nil || err != nil || best.distance == 0) {
			return cmp.Or(err, petri.ErrOverflow)
		}
	}
	return nil
}

func (s *search) offer(ctx context.Context, n *node, sum petri.Sum, known engine.Range) error {
	var endless []petri.Place
	if i := slices.IndexFunc(sum, func(a petri.Arc) bool { return n.stratum.omegas.Has(a.Place) }); i >= 0 {
		endless = append(endless, sum[i].Place)
	}
	script, _, err := s.run(ctx, n, make(petri.Marking, len(s.tokens)), endless...)
	if err == nil {
		known.Reach(script)
	}
	return err
}
