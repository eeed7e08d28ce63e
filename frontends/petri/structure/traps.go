package structure

import (
	"iter"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// Traps finds sets of places that never lose their last token, since each live transition that takes from one
// also puts into it. A question costs what the arcs of its places do.
type Traps struct {
	net      *petri.Net
	live     []bool // by transition
	assigned []bool // by place
	work     pace.Work

	// Clear between questions.
	standing []standing // by place
	outputs  []int32    // by transition: those that are inside, or were not yet seen to be dropped
}

// standing is how far a place has got in a question.
type standing uint8

const (
	outside standing = iota
	inside           // of the greatest trap
	used             // by a small one
	taken            // into the one that is growing
)

// NewTraps prepares for questions about a net in which only some transitions may fire.
func NewTraps(net *petri.Net, live []petri.Transition) *Traps {
	x := &Traps{
		net: net, live: make([]bool, len(net.Transitions)), assigned: make([]bool, len(net.Places)),
		standing: make([]standing, len(net.Places)), outputs: make([]int32, len(net.Transitions)),
		work: pace.Work(len(net.Transitions) + 4*len(live)),
	}
	for _, t := range live {
		x.live[t] = true
		for _, a := range net.Transitions[t].Assign {
			x.assigned[a.Place] = true
		}
	}
	return x
}

// Work returns the work since the last call.
func (x *Traps) Work() pace.Work {
	work := x.work
	x.work = 0
	return work
}

// Within yields, for small traps among some distinct places that start with a token, that they keep one.
// Each place that starts with a token and is in any trap among them is in one of those.
func (x *Traps) Within(places []petri.Place) iter.Seq[petri.Inequality] {
	return func(yield func(petri.Inequality) bool) {
		starts := func(p petri.Place) bool { return x.net.Places[p].Initial > 0 }
		if x.work += pace.Work(2 * len(places)); !slices.ContainsFunc(places, starts) {
			return
		}
		x.shrink(places)
		defer x.forget(places)
		for _, p := range places {
			if x.standing[p] == inside && starts(p) && !yield(petri.Inequality{Sum: x.grow(p), Bound: 1}) {
				return
			}
		}
	}
}

// shrink finds the greatest trap among some places.
func (x *Traps) shrink(places []petri.Place) {
	for _, p := range places {
		x.standing[p] = inside
		for _, t := range x.net.Places[p].Producers {
			x.outputs[t]++
		}
		x.work += pace.Work(10 + 12*len(x.net.Places[p].Producers) + 2*len(x.net.Places[p].Consumers))
	}
	var dropped []petri.Place
	drop := func(p petri.Place) {
		if x.standing[p] == inside {
			x.standing[p], dropped = outside, append(dropped, p)
		}
	}
	drains := func(t petri.Transition) bool { return x.outputs[t] == 0 && x.live[t] }
	for _, p := range places {
		if x.assigned[p] || slices.ContainsFunc(x.net.Places[p].Consumers, drains) {
			drop(p)
		}
	}
	for ; len(dropped) > 0; dropped = dropped[1:] {
		for _, t := range x.net.Places[dropped[0]].Producers {
			if x.outputs[t]--; drains(t) {
				for _, a := range x.net.Transitions[t].Pre {
					drop(a.Place)
				}
			}
		}
	}
}

// grow follows a token through the greatest trap.
func (x *Traps) grow(start petri.Place) petri.Sum {
	trap := petri.Sum{{Place: start, Weight: 1}}
	x.standing[start] = taken
	for i := 0; i < len(trap); i++ {
		for _, t := range x.net.Places[trap[i].Place].Consumers {
			post := x.net.Transitions[t].Post
			if x.work += pace.Work(12 + 2*len(post)); x.live[t] && x.first(post, taken) < 0 {
				p := post[x.first(post, inside)].Place
				trap, x.standing[p] = append(trap, petri.Arc{Place: p, Weight: 1}), taken
			}
		}
	}
	for _, a := range trap {
		x.standing[a.Place] = used
	}
	trap, _ = trap.Normal()
	return trap
}

func (x *Traps) first(arcs []petri.Arc, least standing) int {
	return slices.IndexFunc(arcs, func(a petri.Arc) bool { return x.standing[a.Place] >= least })
}

func (x *Traps) forget(places []petri.Place) {
	for _, p := range places {
		if x.standing[p] != outside {
			x.standing[p] = outside
			for _, t := range x.net.Places[p].Producers {
				x.outputs[t] = 0
			}
		}
	}
}
