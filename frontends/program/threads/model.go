// Package threads turns the k-bounded runs of a program into those of a net or a VASS with balloons.
// It knows no engine, and calls no solver.
//
// One token says what the shared state is, and the other places count pending threads by their stack and their
// turns used. A transition is a whole turn where it can be. Recursion is cut off, blurred or summarised: see [Precision].
package threads

import (
	"context"
	"fmt"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/lasso"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/program/internal/pushdown"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/stats"
)

const assertions = program.Assertions

// Model is a net for a property of a program. It shows a violation by reaching Goal, or by a fair run of Loops.
type Model struct {
	Net *petri.Net
	// Goal is a failure, or the start of an endless turn. It is nil if there can be none.
	Goal *predicate.Predicate
	// Loops asks for infinitely many turns. It is nil if there cannot be so many, or that violates nothing.
	Loops *lasso.Problem
	// Incomplete says that a call was cut, or that it is a sample.
	Incomplete bool

	draft *draft
}

// Build returns the model of a property. Its memory stays charged to the meter.
func Build(ctx context.Context, meter *memory.Meter, p *program.Program, k int, property program.Property, precision Precision) (*Model, error) {
	defer stats.Enter(ctx, stats.Reduce).Leave()
	m := &Model{}
	err := pushdown.Within(ctx, meter, func(budget *pushdown.Budget) {
		m.draft = plan(ctx, question{p, k, property}, precision, budget)
		m.Net, m.Incomplete = m.draft.net(), len(m.draft.cut) > 0 || precision.Sample > 0
		m.Goal = m.draft.goal(m.Net)
		if property != assertions && m.draft.respawns() {
			m.Loops = m.draft.loops(m.Net)
		}
	})
	if err != nil {
		return nil, err
	}
	return m, nil
}

// AlwaysEnds reports whether a kind of termination holds whatever the shared variables do, and for every k.
func AlwaysEnds(ctx context.Context, meter *memory.Meter, p *program.Program, property program.Property) (ends bool, err error) {
	defer stats.Enter(ctx, stats.Reduce).Leave()
	err = pushdown.Within(ctx, meter, func(budget *pushdown.Budget) {
		ends = pushdown.AlwaysEnds(p, budget, property == program.FairTermination)
	})
	return ends, err
}

func plan(ctx context.Context, q question, precision Precision, budget *pushdown.Budget) *draft {
	if q.k < 0 {
		budget.Check(fmt.Errorf("k is %d, but cannot be negative", q.k))
	}
	t := newTurns(newGraph(q, precision, budget))
	d := newDraft(t.goals)
	if precision.Sample > 0 {
		d.addStretches(t.sample(precision.Sample))
	} else {
		c := t.survey()
		if precision.Beyond == Summarise {
			d.summary = summarise(ctx, c)
		}
		d.addStretches(c.found)
	}
	for _, t := range d.summary.types {
		for _, spawns := range t.spawns {
			d.addType(t, spawns)
		}
	}
	d.prune()
	return d
}
