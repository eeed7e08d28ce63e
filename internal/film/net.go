package film

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/compose"
	"github.com/reachsat/reachsat/frontends/trace"
)

// changesPerFrame is what Detail.Frames reckons with. A run whose steps have more arcs gets fewer frames.
const changesPerFrame = 32

func ofNets(ctx context.Context, w check.Witness, detail Detail) ([]*Film, error) {
	runs := w.Runs
	if w.Environment != nil {
		runs = []*trace.Run{w.Runs[0], w.Environment}
	}
	films := make([]*Film, len(runs))
	for i, run := range runs {
		var err error
		if films[i], err = ofNet(ctx, run, detail); err != nil {
			return nil, err
		} else if len(runs) > 1 {
			films[i].Title = fmt.Sprint("trace ", i+1)
		}
	}
	if w.Environment != nil {
		films[0].Title, films[1].Title = "model", "environment"
		keepInStep(films[0], films[1])
	}
	return films, nil
}

// keepInStep gives the edges of a signal that two STGs share the same moment. Each waits while the other moves alone.
func keepInStep(a, b *Film) {
	alone := func(f *Film, frames []Frame, other *Film) bool {
		if len(frames) == 0 || frames[0].Leap {
			return false
		}
		_, shared := compose.Partner(f.Net, other.Net, f.Net.Transitions[frames[0].Action].Signal, petri.SignalKind.OnInterface)
		return !shared
	}
	left, right := a.Frames[1:], b.Frames[1:]
	for moment := 1; len(left)+len(right) > 0; moment++ {
		leftAlone, rightAlone := alone(a, left, b), alone(b, right, a)
		if len(left) > 0 && (leftAlone || !rightAlone) {
			left[0].Moment, left = moment, left[1:]
		}
		if len(right) > 0 && !leftAlone {
			right[0].Moment, right = moment, right[1:]
		}
	}
}

// netCamera follows a replay.
type netCamera struct {
	*camera
	now     *trace.Run
	places  map[petri.Place]int // their tracks
	signals map[petri.Signal]int
	enabled []int
}

func ofNet(ctx context.Context, run *trace.Run, detail Detail) (*Film, error) {
	now, err := trace.Play(ctx, run.Net, initialCode(run), trace.Script{Start: run.Start})
	if err != nil {
		return nil, err
	}
	shots, stepper := shotsOf(run, detail), trace.NewStepper(ctx, now)
	c := netCamera{camera: newCamera(), now: now, places: map[petri.Place]int{}, signals: map[petri.Signal]int{}}
	c.chooseTracks(run, shots, detail)
	c.observe(petri.NoTransition)
	for _, s := range shots {
		if err := cmp.Or(context.Cause(ctx), stepper.Advance(s.steps)); err != nil {
			return nil, err
		}
		frame, t := c.next(s.cut), petri.NoTransition
		if !s.leap {
			t = s.steps[0].Transition
			frame.Action, frame.Label = int(t), run.Net.Transitions[t].Name
		}
		c.observe(t)
	}
	c.Net, c.Hidden = run.Net, len(run.Net.Places)-len(c.places)
	return &c.Film, nil
}

func shotsOf(run *trace.Run, detail Detail) []shot[trace.Step] {
	const fewestFrames = 4
	e := editor[trace.Step]{
		Detail: detail,
		open: func(s trace.Step) ([]trace.Step, int64) {
			if s.Loop == nil {
				return nil, 0
			}
			return s.Loop.Body, s.Loop.Times
		},
		repeat: func(body []trace.Step, times int64) trace.Step {
			return trace.Step{Loop: &trace.Loop{Times: times, Body: body}}
		},
	}
	shots, arcs := e.abridge(run.Steps), 0
	for t := range shown(shots) {
		arcs += len(run.Net.Transitions[t].In) + len(run.Net.Transitions[t].Out) + len(run.Net.Transitions[t].Assign)
	}
	if most := changesPerFrame * detail.Frames; arcs > most {
		e.Frames = max(fewestFrames, len(shots)*most/arcs)
		return e.abridge(run.Steps)
	}
	return shots
}

// shown yields the transition of each shot that is no leap.
func shown(shots []shot[trace.Step]) iter.Seq[petri.Transition] {
	return func(yield func(petri.Transition) bool) {
		for _, s := range shots {
			if !s.leap && !yield(s.steps[0].Transition) {
				return
			}
		}
	}
}

// initialCode works back from the levels at the end, since every edge inverts its signal.
func initialCode(run *trace.Run) petri.Code {
	code := slices.Clone(run.Code)
	var undo func(trace.Steps)
	undo = func(steps trace.Steps) {
		for _, step := range steps {
			if step.Loop == nil {
				s := run.Net.Transitions[step.Transition].Signal
				code[s] = code[s].Inverted()
			} else if step.Loop.Times%2 == 1 {
				undo(step.Loop.Body)
			}
		}
	}
	if run.Net.STG {
		undo(run.Steps)
	}
	return code
}

func touched(t *petri.TransitionInfo) []petri.Arc {
	arcs := slices.Concat(t.Pre, t.Post, t.Inhibit)
	for _, a := range t.Assign {
		arcs = append(append(arcs, a.Sum...), petri.Arc{Place: a.Place})
	}
	return arcs
}

// chooseTracks follows what the frames touch, and the first of the rest. Of a large net, those are places that end with tokens.
func (c *netCamera) chooseTracks(run *trace.Run, shots []shot[trace.Step], detail Detail) {
	net, places, signals := run.Net, map[petri.Place]bool{}, map[petri.Signal]bool{}
	for _, t := range slices.Compact(slices.Sorted(shown(shots))) {
		signals[net.Transitions[t].Signal] = true
		for _, a := range touched(&net.Transitions[t]) {
			places[a.Place] = true
		}
	}
	for s, info := range net.Signals {
		if signal := petri.Signal(s); info.Kind != petri.Dummy && (signals[signal] || s < detail.Places) {
			c.signals[signal] = c.track(Track{Group: Signals, Name: info.Name, Index: s, Kind: info.Kind.String(), Unknown: run.Code[s] == petri.Unknown})
		}
	}
	spare := detail.Places
	for p, info := range net.Places {
		if place := petri.Place(p); places[place] || spare > 0 && (run.Marking[p] > 0 || len(net.Places) <= detail.Places) {
			if c.places[place] = c.track(Track{Group: Places, Name: info.Name, Index: p}); !places[place] {
				spare--
			}
		}
	}
	if detail.Enabling && len(net.Transitions) <= detail.Places {
		for t, info := range net.Transitions {
			c.enabled = append(c.enabled, c.track(Track{Group: Enabled, Name: info.Name, Index: t}))
		}
	}
}

// observe sets the tracks that a transition may have changed, or all if there is none.
func (c *netCamera) observe(t petri.Transition) {
	now := c.now
	if t == petri.NoTransition {
		for i, track := range c.Tracks {
			switch track.Group {
			case Signals:
				c.set(i, bit(now.Code[track.Index] == petri.High))
			case Places:
				c.set(i, int64(now.Marking[track.Index]))
			}
		}
	} else {
		info := &now.Net.Transitions[t]
		if track, followed := c.signals[info.Signal]; followed {
			c.set(track, bit(now.Code[info.Signal] == petri.High))
		}
		for _, a := range touched(info) {
			c.set(c.places[a.Place], int64(now.Marking[a.Place]))
		}
	}
	for other, track := range c.enabled {
		c.set(track, bit(now.Net.Enabled(now.Marking, petri.Transition(other))))
	}
}
