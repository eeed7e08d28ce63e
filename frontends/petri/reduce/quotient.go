package reduce

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
)

// quotient is what lifting needs to know of merged places: which variant of a transition fires depends on where
// in their classes the tokens are.
type quotient struct {
	class    []petri.Place
	members  [][]petri.Place // by class
	initial  petri.Marking
	arcs     map[petri.Transition]*transition // of each variant, to merged places alone
	widest   map[petri.Transition]petri.Place // of the merged classes that a family takes from
	variants map[variantKey][]petri.Transition
}

// variantKey is a family, named by its first variant, and a place of its widest class.
type variantKey struct {
	family petri.Transition
	place  petri.Place
}

func (q *quotient) record(r *reducer, f family) {
	alone := func(a petri.Arc) bool { return len(q.members[q.class[a.Place]]) == 1 }
	name, width := f.variants[0], 1
	for _, a := range f.pre {
		if len(q.members[a.Place]) > width {
			q.widest[name], width = a.Place, len(q.members[a.Place])
		}
	}
	for _, id := range f.variants {
		t := &transition{pre: slices.DeleteFunc(slices.Clone(r.transitions[id].pre), alone), post: slices.DeleteFunc(slices.Clone(r.transitions[id].post), alone)}
		q.arcs[id] = t
		for _, a := range t.pre {
			if key := (variantKey{name, a.Place}); q.class[a.Place] == q.widest[name] {
				q.variants[key] = append(q.variants[key], id)
			}
		}
	}
}

// resolver follows the tokens on merged places. All other places are as in the run of the quotient.
type resolver struct {
	*quotient
	origins []petri.Transition
	marking petri.Marking
	stuck   bool // the steps do not replay on the quotient
}

func (r *resolver) tokens(p petri.Place) petri.Tokens { return r.marking[p] }

func (r *resolver) resolve(resolved, steps trace.Steps) trace.Steps {
	for _, step := range steps {
		if step.Loop != nil {
			resolved = append(resolved, r.loop(step.Loop)...)
			continue
		}
		t := r.choose(r.origins[step.Transition])
		for p, change := range r.arcs[t].effects {
			r.marking[p] += change
		}
		resolved = append(resolved, trace.Step{Transition: t})
	}
	return resolved
}

func (r *resolver) choose(family petri.Transition) petri.Transition {
	widest, choice := r.widest[family]
	if !choice {
		return family
	}
	for _, p := range r.members[widest] {
		if r.marking[p] == 0 {
			continue
		}
		for _, t := range r.variants[variantKey{family, p}] {
			if r.arcs[t].rounds(r.tokens) > 0 {
				return t
			}
		}
	}
	r.stuck = true
	return family
}

// stretch is some rounds of a loop, resolved.
type stretch struct {
	steps  trace.Steps
	rounds int64
	flows  map[petri.Place]flow
}

// loop resolves a round and repeats its choices while it can. Choices may also recur only after many rounds, so it
// tries the same with all since a checkpoint, which moves on ever less often (as in Brent's search for a cycle).
func (r *resolver) loop(l *trace.Loop) (resolved trace.Steps) {
	recent := stretch{flows: map[petri.Place]flow{}}
	for left, tries := l.Times, 1; left > 0 && !r.stuck; tries++ {
		round := stretch{r.resolve(nil, l.Body), 1, map[petri.Place]flow{}}
		prepend(round.steps, round.flows, func(t petri.Transition) (pre, post []petri.Arc) { return r.arcs[t].pre, r.arcs[t].post })
		left -= 1 + r.repeat(&round, left-1)
		recent.steps, recent.rounds = append(recent.steps, round.steps...), recent.rounds+round.rounds
		for p, f := range round.flows {
			recent.flows[p] = recent.flows[p].then(f)
		}
		if left -= r.repeat(&recent, left); tries&(tries-1) == 0 {
			resolved, recent = append(resolved, recent.steps...), stretch{flows: map[petri.Place]flow{}}
		}
	}
	return append(resolved, recent.steps...)
}

// repeat fires a stretch again as often as it can within so many rounds, and returns how many it has added.
func (r *resolver) repeat(s *stretch, rounds int64) int64 {
	again := petri.Tokens(rounds / s.rounds)
	for p, f := range s.flows {
		again = min(again, f.rounds(r.marking[p]))
	}
	if again == 0 {
		return 0
	}
	for p, f := range s.flows {
		r.marking[p], s.flows[p] = r.marking[p]+again*(f.post-f.pre), f.repeated(again+1)
	}
	added := int64(again) * s.rounds
	s.steps, s.rounds = trace.Steps{}.Repeat(int64(again)+1, s.steps...), s.rounds+added
	return added
}
