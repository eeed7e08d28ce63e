package trace

import (
	"context"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/stats"
)

// Run is a script that was replayed, and where it ends.
type Run struct {
	Net     *petri.Net
	Start   petri.Marking // nil unless the net leaves the start open
	Steps   Steps
	Marking petri.Marking
	Code    petri.Code // Unknown where the initial level was, until the signal rises or falls
	Settled bool       // after each dummy, some step takes or reads a token from a place that it marked
}

// BlockedError is the error for a script with a step that cannot fire, or a start that the net does not allow.
type BlockedError struct {
	Step  int64 // counting firings from 0; -1 for the start
	Name  string
	Cause string
}

func (e *BlockedError) Error() string {
	if e.Step < 0 {
		return "the initial marking is not one of the model's: " + e.Cause
	}
	return fmt.Sprintf("step %d, %s, is not enabled: %s", uint64(e.Step)+1, printable(e.Name), e.Cause)
}

// Replay is like [Play] for a trace.
func Replay(net *petri.Net, initial petri.Code, steps Trace) (*Run, error) {
	return Play(context.Background(), net, initial, steps.Script())
}

// Play fires a script, from the given initial code, which may be nil. With an error it returns the run up to
// there. That is a [*BlockedError], [petri.ErrOverflow] or the context's cause.
func Play(ctx context.Context, net *petri.Net, initial petri.Code, script Script) (*Run, error) {
	defer stats.Enter(ctx, stats.Decode).Leave()
	p := &player{ctx: ctx}
	p.Net, p.Marking, p.Code = net, net.InitialMarking(), make(petri.Code, len(net.Signals))
	copy(p.Code, initial)
	if err := p.start(script.Start); err != nil {
		return &p.Run, err
	}
	var err error
	p.Steps, err = p.play(script.Steps)
	p.Settled = p.settled()
	return &p.Run, err
}

type player struct {
	Run
	ctx     context.Context
	firings int64 // that the steps so far stand for
	effort  uint

	// From the first dummy on: the number of the latest firing of each, and of the latest that needed each place.
	dummyFired  map[petri.Transition]int64
	placeNeeded []int64
}

func (p *player) start(m petri.Marking) error {
	if m != nil && len(m) != len(p.Marking) {
		return &BlockedError{Step: -1, Cause: "it has another number of places"}
	}
	for i, tokens := range m {
		if place := &p.Net.Places[i]; tokens < place.Initial || tokens-place.Initial > place.Extra {
			return &BlockedError{Step: -1, Cause: fmt.Sprintf("place %s cannot start with %d tokens", printable(place.Name), tokens)}
		} else if tokens > petri.MaxTokens {
			return petri.ErrOverflow
		}
	}
	if copy(p.Marking, m); p.Net.OpenStart {
		p.Start = slices.Clone(p.Marking)
	}
	return nil
}

// play returns the steps that fired.
func (p *player) play(steps Steps) (Steps, error) {
	for i, step := range steps {
		if step.Loop == nil {
			if err := p.fire(step.Transition); err != nil {
				return steps[:i:i], err
			}
		} else if rounds, rest, err := p.loop(step.Loop); err != nil {
			return append(steps[:i:i].Repeat(rounds, step.Loop.Body...), rest...), err
		}
	}
	return steps, nil
}

func (p *player) poll() error {
	if p.effort++; p.effort%4096 == 0 {
		return context.Cause(p.ctx)
	}
	return nil
}

func (p *player) fire(t petri.Transition) error {
	net, info := p.Net, &p.Net.Transitions[t]
	if kind, arc, blocked := net.Obstacle(p.Marking, t); blocked {
		return &BlockedError{Step: p.firings, Name: info.Name, Cause: describeObstacle(net, p.Marking, kind, arc)}
	}
	if p.firings = addFirings(p.firings, 1, 1); !net.Fire(p.Marking, t) {
		return petri.ErrOverflow
	}
	if net.IsDummy(t) && p.dummyFired == nil {
		p.dummyFired, p.placeNeeded = map[petri.Transition]int64{}, make([]int64, len(net.Places))
	}
	if p.dummyFired != nil {
		for _, a := range info.Pre {
			p.placeNeeded[a.Place] = p.firings
		}
	}
	if net.IsDummy(t) {
		p.dummyFired[t] = p.firings
	} else if net.STG {
		p.Code[info.Signal] = levelAfter(info.Edge, p.Code[info.Signal])
	}
	return p.poll()
}

func (p *player) settled() bool {
	for dummy, fired := range p.dummyFired {
		if !slices.ContainsFunc(p.Net.Transitions[dummy].Post, func(a petri.Arc) bool { return p.placeNeeded[a.Place] > fired }) {
			return false
		}
	}
	return true
}

func levelAfter(edge petri.Edge, before petri.Level) petri.Level {
	switch {
	case before == petri.Unknown && edge == petri.Rise:
		return petri.High
	case before == petri.Unknown && edge == petri.Fall:
		return petri.Low
	}
	return before.Inverted()
}

func describeObstacle(net *petri.Net, m petri.Marking, kind petri.ArcKind, arc petri.Arc) string {
	place := printable(net.Places[arc.Place].Name)
	switch {
	case kind == petri.Inhibit:
		return fmt.Sprintf("place %s inhibits it", place)
	case kind == petri.Assign:
		return fmt.Sprintf("it would make place %s negative", place)
	case arc.Weight == 1:
		return fmt.Sprintf("place %s is empty", place)
	}
	return fmt.Sprintf("it needs %d tokens on place %s, which has %d", arc.Weight, place, m[arc.Place])
}
