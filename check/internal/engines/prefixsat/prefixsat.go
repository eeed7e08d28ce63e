// Package prefixsat is the engine that asks a SAT solver about a prefix of the unfolding.
// It reaches solvers only through their sessions, and opens no file.
package prefixsat

import (
	"context"
	"errors"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/prefix"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/solvers"
)

// Source is an unfolding that may be under way.
type Source interface {
	// Await returns the complete prefix, or the error of [unfold.Build].
	Await(ctx context.Context) (*unfold.Prefix, error)

	// Partial waits for a partial prefix of more than so many events. It returns nil if none is to come.
	Partial(ctx context.Context, events int) *unfold.Prefix
}

// Backends returns the solvers for a prefix of so many events.
type Backends func(events int) []solvers.Backend

// Engine puts all its questions to one solver, which keeps what it has learnt about the prefix.
type Engine struct {
	net      *petri.Net
	source   Source
	options  solvers.Options
	backends Backends

	lowerer *prefix.Lowerer
	solver  *solvers.Session
	tried   map[*predicate.Predicate]int // the events of the last partial prefix that had no witness
}

// New returns an engine.
func New(net *petri.Net, source Source, options solvers.Options, backends Backends) *Engine {
	return &Engine{net: net, source: source, options: options, backends: backends, tried: map[*predicate.Predicate]int{}}
}

// Close implements [engine.Engine].
func (e *Engine) Close() error {
	if e.solver == nil {
		return nil
	}
	return e.solver.Close()
}

// InitialCode implements [engine.Engine].
func (e *Engine) InitialCode(ctx context.Context) (petri.Code, error) {
	p, err := e.source.Await(ctx)
	if err != nil {
		return nil, err
	}
	return p.InitialCode(), nil
}

// Solve implements [engine.Engine].
func (e *Engine) Solve(ctx context.Context, query engine.Query) (*engine.Answer, error) {
	answer := &engine.Answer{Solver: e.backends(0)[0].Name}
	if query.Predicate.Root == logic.False {
		return answer, nil
	}
	if early := e.anticipate(ctx, query); early != nil {
		return early, nil
	}
	p, err := e.source.Await(ctx)
	if unsafe, ok := errors.AsType[*unfold.UnsafeError](err); ok {
		return e.answerFromUnsafe(query, unsafe)
	} else if err != nil {
		return nil, err
	}
	if e.lowerer == nil {
		e.lowerer = prefix.NewLowerer(p, e.options.Choices, e.options.Memory/2)
		e.solver = solvers.Open(e.lowerer.Formula(), e.options, e.backends(p.Events())...)
	}
	if answer.Initial = p.InitialCode(); query.Inconsistency {
		if proven, err := e.lowerer.ProvesConsistency(ctx); err != nil {
			return nil, err
		} else if proven {
			return answer, nil
		}
	}
	lower := e.lowerer.Lower
	if query.Deadlock {
		lower = e.lowerer.LowerDeadlock
	}
	lowered, err := lower(ctx, query.Predicate, query.Witnesses > 1)
	if err != nil {
		return nil, err
	}
	s := search{net: e.net, solver: e.solver, lowered: lowered, shortest: query.Shortest, goal: lowered.Goal}
	for len(answer.Witnesses) < query.Witnesses {
		witness, err := s.next(ctx)
		if err != nil {
			return answer.Interrupted(err)
		}
		if answer.Solver = e.solver.Solver(); witness == nil {
			break
		}
		answer.Witnesses = append(answer.Witnesses, witness)
	}
	return answer, nil
}

// answerFromUnsafe settles what the trace to a second token settles: a predicate that only an unsafe
// marking satisfies, and that this one does. Anything else needs another engine.
func (e *Engine) answerFromUnsafe(query engine.Query, unsafe *unfold.UnsafeError) (*engine.Answer, error) {
	p := query.Predicate
	if p.States > 1 || p.Settled || query.Witnesses > 1 || query.Shortest && !unsafe.Shortest ||
		p.Mentions(func(a predicate.Atom) bool { return a.Kind != predicate.Marked || a.Tokens < 2 }) {
		return nil, unsafe
	}
	marking := e.net.InitialMarking()
	for _, t := range unsafe.Trace {
		e.net.Fire(marking, t)
	}
	onSafe := logic.NewEvaluator(p.Graph, func(logic.Var) bool { return false })
	atEnd := logic.NewEvaluator(p.Graph, func(v logic.Var) bool { return marking[p.Atoms[v].Place] >= p.Atoms[v].Tokens })
	if onSafe.Holds(p.Root) || !atEnd.Holds(p.Root) {
		return nil, unsafe
	}
	return &engine.Answer{Witnesses: []engine.Witness{{trace.Trace(unsafe.Trace).Script()}}, Initial: unsafe.InitialCode}, nil
}
