// Package film turns witnesses into frames that a player or a waveform viewer can show without knowing how a model behaves.
// Every state comes from the model's own replay. It reads results, and writes nothing.
package film

import (
	"context"
	"fmt"
	"math/big"

	"github.com/dustin/go-humanize"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
)

// Film is a run, abridged if it is long.
type Film struct {
	Title  string  `json:"title,omitempty"` // among the films of a scene
	Tracks []Track `json:"tracks"`
	Frames []Frame `json:"frames"`           // the first is the start
	Loop   int     `json:"loop,omitempty"`   // the first of the frames that repeat for ever, if any do
	Hidden int     `json:"hidden,omitempty"` // places without a track

	Net *petri.Net `json:"-"` // if it is the run of one
}

// Group says what a track measures.
type Group string

// The groups. The values of the first three are 0 and 1.
const (
	Signals  Group = "signals"
	Enabled  Group = "enabled"
	States   Group = "states"
	Places   Group = "places"
	Counters Group = "counters"
	Balloons Group = "balloons"
	Shared   Group = "shared"
)

// Track is a number that changes along a run. It is 0 until a frame changes it.
type Track struct {
	Group   Group  `json:"group"`
	Name    string `json:"name"`
	Index   int    `json:"index"`             // of the place, transition or state in its model
	Kind    string `json:"kind,omitempty"`    // of a signal
	Unknown bool   `json:"unknown,omitempty"` // the level of this signal is, all along
}

// Frame is a step, or a leap over many, and the state after it.
type Frame struct {
	Steps   string   `json:"steps"`  // from the start to here, in decimal; 64 bits are too few
	Moment  int      `json:"moment"` // its position in the scene, where a film may wait for another
	Label   string   `json:"label"`
	Action  int      `json:"action"` // the transition or the edge, or NoAction
	Leap    bool     `json:"leap,omitempty"`
	Round   string   `json:"round,omitempty"` // of the innermost repetition that is abridged
	Effect  string   `json:"effect,omitempty"`
	Changes []Change `json:"changes,omitempty"`
	Move    *Move    `json:"move,omitempty"` // of a program
}

// NoAction is that of the start, of a leap and of a program's step.
const NoAction = -1

// Change gives a track a new value.
type Change struct {
	Track int
	Value int64
}

// MarshalJSON writes the value as a string, since JavaScript's numbers end at 2^53.
func (c Change) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, `[%d,"%d"]`, c.Track, c.Value), nil
}

// Detail bounds what is filmed.
type Detail struct {
	Witnesses int  // of each result
	Frames    int  // of each film
	Total     int  // frames of all films, though each gets a few
	Unrolled  int  // a repetition of at most so many steps is shown in full
	Places    int  // that a film follows besides those that its frames touch
	Enabling  bool // nets with no more transitions than Places have a track for each
}

// Scene is the films of a witness.
type Scene struct {
	Films []*Film
	Err   error // why there are none
}

// Scenes films the first witnesses of each result.
func Scenes(ctx context.Context, model *load.Model, results []check.Result, detail Detail) [][]Scene {
	const fewestFrames = 40
	films := 1
	for _, r := range results {
		for _, w := range r.Witnesses[:min(len(r.Witnesses), detail.Witnesses)] {
			films += max(1, len(w.Runs))
		}
	}
	detail.Frames = min(detail.Frames, max(fewestFrames, detail.Total/films))
	scenes := make([][]Scene, len(results))
	for i, r := range results {
		for _, w := range r.Witnesses[:min(len(r.Witnesses), detail.Witnesses)] {
			var s Scene
			switch {
			case w.Program != nil:
				s.Films, s.Err = ofProgram(ctx, w.Program, detail)
			case w.Balloons != nil:
				s.Films, s.Err = ofBalloons(ctx, model.Balloons, w.Balloons, detail)
			default:
				s.Films, s.Err = ofNets(ctx, w, detail)
			}
			scenes[i] = append(scenes[i], s)
		}
	}
	return scenes
}

// camera adds frames to a film.
type camera struct {
	Film
	values []int64 // by track
	steps  big.Int
}

func newCamera() *camera {
	return &camera{Film: Film{Tracks: []Track{}, Frames: []Frame{{Steps: "0", Label: "start", Action: NoAction}}}}
}

func (c *camera) track(t Track) int {
	c.Tracks, c.values = append(c.Tracks, t), append(c.values, 0)
	return len(c.Tracks) - 1
}

// next starts the frame of a shot. The caller describes a single step, and sets the tracks.
func (c *camera) next(s cut) *Frame {
	frame := Frame{Steps: c.steps.Add(&c.steps, s.length).String(), Moment: len(c.Frames), Action: NoAction, Leap: s.leap, Round: s.round}
	if s.leap {
		frame.Label = humanize.BigComma(new(big.Int).Set(s.length)) + " steps"
	}
	c.Frames = append(c.Frames, frame)
	return c.last()
}

func (c *camera) last() *Frame { return &c.Frames[len(c.Frames)-1] }

func (c *camera) set(track int, value int64) {
	if c.values[track] != value {
		c.values[track], c.last().Changes = value, append(c.last().Changes, Change{track, value})
	}
}

func bit(set bool) int64 {
	if set {
		return 1
	}
	return 0
}
