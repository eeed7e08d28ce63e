package lasso

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/lasso"
	"github.com/reachsat/reachsat/internal/pace"
)

// duty is a position in the list of duties.
type duty int32

const noState state = -1

// model is a problem with its indexes. Nothing changes it, so all searches share it.
type model struct {
	lasso.Problem
	size    pace.Work     // the number of nodes and arcs
	effects [][]petri.Arc // by transition, sorted by place
	stateOf []state       // by place
	ready   []states      // by duty
	raises  [][]duty      // by place: those that it is a Pending place of
	serves  [][]duty      // by transition
}

func newModel(p lasso.Problem) *model {
	places, transitions := len(p.Net.Places), len(p.Net.Transitions)
	m := &model{
		Problem: p, size: pace.Work(places + transitions), effects: make([][]petri.Arc, transitions),
		stateOf: slices.Repeat([]state{noState}, places), raises: make([][]duty, places), serves: make([][]duty, transitions),
	}
	for q, place := range p.Control {
		m.stateOf[place] = state(q)
	}
	for t := range m.effects {
		info := &p.Net.Transitions[t]
		m.effects[t] = info.Effect()
		m.size += pace.Work(len(info.Pre) + len(info.Post))
	}
	always := slices.Repeat(states{1<<64 - 1}, len(m.noStates()))
	for d, info := range p.Duties {
		ready := always
		if info.Ready != nil {
			ready = m.noStates()
			for _, place := range info.Ready {
				ready.Add(m.stateOf[place])
			}
		}
		m.ready = append(m.ready, ready)
		for _, place := range info.Pending {
			m.raises[place] = append(m.raises[place], duty(d))
		}
		for _, t := range info.ServedBy {
			m.serves[t] = append(m.serves[t], duty(d))
		}
	}
	return m
}

func (m *model) noStates() states { return make(states, len(m.Control)/64+1) }

// stateAmong returns the state whose place some arcs name, or else a default.
func (m *model) stateAmong(arcs []petri.Arc, otherwise state) state {
	for _, a := range arcs {
		if q := m.stateOf[a.Place]; q != noState {
			return q
		}
	}
	return otherwise
}

// ledger follows the duties through a loop.
type ledger struct {
	*model
	raised, served *set[duty]
	visited        states
	last           int // where in raised a debt was last found
}

func (m *model) newLedger() *ledger {
	return &ledger{model: m, raised: newSet[duty](len(m.Duties)), served: newSet[duty](len(m.Duties)), visited: m.noStates()}
}

func (l *ledger) clear() {
	l.raised.clear()
	l.served.clear()
	if clear(l.visited); len(l.Control) == 0 {
		l.visited.Add(0)
	}
}

// mark records that a place has a token at some time.
func (l *ledger) mark(p petri.Place) {
	if q := l.stateOf[p]; q != noState {
		l.visited.Add(q)
	}
	for _, d := range l.raises[p] {
		l.raised.add(d)
	}
}

func (l *ledger) fire(t petri.Transition) {
	for _, d := range l.serves[t] {
		l.served.add(d)
	}
	for _, a := range l.Net.Transitions[t].Post {
		l.mark(a.Place)
	}
}

// neglects reports whether the loop is unfair if a duty is ever pending.
func (l *ledger) neglects(d duty) bool { return !l.served.has(d) && l.ready[d].Meets(l.visited) }

// debt returns a duty to which the loop is unfair, if there is one.
func (l *ledger) debt() (duty, bool) {
	raised := l.raised.members
	for range raised {
		if l.last %= len(raised); l.neglects(raised[l.last]) {
			return raised[l.last], true
		}
		l.last++
	}
	return 0, false
}
