package vassb

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/internal/stats"
)

// Replay runs a trace on the system itself, and returns an error unless it violates the property.
// A repetition takes the time of two rounds, however many it has.
func Replay(ctx context.Context, s *System, p Property, t Trace) (*Run, error) {
	defer stats.Enter(ctx, stats.Decode).Leave()
	if (p == Reachability) != (len(t.Loop) == 0) {
		return nil, errors.New("a trace needs a loop exactly if it is about termination")
	}
	m := newMachine(ctx, s)
	run, err := m.stem(t.Stem)
	if err != nil {
		return nil, err
	}
	if p == Reachability {
		if len(run.End.Balloons) > 0 {
			return nil, fmt.Errorf("the trace ends with a balloon in state %s", s.BalloonStates[run.End.Balloons[0].State])
		} else if run.Target < 0 {
			return nil, errors.New("the trace ends at no target")
		}
		return run, nil
	}
	before := slices.Clone(m.counts)
	clear(m.taken)
	if run.Loop, err = m.play(t.Loop); err != nil {
		return nil, err
	}
	if run.Again = m.configuration(); m.state != run.End.State {
		return nil, fmt.Errorf("the loop starts in %s and ends in %s", s.States[run.End.State], s.States[m.state])
	}
	// What the loop takes from serves its oldest balloon first, so each has its turn. What it never takes from
	// only grows, so if that is there at any time, it is there at the end.
	for stock, count := range m.counts {
		if stock < len(before) && count < before[stock] {
			return nil, fmt.Errorf("the loop cannot repeat for ever: it uses up %s", m.describe(stock))
		} else if p == FairTermination && count > 0 && !m.taken[stock] {
			return nil, fmt.Errorf("the loop is unfair: it never serves %s", m.describe(stock))
		}
	}
	run.Fair = p == FairTermination
	return run, nil
}

// Play takes some steps from the start, wherever they lead.
func Play(ctx context.Context, s *System, steps []Step) (*Run, error) {
	return newMachine(ctx, s).stem(steps)
}

func (m *machine) stem(steps []Step) (*Run, error) {
	events, err := m.play(steps)
	if err != nil {
		return nil, err
	}
	end := m.configuration()
	reached := func(t Target) bool {
		return t.State == end.State && len(end.Balloons) == 0 && t.Where.Holds(end.Counters)
	}
	return &Run{System: m.System, Stem: events, End: end, Target: slices.IndexFunc(m.Targets, reached)}, nil
}

func (m *machine) play(steps []Step) ([]Event, error) {
	events := make([]Event, len(steps))
	for i, step := range steps {
		var err error
		if step.Block != nil {
			events[i], err = m.repeat(step)
		} else {
			events[i], err = m.step(step)
		}
		if err != nil {
			return nil, err
		}
		if m.depth > 0 {
			continue
		}
		total, err := semilinear.Gather(m.journal...)
		if m.journal = m.journal[:0]; err != nil {
			return nil, err
		}
		for _, e := range total {
			if e.Axis < len(m.Counters) {
				events[i].Changed = append(events[i].Changed, semilinear.Entry{Axis: e.Axis, Count: m.counts[e.Axis]})
			}
		}
	}
	return events, nil
}

// repeat plays the first round and the last. Each count is linear in the round, and a step needs only that counts
// are large enough, so the rounds between are possible too.
func (m *machine) repeat(step Step) (Event, error) {
	if step.Times < 1 || len(step.Block) == 0 {
		return Event{}, errors.New("a repetition is empty")
	}
	m.depth++
	defer func() { m.depth-- }()
	state, start := m.state, len(m.journal)
	block, err := m.play(step.Block)
	event := Event{Block: block, Times: step.Times}
	if err != nil || step.Times == 1 {
		return event, err
	}
	if m.state != state {
		return event, fmt.Errorf("a repetition starts in %s and ends in %s", m.States[state], m.States[m.state])
	}
	effect, err := semilinear.Gather(m.journal[start:]...)
	if err == nil {
		m.journal = append(m.journal[:start], effect...)
		effect, err = semilinear.Vector(nil).Plus(step.Times-2, effect)
	}
	if err == nil {
		err = m.change(effect...)
	}
	if err == nil {
		_, err = m.play(step.Block)
	}
	if err != nil {
		return event, fmt.Errorf("in a later one of %d rounds: %w", step.Times, err)
	}
	return event, nil
}
