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
