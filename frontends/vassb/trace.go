package vassb

import "github.com/reachsat/reachsat/frontends/semilinear"

// Trace is a run in the system's own edges: a stem and, if the run is infinite, a loop that repeats for ever.
type Trace struct {
	Stem, Loop []Step
}

// Step is one edge or, if Block is not nil, those steps Times times over.
//
// Balloons with the same state and contents are of one kind, and nothing tells them apart. So a step names a balloon
// by what it holds, which means the same in every round of a repetition.
type Step struct {
	Edge  int               // a position in [System.Edges]
	Holds semilinear.Vector // what the balloon is inflated with, or holds before it is deflated or burst

	Block []Step
	Times int64 // at least 1
}

// Run is a trace that was replayed.
type Run struct {
	System     *System
	Stem, Loop []Event       // with one round of the loop
	End        Configuration // after the stem
	Again      Configuration // after one round of the loop, if there is one
	Target     int           // the position of a target that the stem reaches, or -1
	Fair       bool          // the loop was checked to be; only fair termination asks
}

// Event is a [Step] that was replayed.
type Event struct {
	Edge  int
	Holds semilinear.Vector

	// Balloon numbers the balloons from 1 as they are inflated. It is 0 within a block, and for a balloon
	// that a block made or changed: there the kind alone names it.
	Balloon int

	// Changed has the new values of the counters that changed, zeros included. Within a block it is nil.
	Changed []semilinear.Entry

	Block []Event
	Times int64
}

// Configuration is a moment of a run.
type Configuration struct {
	State    State
	Counters []int64
	Balloons []Balloons // in the order in which their kinds first came up
}

// Balloons are so many of one kind.
type Balloons struct {
	State BalloonState
	Holds semilinear.Vector
	Count int64
}
