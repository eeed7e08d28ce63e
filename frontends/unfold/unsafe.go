package unfold

import (
	"errors"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// ErrInhibitor is the error for a net that has an inhibitor arc.
var ErrInhibitor = errors.New("a prefix cannot model inhibitor arcs")

// ErrCounters is the error for a net that has assignments or an open start.
var ErrCounters = errors.New("a prefix cannot model transfers, resets or a set of initial markings")

// UnsafeError is the error for a net that is not safe.
type UnsafeError struct {
	Place    petri.Place        // holds two tokens or more after Trace
	Trace    []petri.Transition // from the initial marking
	Shortest bool               // no shorter trace leads to an unsafe marking

	// InitialCode has the levels that were worked out before the second token showed.
	InitialCode petri.Code

	net *petri.Net
}

func (e *UnsafeError) Error() string {
	return fmt.Sprintf("the net is not safe: place %s can hold more than one token", e.net.Places[e.Place].Name)
}

// clash is a way to put a second token on a place: produce some conditions, then fire some transitions.
type clash struct {
	size      int32
	foundFrom petri.Event
	after     []petri.Condition
	then      []petri.Transition
}

// before orders clashes in a way that does not depend on which thread found them. Nil comes last.
func (c *clash) before(other *clash) bool {
	return c != nil && (other == nil || c.size < other.size || c.size == other.size && c.foundFrom < other.foundFrom)
}

func (c *clash) asError(net *petri.Net, prefix *core) *UnsafeError {
	var causes []petri.Event
	seen := map[petri.Event]bool{petri.NoEvent: true}
	for needed := c.after; len(needed) > 0; needed = needed[1:] {
		if e := prefix.conditions[needed[0]].producer; !seen[e] {
			seen[e], causes = true, append(causes, e)
			needed = append(needed, prefix.events.preset(e)...)
		}
	}
	slices.Sort(causes)
	err := &UnsafeError{net: net}
	for _, e := range causes {
		err.Trace = append(err.Trace, prefix.events.rows[e].transition)
	}
	err.Trace = append(err.Trace, c.then...)
	m := net.InitialMarking()
	for _, t := range err.Trace {
		net.Fire(m, t)
	}
	err.Place = petri.Place(slices.IndexFunc(m, func(n petri.Tokens) bool { return n > 1 }))
	return err
}
