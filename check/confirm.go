package check

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/internal/stats"
)

// confirm replays a witness on the net and evaluates the predicate where it ends, with no part of any encoding.
func (s *session) confirm(ctx context.Context, t *task, traces engine.Witness, initial petri.Code) (Witness, error) {
	defer stats.Enter(ctx, stats.Decode).Leave()
	ctx, cancel := s.withGrace(ctx)
	defer cancel()
	p, end := t.predicate, &ending{session: s, onlyEdges: t.is(consistency)}
	if len(traces) != p.States {
		return Witness{}, &InternalError{fmt.Errorf("a witness has %d traces for %d states", len(traces), p.States)}
	}
	for _, script := range traces {
		run, err := s.replay(ctx, initial, script)
		if err != nil {
			return Witness{}, err
		} else if p.Settled && !run.Settled {
			return Witness{}, &InternalError{errors.New("a trace ends in a dummy")}
		}
		end.runs = append(end.runs, run)
	}
	satisfied := end.satisfies(ctx, p)
	switch {
	case end.err != nil:
		return Witness{}, end.err
	case ctx.Err() != nil:
		return Witness{}, &UndecidedError{context.Cause(ctx)}
	case !satisfied:
		return Witness{}, &InternalError{fmt.Errorf("the predicate is false after a trace of %d steps", traces[0].Steps.Len())}
	}
	witness := Witness{Runs: end.runs}
	// An explanation may look at atoms that the predicate does not need, and that cannot be known.
	if t.expansion != nil {
		if why := t.expansion.Explain(ctx, func(a predicate.Atom) bool { return end.holds(ctx, a) }); end.err == nil {
			witness.Why = why
		}
	}
	return witness, nil
}

// longTrace is the length beyond which a trace's repetitions are shown as loops.
const longTrace = 1000

func (s *session) replay(ctx context.Context, initial petri.Code, script trace.Script) (*trace.Run, error) {
	if !s.net.STG && len(script.Steps) > longTrace {
		script.Steps = trace.Fold(script.Steps)
	}
	run, err := trace.Play(ctx, s.net, initial, script)
	if _, blocked := errors.AsType[*trace.BlockedError](err); blocked {
		return nil, &InternalError{fmt.Errorf("a trace of %d steps does not replay: %w", script.Steps.Len(), err)}
	} else if err != nil {
		return nil, unconfirmed(err)
	}
	return run, nil
}

func unconfirmed(cause error) error {
	return &UndecidedError{fmt.Errorf("a witness could not be confirmed: %w", cause)}
}

// ending evaluates atoms at the ends of a witness's runs.
type ending struct {
	*session
	runs []*trace.Run
	err  error // once set, values mean nothing

	onlyEdges bool // a level matters only where an edge of its signal is enabled

	silent         *petri.SilentSearch
	configurations map[predicate.State]*unfold.Configuration
}

func (e *ending) satisfies(ctx context.Context, p *predicate.Predicate) bool {
	return logic.NewEvaluator(p.Graph, func(v logic.Var) bool { return e.holds(ctx, p.Atoms[v]) }).Holds(p.Root)
}

func (e *ending) holds(ctx context.Context, a predicate.Atom) bool {
	run := e.runs[a.State]
	switch a.Kind {
	case predicate.Marked, predicate.Linear:
		return a.HoldsIn(run.Marking)
	case predicate.High:
		enabled := func(t petri.Transition) bool {
			return e.net.Transitions[t].Edge != petri.Toggle && e.net.Enabled(run.Marking, t)
		}
		if run.Code[a.Signal] == petri.Unknown && (!e.onlyEdges || slices.ContainsFunc(e.net.Signals[a.Signal].Transitions, enabled)) {
			e.err = &InternalError{fmt.Errorf("signal %s has no initial level", e.net.Signals[a.Signal].Name)}
		}
		return run.Code[a.Signal] == petri.High
	case predicate.Excited:
		return e.excited(ctx, run.Marking, a.After, a.Transition)
	}
	p, c := e.configuration(ctx, a.State)
	switch {
	case c == nil:
		return false
	case a.Kind == predicate.InCut:
		return c.InCut(a.Condition)
	case a.Kind == predicate.Fired:
		return c.Contains(a.Event)
	case a.Kind == predicate.EventEnabled:
		return c.Enabled(a.Event)
	}
	t := p.Transition(a.Event)
	return c.Excited(a.Event) || e.excited(ctx, run.Marking, petri.NoTransition, t) && !slices.ContainsFunc(p.Occurrences(t), c.Excited)
}

func (e *ending) excited(ctx context.Context, m petri.Marking, first, t petri.Transition) bool {
	if e.silent == nil {
		e.silent = petri.NewSilentSearch(e.net)
	}
	excited, err := e.silent.ExcitedAfter(ctx, m, first, t)
	if err != nil {
		e.err = unconfirmed(err)
	}
	return excited
}

func (e *ending) configuration(ctx context.Context, s predicate.State) (*unfold.Prefix, *unfold.Configuration) {
	p, err := e.awaitPrefix(ctx)
	if err != nil {
		e.err = err
		return nil, nil
	}
	if e.configurations == nil {
		e.configurations = map[predicate.State]*unfold.Configuration{}
	}
	if e.configurations[s] == nil {
		if e.configurations[s], err = p.Follow(e.runs[s].Steps.Flat()); err != nil {
			e.err = &InternalError{err}
		}
	}
	return p, e.configurations[s]
}
