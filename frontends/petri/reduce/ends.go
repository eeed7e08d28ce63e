package reduce

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
)

// opening is something that fires before every run. With supplies it is a pump, whose rounds depend on the run.
type opening struct {
	repetition
	supplies []supply
}

type supply struct {
	place  petri.Place
	gain   petri.Tokens // in each round
	wanted petri.Tokens // at the end, by the predicates
}

// ending is a transition that fires after every run for as long as it can, with its arcs when it was removed.
type ending struct {
	id petri.Transition
	transition
}

// open puts the prologue before some steps. It works backwards, since a pump may feed on earlier ones.
func (h *history) open(steps trace.Steps) trace.Steps {
	if len(h.prologue) == 0 {
		return steps
	}
	demand := map[petri.Place]flow{}
	for _, o := range h.prologue {
		for _, s := range o.supplies {
			demand[s.place] = flow{pre: s.wanted}
		}
	}
	// What a pump of the run loses must have been pumped.
	pumps := slices.ContainsFunc(steps, func(s trace.Step) bool { return s.Loop != nil && s.Loop.Pump })
	parts, supplied := []trace.Steps{steps}, len(demand) > 0
	for _, o := range slices.Backward(h.prologue) {
		if supplied {
			prepend(parts[len(parts)-1], demand, h.sourceArcs)
		}
		for _, s := range o.supplies {
			lack := min(demand[s.place].pre, tooMany) - h.places[s.place].initial
			o.times = max(o.times, (lack+s.gain-1)/s.gain)
		}
		if pumps && o.supplies != nil {
			parts = append(parts, trace.Steps{{Loop: &trace.Loop{Times: int64(max(o.times, 1)), Body: h.spell(nil, once(o.transition)), Pump: true}}})
		} else {
			parts = append(parts, h.spell(nil, o.repetition))
		}
	}
	slices.Reverse(parts)
	return slices.Concat(parts...)
}

// sourceArcs gives generators none, so what they supply is not counted on.
func (h *history) sourceArcs(t petri.Transition) (pre, post []petri.Arc) {
	if int(t) >= len(h.source.Transitions) {
		return nil, nil
	}
	return h.source.Transitions[t].Pre, h.source.Transitions[t].Post
}

// end puts the epilogue after some steps, undoing the latest rule first.
func (h *history) end(steps trace.Steps) trace.Steps {
	if len(h.epilogue) == 0 {
		return steps
	}
	run, err := trace.Play(context.Background(), h.source, nil, trace.Script{Steps: steps})
	if err != nil {
		return steps // and whoever replays them will say why
	}
	for _, e := range slices.Backward(h.epilogue) {
		if times := e.rounds(func(p petri.Place) petri.Tokens { return run.Marking[p] }); times > 0 {
			steps = h.spell(steps, repetition{e.id, times})
			h.shift(run.Marking, repetition{e.id, times})
		}
	}
	return steps
}

// shift adds the effect of some firings, which assign nothing, to a marking. Numbers may wrap on the way,
// but come out right unless the run itself overflows.
func (h *history) shift(m petri.Marking, what repetition) {
	if how := &h.recipes[what.transition]; how.size > 0 {
		for _, part := range how.parts {
			h.shift(m, repetition{part.transition, part.times * what.times})
		}
		return
	}
	info := &h.source.Transitions[what.transition]
	for _, a := range info.In {
		m[a.Place] -= what.times * a.Weight
	}
	for _, a := range info.Out {
		m[a.Place] += what.times * a.Weight
	}
}
