package reduce

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
)

// history is what translating and lifting need to know of a reduction.
type history struct {
	source    *petri.Net
	places    []place
	recipes   []recipe      // for each transition there ever was
	generated []petri.Place // by each transition that closing added; they follow those of the source
	prologue  []opening
	epilogue  []ending  // in reverse
	quotient  *quotient // if the last rule has merged places
}

// nowhere is what the end of the set-up phase generates.
const nowhere petri.Place = -1

// tooMany is what lifting supplies where a run needs more tokens than fit. Its replay then overflows, and is not blocked.
const tooMany = petri.MaxTokens + 1

// recipe says which two things a transition does in a row. It is zero for one that is not composed.
type recipe struct {
	parts [2]repetition
	size  int32 // how many more transitions than one it spells
}

type repetition struct {
	transition petri.Transition
	times      petri.Tokens
}

// Lift turns a script of the reduced net into one of the original. Loops stay loops.
func (r *Reduction) Lift(script trace.Script) trace.Script {
	if r.Net == r.source {
		return script
	}
	if r.later != nil {
		script = r.later.Lift(script)
	}
	steps, origin := script.Steps, func(t petri.Transition) petri.Transition { return r.origins[t] }
	if q := r.quotient; q != nil {
		steps = (&resolver{quotient: q, origins: r.origins, marking: slices.Clone(q.initial)}).resolve(nil, steps)
		origin = func(t petri.Transition) petri.Transition { return t }
	}
	lifted := trace.Script{Steps: r.end(r.open(r.expand(steps, origin)))}
	if r.source.OpenStart {
		lifted.Start = r.source.InitialMarking()
		for p := range lifted.Start {
			if script.Start != nil && r.places[p].fate == kept && r.places[p].extra > 0 {
				lifted.Start[p] = script.Start[r.numbers[p]]
			}
		}
		lifted.Steps = r.foldGenerators(lifted.Steps, 1, lifted.Start)
	}
	return lifted
}

func (h *history) expand(steps trace.Steps, origin func(petri.Transition) petri.Transition) trace.Steps {
	expanded := make(trace.Steps, 0, len(steps))
	for _, step := range steps {
		if l := step.Loop; l != nil {
			expanded = append(expanded, trace.Step{Loop: &trace.Loop{Times: l.Times, Body: h.expand(l.Body, origin), Pump: l.Pump}})
		} else {
			expanded = h.spell(expanded, once(origin(step.Transition)))
		}
	}
	return expanded
}

// spell appends the transitions that a repetition is composed of.
func (h *history) spell(steps trace.Steps, what repetition) trace.Steps {
	how := &h.recipes[what.transition]
	switch {
	case what.times != 1:
		return steps.Repeat(int64(what.times), h.spell(nil, once(what.transition))...)
	case how.size == 0:
		return append(steps, trace.Step{Transition: what.transition})
	}
	return h.spell(h.spell(steps, how.parts[0]), how.parts[1])
}

// foldGenerators moves what generators do, in steps that run so many times, into the start.
func (h *history) foldGenerators(steps trace.Steps, times petri.Tokens, start petri.Marking) trace.Steps {
	rest := make(trace.Steps, 0, len(steps))
	for _, step := range steps {
		generator := int(step.Transition) - len(h.source.Transitions)
		switch l := step.Loop; {
		case l != nil:
			if body := h.foldGenerators(l.Body, petri.Saturated(times, petri.Tokens(l.Times), 0), start); len(body) > 0 {
				rest = append(rest, trace.Step{Loop: &trace.Loop{Times: l.Times, Body: body, Pump: l.Pump}})
			}
		case generator < 0:
			rest = append(rest, step)
		case h.generated[generator] != nowhere:
			p := h.generated[generator]
			start[p] = min(petri.Saturated(1, times, start[p]), tooMany)
		}
	}
	return rest
}
