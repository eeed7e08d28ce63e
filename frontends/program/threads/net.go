package threads

import (
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/lasso"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/program/internal/pushdown"
	"github.com/reachsat/reachsat/internal/digraph"
)

// name spells a place for people. The number at its end makes it unique.
func (d *draft) name(id petri.Place) string {
	var name string
	switch p := d.places.values[id]; {
	case p.role == pooled:
		name = fmt.Sprintf("%s_used%d", d.system.FrameName(p.thread.top), p.used)
	case p.role == tallied:
		name = "frames_" + d.system.FrameName(d.stacks.cells.values[p.tally.top].frame)
	case p.role == held:
		name = fmt.Sprintf("type%d_turn%d_holds_%s", p.shape, p.used, d.system.FrameName(p.thread.top))
	case p.role == typed:
		name = fmt.Sprintf("type%d_used%d", p.shape, p.used)
	case p.role == spawning:
		name = fmt.Sprintf("type%d_turn%d", p.shape, p.used)
	case p.control.mode == between:
		name = d.system.StateName(pushdown.State(p.control.id))
	case p.control.mode == running:
		s := d.nodes.values[p.control.id]
		if name = d.system.StateName(s.state); s.thread != nobody {
			name += "_in_" + d.system.FrameName(s.top)
		}
	case d.property == assertions:
		name = "failed"
	default:
		name = "endless"
	}
	return fmt.Sprintf("%s_p%d", name, id)
}

func (d *draft) net() *petri.Net {
	b := petri.NewBuilder(d.property.String())
	tokens := make([]petri.Tokens, len(d.places.values))
	for _, p := range d.initial {
		tokens[p]++
	}
	for p, initial := range tokens {
		d.budget.Use(1000, 200)
		b.Place(d.name(petri.Place(p)), initial)
	}
	for i, m := range d.moves {
		d.budget.Use(1500, 400+64*len(m.out))
		t := b.Transition(fmt.Sprint("t", i))
		for _, p := range m.in {
			b.Arc(petri.In, t, p, 1)
		}
		for _, p := range m.out {
			b.Arc(petri.Out, t, p, 1)
		}
	}
	net, err := b.Build()
	d.budget.Check(err)
	return net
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
		if p.inTurn() {
			turnEnds.Pending = append(turnEnds.Pending, petri.Place(id))
		}
	}
	for t, m := range d.moves {
		if d.places.values[m.in[0]].inTurn() && !d.places.values[m.out[0]].inTurn() {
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
