package explicit

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/pace"
)

// Simulation is the engine that joins the states along random runs of an STG, as [Engine] joins all of them.
// It is for the predicates that no other walk takes, and never says "unreachable".
type Simulation struct{ states *Engine }

// NewSimulation returns an engine for a net.
func NewSimulation(net *petri.Net, resources engine.Resources) *Simulation {
	return &Simulation{New(net, resources)}
}

// Close implements [engine.Engine].
func (e *Simulation) Close() error { return e.states.Close() }

var errNothingNew = errors.New("its runs find no new states")

// Solve implements [engine.Engine].
func (e *Simulation) Solve(ctx context.Context, query engine.Query) (*engine.Answer, error) {
	p := query.Predicate
	switch {
	case p.Root == logic.False:
		return &engine.Answer{}, nil
	case !e.states.net.STG || p.Plain() || p.Mentions(predicate.Atom.OnPrefix) || query.Initial == nil && p.ReadsSignals():
		return nil, engine.ErrUnsuited
	case query.Shortest:
		return nil, engine.ErrNotShortest
	case query.Witnesses > 1:
		return nil, engine.ErrListing
	}
	if s := e.states.space(p.Settled); s.stroll == nil {
		s.stroll = newStroll(s.game)
	}
	return e.states.findTuples(ctx, query)
}

// stroll is a random run of which a space gets only the signal edges and their causes. So each state
// after an edge is one with no trailing dummy, which a run with many dummies would hardly ever pass by itself.
type stroll struct {
	random *rand.Rand
	state  *game.State
	events []occurrence
	last   []int32 // by place: one more than the latest event that touched it
	length int     // at which the run ends

	pending []petri.Transition // not yet given to the space
	at      markings.ID        // the state before those
	idle    int                // steps since the last new state
}

type occurrence struct {
	transition petri.Transition
	causes     []int32
	passed     bool
}

func newStroll(g *game.Game) *stroll {
	return &stroll{random: rand.New(rand.NewPCG(1, 2)), state: g.Start(nil), last: make([]int32, len(g.Net.Places)), length: 64}
}

// extend goes on until the state id exists.
func (r *stroll) extend(ctx context.Context, s *space, id markings.ID) error {
	for id >= s.Len() {
		if err := s.poll(ctx); err != nil {
			return err
		} else if r.idle++; r.idle > 1024+64*len(s.net.Transitions) {
			return errNothingNew
		} else if len(r.pending) == 0 {
			r.step(s.net)
			s.work += 100 + pace.Work(r.state.Work())
			continue
		}
		s.visit(r.at)
		if err := s.Stage(s.game, r.pending[0], s.changes(s.Marking(), r.pending[0])...); err != nil {
			return err
		}
		found, err := s.Commit()
		if err != nil {
			return err
		}
		r.at, r.pending = found[0].ID, r.pending[1:]
		if found[0].Fresh {
			r.idle = 0
		}
	}
	return nil
}

func (r *stroll) step(net *petri.Net) {
	enabled, t := r.state.Enabled(), petri.NoTransition
	if len(enabled) > 0 && len(r.events) < r.length {
		t = enabled[r.random.IntN(len(enabled))]
	}
	if t == petri.NoTransition || !r.state.Fire(t) {
		r.state.Reset()
		clear(r.last)
		r.length, r.events, r.at = min(max(r.length, 2*len(r.events)), 64*len(net.Transitions)), r.events[:0], 0
		return
	}
	e := occurrence{transition: t}
	for _, a := range slices.Concat(net.Transitions[t].Pre, net.Transitions[t].Post) {
		if cause := r.last[a.Place]; cause > 0 && int(cause) <= len(r.events) {
			e.causes = append(e.causes, cause-1)
		}
		r.last[a.Place] = int32(len(r.events) + 1)
	}
	if r.events = append(r.events, e); !net.IsDummy(t) {
		r.pass(int32(len(r.events) - 1))
	}
}

// pass makes an event pending, after its causes.
func (r *stroll) pass(id int32) {
	if e := &r.events[id]; !e.passed {
		e.passed = true
		for _, cause := range e.causes {
			r.pass(cause)
		}
		r.pending = append(r.pending, e.transition)
	}
}
