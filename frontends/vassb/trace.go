package vassb

import "github.com/reachsat/reachsat/frontends/semilinear"

// Trace is a run in the system's own edges: a stem and, if the run is infinite, a loop that repeats for ever.
type Trace struct {
	Stem, Loop []Step
}

// Step is one edge or, if Block is not nil, those steps Times times over.
//
// Balloons with the same state and contents are of one kind, and nothing tells them apart. So a step names a balloon
// by what it holds, which means the same in every round of a repetition, and takes the one longest of that kind.
type Step struct {
	Edge  int               // a position in [System.Edges]
	Holds semilinear.Vector // what the balloon is inflated with, or holds before it is deflated or burst

	Block []Step
	Times int64
}
