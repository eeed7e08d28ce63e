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
	p := &player{ctx: ctx, net: net}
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
	net     *petri.Net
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
		if place := &p.net.Places[i]; tokens < place.Initial || tokens-place.Initial > place.Extra {
			return &BlockedError{Step: -1, Cause: fmt.Sprintf("place %s cannot start with %d tokens", printable(place.Name), tokens)}
		} else if tokens > petri.MaxTokens {
			return petri.ErrOverflow
		}
	}
	if copy(p.Marking, m); p.net.OpenStart {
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
	net, info := p.net, &p.net.Transitions[t]
	if kind, arc, blocked := net.Obstacle(p.Marking, t); blocked {
		return &BlockedError{Step: p.firings, Name: info.Name, Cause: describe(net, p.Marking, kind, arc)}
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
		if !slices.ContainsFunc(p.net.Transitions[dummy].Post, func(a petri.Arc) bool { return p.placeNeeded[a.Place] > fired }) {
			return false
		}
	}
	return true
}

// shortLoop is how many rounds are quicker to fire than to skip.
const shortLoop = 8

// loop returns, with an error, how many rounds were complete and what fired of the next.
func (p *player) loop(l *Loop) (rounds int64, rest Steps, err error) {
	var places []petri.Place
	if l.Times > shortLoop {
		places = p.changedAlike(l.Body)
	}
	for stride := l.Times; rounds < l.Times && err == nil; err = p.poll() {
		if stride = min(stride, l.Times-rounds); places != nil && stride > shortLoop {
			if p.skip(l.Body, stride, places) {
				rounds += stride
			} else {
				stride /= 2
			}
		} else if rest, err = p.play(l.Body); err != nil {
			return rounds, rest, err
		} else {
			rounds++
		}
	}
	return rounds, nil, err
}

func isAdditive(net *petri.Net, t petri.Transition) bool {
	return !net.STG && len(net.Transitions[t].Assign) == 0
}

// fired returns how many steps [Play] fires one by one if none is blocked, or math.MaxInt64 if that is less.
func fired(net *petri.Net, steps Steps) (firings int64, additive bool) {
	additive = true
	for _, step := range steps {
		rounds, each, alike := int64(1), int64(1), false
		if step.Loop == nil {
			alike = isAdditive(net, step.Transition)
		} else if each, alike = fired(net, step.Loop.Body); alike && step.Loop.Times > shortLoop {
			rounds = 2 // the first and the last
		} else {
			rounds = step.Loop.Times
		}
		firings, additive = addFirings(firings, rounds, each), additive && alike
	}
	return firings, additive
}

// changedAlike returns the places that a body changes, or nil unless every round has the same effect.
func (p *player) changedAlike(body Steps) []petri.Place {
	places := []petri.Place{}
	for t := range body.Mentioned() {
		if !isAdditive(p.net, t) {
			return nil
		}
		info := &p.net.Transitions[t]
		for _, a := range slices.Concat(info.In, info.Out) {
			places = append(places, a.Place)
		}
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// skip fires the first and the last of some rounds. Each guard is an interval and each count is linear in the
// round, so those between fire too. If it fails, it leaves all as it was.
func (p *player) skip(body Steps, rounds int64, places []petri.Place) bool {
	before, firings := make([]petri.Tokens, len(places)), p.firings
	for i, place := range places {
		before[i] = p.Marking[place]
	}
	_, err := p.play(body)
	fired := err == nil
	for i := 0; i < len(places) && fired; i++ {
		count := &p.Marking[places[i]]
		*count, fired = petri.MulAdd(petri.Tokens(rounds-1), *count-before[i], before[i])
		fired = fired && *count >= 0
	}
	if fired {
		p.firings = addFirings(p.firings, rounds-2, p.firings-firings)
		if _, err = p.play(body); err == nil {
			return true
		}
	}
	for i, place := range places {
		p.Marking[place] = before[i]
	}
	p.firings = firings
	return false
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

func describe(net *petri.Net, m petri.Marking, kind petri.ArcKind, arc petri.Arc) string {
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
