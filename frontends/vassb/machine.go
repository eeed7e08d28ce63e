package vassb

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/internal/pace"
)

// machine is a configuration that takes steps. It counts stocks: first the counters, then the kinds of balloon.
type machine struct {
	*System
	ctx   context.Context
	state State

	counts   []int64
	taken    []bool  // by stock: some step has taken from it
	numbered [][]int // by stock: the balloons that have numbers, oldest first
	kinds    []Balloons
	stocks   map[kindKey]int
	inflated int

	depth   int                // of repetitions
	journal []semilinear.Entry // the changes since the start of the outermost
}

type kindKey struct {
	state BalloonState
	holds string
}

func newMachine(ctx context.Context, s *System) *machine {
	n := len(s.Counters)
	m := &machine{
		System: s, ctx: ctx, state: s.Start, stocks: map[kindKey]int{},
		counts: make([]int64, n), taken: make([]bool, n), numbered: make([][]int, n),
	}
	for _, e := range s.Initial {
		m.counts[e.Axis] = e.Count
	}
	return m
}

func (m *machine) stock(state BalloonState, holds semilinear.Vector) int {
	key := kindKey{state, holds.Key()}
	stock, known := m.stocks[key]
	if !known {
		stock, m.stocks[key] = len(m.counts), len(m.counts)
		m.kinds = append(m.kinds, Balloons{State: state, Holds: holds})
		m.counts, m.taken, m.numbered = append(m.counts, 0), append(m.taken, false), append(m.numbered, nil)
	}
	return stock
}

func (m *machine) describe(stock int) string {
	if stock < len(m.Counters) {
		return "the tokens of counter " + m.Counters[stock]
	}
	kind := m.kinds[stock-len(m.Counters)]
	return fmt.Sprintf("the balloons in state %s that hold %s", m.BalloonStates[kind.State], Spell(kind.Holds, m.BalloonCounters))
}

func (m *machine) configuration() Configuration {
	c := Configuration{State: m.state, Counters: slices.Clone(m.counts[:len(m.Counters)])}
	for i, kind := range m.kinds {
		if kind.Count = m.counts[len(m.Counters)+i]; kind.Count > 0 {
			c.Balloons = append(c.Balloons, kind)
		}
	}
	return c
}

func (m *machine) change(changes ...semilinear.Entry) error {
	for _, e := range changes {
		count := m.counts[e.Axis] + e.Count
		if count < 0 {
			return fmt.Errorf("%s run out", m.describe(e.Axis))
		} else if count > semilinear.MaxCount {
			return semilinear.ErrOverflow
		}
		m.counts[e.Axis], m.taken[e.Axis], m.journal = count, m.taken[e.Axis] || e.Count < 0, append(m.journal, e)
		if excess := int64(len(m.numbered[e.Axis])) - count; excess > 0 {
			m.numbered[e.Axis] = m.numbered[e.Axis][excess:]
		}
	}
	return nil
}

func (m *machine) step(step Step) (Event, error) {
	if err := pace.Spend(m.ctx, 300); err != nil {
		return Event{}, err
	}
	if uint(step.Edge) >= uint(len(m.Edges)) || !within(step.Holds, len(m.BalloonCounters), 1) {
		return Event{}, errors.New("a step is not one of the system's")
	}
	edge, event := &m.Edges[step.Edge], Event{Edge: step.Edge, Holds: step.Holds}
	if edge.From != m.state {
		return event, fmt.Errorf("%s cannot be taken in state %s", edge.Name, m.States[m.state])
	}
	m.state = edge.To
	var err error
	switch edge.Action {
	case Add:
		err = m.change(edge.Change...)
	case Inflate:
		event.Balloon, err = m.inflate(edge, step.Holds)
	case Deflate:
		if event.Balloon, err = m.take(edge.Before, step.Holds); err == nil {
			err = m.change(semilinear.Entry{Axis: edge.Into, Count: step.Holds.At(edge.Source)})
		}
		if err == nil {
			err = m.put(edge.After, step.Holds.Without(edge.Source), event.Balloon)
		}
	case Burst:
		event.Balloon, err = m.take(edge.Before, step.Holds)
	}
	if err != nil {
		return event, fmt.Errorf("%s cannot be taken: %w", edge.Name, err)
	}
	return event, nil
}

func (m *machine) inflate(edge *Edge, holds semilinear.Vector) (balloon int, err error) {
	if member, err := edge.Contents.Find(m.ctx, holds); err != nil {
		return 0, err
	} else if member == nil {
		return 0, fmt.Errorf("%s is not in its set", Spell(holds, m.BalloonCounters))
	}
	if m.depth == 0 {
		m.inflated++
		balloon = m.inflated
	}
	return balloon, m.put(edge.After, holds, balloon)
}

func (m *machine) put(state BalloonState, holds semilinear.Vector, balloon int) error {
	stock := m.stock(state, holds)
	err := m.change(semilinear.Entry{Axis: stock, Count: 1})
	if balloon != 0 {
		m.numbered[stock] = append(m.numbered[stock], balloon)
	}
	return err
}

func (m *machine) take(state BalloonState, holds semilinear.Vector) (balloon int, err error) {
	stock := m.stock(state, holds)
	if queue := m.numbered[stock]; m.depth == 0 && len(queue) > 0 {
		balloon, m.numbered[stock] = queue[0], queue[1:]
	}
	return balloon, m.change(semilinear.Entry{Axis: stock, Count: -1})
}
