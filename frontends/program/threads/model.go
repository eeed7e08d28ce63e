// Package threads turns the k-bounded runs of a program into those of a net or a VASS with balloons.
//
// One token says what the shared state is, and the other places count pending threads by their stack and their
// turns used. A transition is a whole turn where it can be. Recursion is cut off, blurred or summarised: see [Precision].
package threads

import (
	"context"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/lasso"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/program/pushdown"
	"github.com/reachsat/reachsat/internal/digraph"
	"github.com/reachsat/reachsat/internal/memory"
)

const assertions = program.Assertions

// Model is a net for a property of a program. It shows a violation by reaching Goal, or by a fair run of Loops.
type Model struct {
	Net *petri.Net
	// Goal is a failure, or the start of an endless turn. It is nil if there can be none.
	Goal *predicate.Predicate
	// Loops asks for infinitely many turns. It is nil if there cannot be so many, or that violates nothing.
	Loops *lasso.Problem
	// Incomplete says that a call was cut.
	Incomplete bool

	draft *draft
}

// Build returns the model of a property. Its memory stays charged to the meter.
func Build(ctx context.Context, meter *memory.Meter, p *program.Program, k int, property program.Property, precision Precision) (*Model, error) {
	m := &Model{}
	err := pushdown.Within(ctx, meter, func(budget *pushdown.Budget) {
		m.draft, m.Incomplete = plan(ctx, question{p, k, property}, precision, budget)
		m.Net = m.draft.net()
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

func plan(ctx context.Context, q question, precision Precision, budget *pushdown.Budget) (d *draft, incomplete bool) {
	if q.k < 0 {
		budget.Check(fmt.Errorf("k is %d, but cannot be negative", q.k))
	}
	t := newTurns(findGoals(explore(q, precision, budget)))
	stretches := possibleStretches(t)
	d = newDraft(t.goals)
	if precision.Beyond == Summarise {
		d.summary = summarise(ctx, t.goals, stretches)
	}
	for i, s := range stretches {
		for used := 0; used <= q.k; used++ {
			if used > 0 || !d.summary.deep[s.take.top] {
				d.addStretch(&stretches[i], used)
			}
		}
	}
	for _, t := range d.summary.types {
		for _, spawns := range t.spawns {
			d.addType(t, spawns)
		}
	}
	d.prune()
	return d, t.sawCut
}

// spoils reports whether a token on a place keeps a goal from counting.
func (d *draft) spoils(p place, g goal) bool {
	if p.role == pooled {
		return d.fair() && !g.asleep[p.thread.top]
	}
	return p.role == tallied || d.fair() && !p.isControl()
}

func (d *draft) goal(net *petri.Net) *predicate.Predicate {
	b, now := predicate.NewBuilder(net), predicate.In(0)
	var ways []logic.Term
	for reached, at := range d.places.values {
		if !at.isGoal() {
			continue
		}
		conditions := []logic.Term{b.Marked(now, petri.Place(reached), 1)}
		for id, p := range d.places.values {
			if d.budget.Use(100, 0); d.spoils(p, d.list[at.control.id]) {
				conditions = append(conditions, b.Marked(now, petri.Place(id), 1).Not())
			}
		}
		ways = append(ways, b.Graph.And(conditions...))
	}
	if ways == nil {
		return nil
	}
	return b.Predicate(b.Graph.Or(ways...), 1)
}

// respawns reports whether a thread can have a descendant that starts like itself. If not, there are finitely
// many threads as long as each turn ends (König's lemma), and so finitely many turns.
func (d *draft) respawns() bool {
	begets := make([][]petri.Place, len(d.places.values))
	for _, m := range d.moves {
		for _, p := range m.in {
			if !d.places.values[p].isIdle() {
				begets[p] = append(begets[p], m.out...)
			}
		}
	}
	component := digraph.Components(begets)
	for id, p := range d.places.values {
		returns := func(next petri.Place) bool { return component[next] == component[id] }
		if p.role == pooled && p.used == 0 && slices.ContainsFunc(begets[id], returns) {
			return true
		}
	}
	return false
}

// loops poses the problem of the infinite runs in which every turn ends, or a goal is kept for ever.
func (d *draft) loops(net *petri.Net) *lasso.Problem {
	problem := &lasso.Problem{Net: net}
	var turnEnds lasso.Duty
	for id, p := range d.places.values {
		if !p.isControl() {
			continue
		}
		problem.Control = append(problem.Control, petri.Place(id))
		if p.role == spawning || p.control.mode == running {
			turnEnds.Pending = append(turnEnds.Pending, petri.Place(id))
		}
	}
	for t, m := range d.moves {
		if slices.Contains(turnEnds.Pending, m.in[0]) && !slices.Contains(turnEnds.Pending, m.out[0]) {
			turnEnds.ServedBy = append(turnEnds.ServedBy, petri.Transition(t))
		}
	}
	if turnEnds.Pending != nil {
		problem.Duties = append(problem.Duties, turnEnds)
	}
	for id, p := range d.places.values {
		if p.isControl() || !d.fair() && p.role != tallied {
			continue
		}
		duty := lasso.Duty{Pending: []petri.Place{petri.Place(id)}, ServedBy: net.Places[id].Consumers}
		if p.role == pooled && d.system.Awaits(p.thread.top) {
			duty.Ready = d.whereReady(p.thread.top, problem.Control)
		}
		problem.Duties = append(problem.Duties, duty)
	}
	return problem
}

func (d *draft) whereReady(top pushdown.Frame, controls []petri.Place) []petri.Place {
	ready := []petri.Place{}
	for _, id := range controls {
		d.budget.Use(50, 4)
		p := d.places.values[id]
		if p.isIdle() && d.system.Ready(pushdown.Head{State: pushdown.State(p.control.id), Frame: top}) ||
			p.isGoal() && !d.list[p.control.id].asleep[top] {
			ready = append(ready, id)
		}
	}
	return ready
}
