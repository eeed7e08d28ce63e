package check

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"sync/atomic"
	"time"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/portfolio"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/certificate"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/internal/stats"
)

// outcome is how a task has ended.
type outcome struct {
	Result
	err error
	at  pace.Work
}

// holdBack is how long a result waits for those before it.
const holdBack = 50 * pace.Millisecond

// settleAll makes a job of each property, and reports their results. An [*UndecidedError] becomes the reason of one.
func (w *workshop) settleAll(ctx context.Context, properties []Property, terms pace.Terms,
	settle func(ctx context.Context, property int) (Result, error), report func(Result),
) error {
	stats.Note(ctx, func(s *stats.Stats) { s.Properties += len(properties) })
	pending := make([]*atomic.Pointer[outcome], len(properties))
	for i, property := range properties {
		slot := &atomic.Pointer[outcome]{}
		pending[i] = slot
		w.scheduler.Go(ctx, terms, func(ctx context.Context) {
			var o outcome
			o.err = guarded(func() (err error) {
				o.Result, err = settle(ctx, i)
				return err
			})
			if undecided, ok := errors.AsType[*UndecidedError](o.err); ok && !isInternal(o.err) {
				if len(o.Witnesses) == 0 {
					o.Result = Result{Notes: o.Notes}
				}
				o.Reason, o.err = undecided.Error(), nil
			}
			o.Property, o.position, o.Elapsed, o.at = property, i, time.Since(w.started), w.scheduler.Clock()
			slot.Store(&o)
		})
	}
	due := func() int {
		return slices.IndexFunc(pending, func(slot *atomic.Pointer[outcome]) bool {
			o := slot.Load()
			return o != nil && (slot == pending[0] || o.err != nil || w.scheduler.Clock() > o.at+holdBack || w.guard.Strained())
		})
	}
	for len(pending) > 0 {
		_ = pace.Await(context.WithoutCancel(ctx), func() bool { return due() >= 0 })
		i := due()
		o := pending[i].Load()
		if o.err != nil {
			return o.err
		}
		stats.Note(ctx, func(s *stats.Stats) { s.Settled++ })
		reporting := stats.Enter(ctx, stats.Idle)
		report(w.options.withStats(o.Result))
		reporting.Leave()
		pending = slices.Delete(pending, i, i+1)
	}
	return nil
}

func (s *session) settle(ctx context.Context, t *task) (result Result, err error) {
	switch {
	case t.property.IsBound():
		result, err = s.maximise(ctx, t)
	case t.survey != nil:
		result, err = s.settleSurvey(ctx, t)
	case t.property.isPaired():
		result, err = t.property.standard.paired(s, ctx, t)
	default:
		result, err = s.settleSingle(ctx, t)
	}
	result.Notes = t.notes
	return result, err
}

func (s *session) settleSingle(ctx context.Context, t *task) (result Result, err error) {
	query := engine.Query{Witnesses: max(s.options.Witnesses, 1), Shortest: s.options.Shortest}
	if t.is(consistency) && query.Witnesses == 1 && !query.Shortest {
		p, err := s.settlePremise(ctx, consistency)
		return p.result, err
	}
	if err = s.complete(ctx, t); err == nil {
		result, err = s.decide(ctx, t, query)
	} else if errors.Is(err, errInconsistent) {
		result, err = s.decideIfInconsistency(ctx, t, query)
	}
	if err == nil && !result.Reachable {
		err = s.requireForProof(ctx, t.property)
	}
	return result, err
}

// ask waits for the end of one goal. With an error, the goal may still have the witnesses of an unfinished list.
func (s *session) ask(ctx context.Context, query engine.Query) (*portfolio.Goal, error) {
	group := s.portfolio.NewGroup()
	if query.Initial = s.knownLevels(); s.mayFlatten(query) {
		group.AskAlso(query, detouring(), func(ctx context.Context) (*engine.Answer, string, error) { return s.askFlat(ctx, query) })
	} else {
		group.Ask(query)
	}
	goal := group.Next(ctx, nil)
	return goal, classify(goal.Err)
}

// decide returns both a result and an [*UndecidedError] if the list of witnesses is cut short.
func (s *session) decide(ctx context.Context, t *task, query engine.Query) (Result, error) {
	query.Predicate, query.Deadlock, query.Inconsistency = t.predicate, t.is(deadlockFreeness), t.is(consistency)
	query.Certify = s.needsProof(t)
	goal, err := s.ask(ctx, query)
	if goal.Answer == nil {
		return Result{}, err
	}
	if query.Inconsistency && len(goal.Answer.Witnesses) == 0 {
		s.noteConsistency(goal.Answer.Initial)
	}
	result, failure := s.accept(ctx, t, goal)
	return result, cmp.Or(failure, err)
}

func (s *session) needsProof(t *task) bool {
	return s.options.Certify && !t.property.isPaired() && t.predicate.Plain() && t.predicate.Root != logic.False
}

// accept turns the answer to a goal into a result, by confirming its witnesses.
func (s *session) accept(ctx context.Context, t *task, goal *portfolio.Goal) (Result, error) {
	answer := goal.Answer
	result := Result{Engine: goal.Engine, Solver: answer.Solver, Reachable: len(answer.Witnesses) > 0}
	result.Verdict = t.property.verdict(result.Reachable)
	if result.Reachable && answer.Initial == nil {
		answer.Initial = s.knownLevels()
	}
	listed := memory.NewMeter((s.options.Memory + 1) / 2)
	for _, scripts := range answer.Witnesses {
		if listed.Exceeded() {
			return result, &UndecidedError{memory.ErrLimit}
		}
		witness, err := s.confirm(ctx, t, scripts, answer.Initial)
		if err != nil {
			return result, err
		}
		result.Witnesses = append(result.Witnesses, witness)
		listed.Charge(witness.bytes())
	}
	if result.Reachable {
		s.portfolio.Offer(result.Witnesses[0].Runs[0], goal)
	} else if s.options.Certify && t.predicate.Plain() {
		proof := answer.Proof
		if proof == nil {
			proof = certificate.Trivial(s.net)
		}
		result.Certificate = func(w io.Writer) error { return certificate.Write(w, t.property.Name, s.net, t.predicate, proof) }
	}
	return result, nil
}
