package unroll

import (
	"cmp"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
)

// move is a sequence of transitions, summed up as one.
type move struct {
	body    trace.Trace
	touches []touch            // sorted by place
	assign  []petri.Assignment // only if the body is one transition
}

// touch is what a move asks of a place, and does to it.
type touch struct {
	place  petri.Place
	need   petri.Tokens // it must hold at least this
	limit  petri.Tokens // and less than this, which may be Unlimited
	effect petri.Tokens
}

// newMove sums up a body. If that has several transitions, their weights must be too small to add up to an overflow.
func newMove(net *petri.Net, body ...petri.Transition) *move {
	var arcs []touch
	for _, t := range body {
		info := &net.Transitions[t]
		for _, a := range info.Inhibit {
			arcs = append(arcs, touch{a.Place, 0, a.Weight, 0})
		}
		for _, a := range info.Pre {
			arcs = append(arcs, touch{a.Place, a.Weight, petri.Unlimited, -a.Weight})
		}
		for _, a := range info.Post {
			arcs = append(arcs, touch{a.Place, 0, petri.Unlimited, a.Weight})
		}
	}
	slices.SortStableFunc(arcs, func(a, b touch) int { return cmp.Compare(a.place, b.place) })
	m := &move{body: body, touches: arcs[:0], assign: net.Transitions[body[0]].Assign}
	for _, next := range arcs {
		if n := len(m.touches); n > 0 && m.touches[n-1].place == next.place {
			m.touches[n-1].follow(next)
		} else {
			m.touches = append(m.touches, next)
		}
	}
	return m
}

func (t *touch) follow(next touch) {
	if next.need > 0 {
		t.need = max(t.need, next.need-t.effect)
	}
	if next.limit != petri.Unlimited {
		t.limit = min(t.limit, next.limit-t.effect)
	}
	t.effect += next.effect
}

// changes reports whether the move has an effect on a Boolean place, and on another.
func (m *move) changes(boolean []bool) (booleans, numbers bool) {
	for _, t := range m.touches {
		if t.effect != 0 {
			booleans, numbers = booleans || boolean[t.place], numbers || !boolean[t.place]
		}
	}
	return booleans, numbers
}
