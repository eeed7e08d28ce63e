package vcd

import (
	"cmp"
	"slices"

	"github.com/reachsat/reachsat/internal/film"
)

// wave is a film with its variables.
type wave struct {
	*film.Film
	next int // frame

	tracks       []*variable
	actions      map[int]*variable
	loop, leap   *variable // nil where the film has no such thing
	thread, line *variable
}

func wavesOf(scene film.Scene) (waves []*wave) {
	for _, f := range scene.Films {
		waves = append(waves, &wave{Film: f, tracks: make([]*variable, len(f.Tracks)), actions: map[int]*variable{}})
	}
	return waves
}

func (w *wave) name() string { return identifier(cmp.Or(w.Title, "trace")) }

// declare puts signals and shared variables in the trace's own scope, and each other group in one below.
func (w *wave) declare(d *dump) {
	own := names{}
	group := func(g film.Group, scope names) {
		for i, track := range w.Tracks {
			if track.Group != g {
				continue
			}
			if g == film.Signals || g == film.States {
				w.tracks[i] = d.declare(scope, track.Name, wire, 1)
			} else {
				w.tracks[i] = d.declare(scope, track.Name, integer, 64)
			}
			w.tracks[i].unknown = track.Unknown
		}
	}
	group(film.Signals, own)
	group(film.Shared, own)
	for _, g := range []film.Group{film.Places, film.States, film.Counters, film.Balloons} {
		if slices.ContainsFunc(w.Tracks, func(t film.Track) bool { return t.Group == g }) {
			d.scope(own.distinct(string(g)), func() { group(g, names{}) })
		}
	}
	d.scope(own.distinct("steps"), func() { w.declareSteps(d) })
}

func (w *wave) declareSteps(d *dump) {
	scope := names{}
	if w.Loop > 0 {
		w.loop = d.declare(scope, "loop", wire, 1)
	}
	if slices.ContainsFunc(w.Frames, func(f film.Frame) bool { return f.Leap }) {
		w.leap = d.declare(scope, "leap", wire, 1)
	}
	if w.Frames[0].Move != nil {
		w.thread, w.line = d.declare(scope, "thread", integer, 64), d.declare(scope, "line", integer, 64)
	}
	for _, frame := range w.Frames {
		if frame.Action != film.NoAction && w.actions[frame.Action] == nil {
			w.actions[frame.Action] = d.declare(scope, frame.Label, event, 1)
		}
	}
}

// advance sets the variables by the next frame, if it is that of a time.
func (w *wave) advance(time int, set func(*variable, int64)) {
	frame := &w.Frames[w.next]
	if frame.Moment != time {
		return
	}
	for _, c := range frame.Changes {
		set(w.tracks[c.Track], c.Value)
	}
	if frame.Action != film.NoAction {
		set(w.actions[frame.Action], 1)
	}
	if w.loop != nil && w.next == w.Loop {
		set(w.loop, 1)
	}
	if frame.Leap {
		set(w.leap, 1)
	} else if w.leap != nil {
		set(w.leap, 0)
	}
	if frame.Move != nil {
		set(w.thread, int64(frame.Move.Thread))
		set(w.line, int64(frame.Move.Line))
	}
	w.next++
}
