// Package vassb defines vector addition systems with states and balloons (Baumann, Majumdar, Thinniyam and
// Zetzsche), their file format, and their runs. It knows no engine, and opens no file.
package vassb

import (
	"fmt"

	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/source"
)

// State is a control state, as a position in [System.States].
type State int

// BalloonState is a position in [System.BalloonStates].
type BalloonState int

// System is a VASS with balloons. Names are words of letters, digits and underscores that start with no digit,
// and are unique within their list. The positions of counters, of either sort, are the axes of vectors.
type System struct {
	Counters, BalloonCounters []string
	States, BalloonStates     []string

	Start   State
	Initial semilinear.Vector // of the counters; there are no balloons
	Edges   []Edge
	Targets []Target // alternatives
}

// Action is what an edge does.
type Action uint8

// The actions.
const (
	Add     Action = iota // adds Change to the counters, which never go below 0
	Inflate               // makes a balloon in state After that holds any member of Contents
	Deflate               // takes a balloon from state Before to After, and moves all its tokens of Source to Into
	Burst                 // removes a balloon in state Before, and loses what it holds
)

// Edge is a step between control states. The fields that its action does not mention are zero.
type Edge struct {
	Name     string
	From, To State
	Action   Action

	Change        semilinear.Vector
	Contents      semilinear.Set // not empty
	Before, After BalloonState
	Source, Into  int // a balloon counter and a counter
}

// Target is reached in its control state, with no balloons, and with counters that satisfy its condition.
type Target struct {
	State State
	Where Condition
}

// Property is a question about a system.
type Property uint8

// The properties, and what violates each.
const (
	Reachability    Property = iota // a run to a target
	Termination                     // an infinite run
	FairTermination                 // one in which every token's counter is later decremented, and every balloon later deflated or burst
)

// String returns the name of the property.
func (p Property) String() string {
	return [...]string{"target", "termination", "fair-termination"}[p]
}

// PropertyNamed is the inverse of [Property.String].
func PropertyNamed(name string) (Property, error) {
	all := []Property{Reachability, Termination, FairTermination}
	for _, p := range all {
		if p.String() == name {
			return p, nil
		}
	}
	hint := source.Hint{Name: name, Known: source.Names(all, Property.String)}
	return 0, fmt.Errorf("a VASS with balloons has no property %q, only target, termination and fair-termination%s", source.Clip(name), hint)
}
