package film

import (
	"context"

	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/internal/render"
)

func ofBalloons(ctx context.Context, s *vassb.System, run *vassb.Run, detail Detail) ([]*Film, error) {
	shots, loop := editor[vassb.Step]{
		Detail: detail,
		open:   func(s vassb.Step) ([]vassb.Step, int64) { return s.Block, s.Times },
		repeat: func(body []vassb.Step, times int64) vassb.Step { return vassb.Step{Block: body, Times: times} },
	}.abridgeLasso(vassb.Steps(run.Stem), vassb.Steps(run.Loop))
	c, stepper := balloonCamera{camera: newCamera(), system: s, tracks: map[Track]int{}}, vassb.NewStepper(ctx, s)
	for i, name := range s.Counters {
		c.track(Track{Group: Counters, Name: name, Index: i})
	}
	c.observe(stepper.Configuration())
	for _, shot := range shots {
		if err := stepper.Advance(shot.steps); err != nil {
			return nil, err
		}
		if frame, step := c.next(shot.cut), shot.steps[0]; !shot.leap {
			frame.Action, frame.Label = step.Edge, s.Edges[step.Edge].Name
			frame.Effect = render.BalloonEvent(s, vassb.Event{Edge: step.Edge, Holds: step.Holds})
		}
		c.observe(stepper.Configuration())
	}
	c.Loop = loop
	return []*Film{&c.Film}, nil
}

// balloonCamera adds the tracks of control states and of kinds of balloon as they come up.
type balloonCamera struct {
	*camera
	system  *vassb.System
	tracks  map[Track]int
	present []int // those of them that are not 0
}

func (c *balloonCamera) observe(now vassb.Configuration) {
	for i, count := range now.Counters {
		c.set(i, count)
	}
	before, still := c.present, map[int]bool{}
	c.present = nil
	set := func(t Track, value int64) {
		track, known := c.tracks[t]
		if !known {
			track = c.track(t)
			c.tracks[t] = track
		}
		c.set(track, value)
		c.present, still[track] = append(c.present, track), true
	}
	set(Track{Group: States, Name: c.system.States[now.State], Index: int(now.State)}, 1)
	for _, kind := range now.Balloons {
		name := c.system.BalloonStates[kind.State] + " " + vassb.Spell(kind.Holds, c.system.BalloonCounters)
		set(Track{Group: Balloons, Name: name, Index: int(kind.State)}, kind.Count)
	}
	for _, track := range before {
		if !still[track] {
			c.set(track, 0)
		}
	}
}
