package unroll

import (
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/structure"
	"github.com/reachsat/reachsat/frontends/trace"
)

// move is a sequence of transitions, summed up as one.
type move struct {
	body    trace.Trace
	touches []touch            // sorted by place
	assign  []petri.Assignment // only if the body is one transition
}

type touch = structure.Touch

// newMove sums up a body. If that has several transitions, their weights must be too small to add up to an overflow.
func newMove(net *petri.Net, body ...petri.Transition) *move {
	touches, _ := structure.Touches(net, body...)
	return &move{body, touches, net.Transitions[body[0]].Assign}
}

// changes reports whether the move has an effect on a Boolean place, and on another.
func (m *move) changes(boolean []bool) (booleans, numbers bool) {
	for _, t := range m.touches {
		if t.Effect != 0 {
			booleans, numbers = booleans || boolean[t.Place], numbers || !boolean[t.Place]
		}
	}
	return booleans, numbers
}
