package lasso

import (
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
)

// Reduction is a net in which Target is reachable exactly if a problem has a fair infinite run.
//
// It runs the stem on two copies of the places, and then the loop on one of them, while further places count what
// the loop does. Target says that this copy covers the other, and that each duty was served or never due.
type Reduction struct {
	Net    *petri.Net
	Target *predicate.Predicate // plain

	stem petri.Transition   // so many transitions are those of the problem; the next one starts the loop
	loop []petri.Transition // what those after it stand for
}

// Reduce turns a problem into one of reachability. It keeps the runs in which only some transitions,
// each listed once, fire infinitely often.
func Reduce(p Problem, recurring []petri.Transition) (*Reduction, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	d := &doubling{Problem: p, builder: petri.NewBuilder(p.Net.Name), looping: map[petri.Transition]petri.Transition{}}
	d.addPlaces(recurring)
	d.addTransitions(recurring)
	served := d.countServices()
	net, err := d.builder.Build()
	if err != nil {
		return nil, err
	}
	b := predicate.NewBuilder(net)
	target := b.Predicate(d.target(b, served), 1)
	return &Reduction{Net: net, Target: target, stem: petri.Transition(len(p.Net.Transitions)), loop: recurring}, b.Err()
}

// Lift returns the lasso that a run to Target stands for.
func (r *Reduction) Lift(steps trace.Steps) Lasso {
	stem := project(steps, func(t petri.Transition) (petri.Transition, bool) { return t, t < r.stem })
	loop := project(steps, func(t petri.Transition) (petri.Transition, bool) {
		if t <= r.stem {
			return t, false
		}
		return r.loop[t-r.stem-1], true
	})
	return Lasso{Stem: trace.Script{Steps: stem}, Loop: loop}
}

func project(steps trace.Steps, image func(petri.Transition) (petri.Transition, bool)) (kept trace.Steps) {
	for _, step := range steps {
		if step.Loop != nil {
			if body := project(step.Loop.Body, image); len(body) > 0 {
				kept = kept.Repeat(step.Loop.Times, body...)
			}
		} else if t, ok := image(step.Transition); ok {
			kept = append(kept, trace.Step{Transition: t})
		}
	}
	return kept
}

// doubling builds the net of a reduction. The places of the problem keep their numbers.
type doubling struct {
	Problem
	builder *petri.Builder

	inStem, inLoop, steps petri.Place
	saved                 map[petri.Place]petri.Place // the second copy, of those that the loop may lower
	given                 map[petri.Place]petri.Place // counts the gifts of the loop, to those that a duty names
	looping               map[petri.Transition]petri.Transition
}

func (d *doubling) addPlaces(recurring []petri.Transition) {
	places := d.Net.Places
	lowered, raised, named := make([]bool, len(places)), make([]bool, len(places)), make([]bool, len(places))
	for _, t := range recurring {
		for _, a := range d.Net.Transitions[t].In {
			lowered[a.Place] = lowered[a.Place] || d.Net.Effect(t, a.Place) < 0
		}
		for _, a := range d.Net.Transitions[t].Out {
			raised[a.Place] = true
		}
	}
	for _, duty := range d.Duties {
		fill(named, duty.Pending, true)
		fill(named, duty.Ready, true)
	}
	for p := range places {
		d.builder.Place("now_"+places[p].Name, places[p].Initial)
	}
	d.inStem, d.inLoop, d.steps = d.builder.Place("in_stem", 1), d.builder.Place("in_loop", 0), d.builder.Place("loop_steps", 0)
	d.saved, d.given = map[petri.Place]petri.Place{}, map[petri.Place]petri.Place{}
	for p := range places {
		if lowered[p] {
			d.saved[petri.Place(p)] = d.builder.Place("saved_"+places[p].Name, places[p].Initial)
		}
		if lowered[p] && raised[p] && named[p] {
			d.given[petri.Place(p)] = d.builder.Place("given_"+places[p].Name, 0)
		}
	}
}

func (d *doubling) addTransitions(recurring []petri.Transition) {
	b := d.builder
	add := func(prefix string, info *petri.TransitionInfo, phase petri.Place, alsoIn, alsoOut map[petri.Place]petri.Place) petri.Transition {
		t := b.Transition(prefix + info.Name)
		b.Arc(petri.Read, t, phase, 1)
		for kind, arcs := range [...][]petri.Arc{petri.In: info.In, petri.Out: info.Out, petri.Read: info.Read} {
			also := [...]map[petri.Place]petri.Place{petri.In: alsoIn, petri.Out: alsoOut, petri.Read: alsoIn}[kind]
			for _, a := range arcs {
				b.Arc(petri.ArcKind(kind), t, a.Place, a.Weight)
				if twin, ok := also[a.Place]; ok {
					b.Arc(petri.ArcKind(kind), t, twin, a.Weight)
				}
			}
		}
		return t
	}
	for t := range d.Net.Transitions {
		add("stem_", &d.Net.Transitions[t], d.inStem, d.saved, d.saved)
	}
	start := b.Transition("start_loop")
	b.Arc(petri.In, start, d.inStem, 1)
	b.Arc(petri.Out, start, d.inLoop, 1)
	for _, t := range recurring {
		d.looping[t] = add("loop_", &d.Net.Transitions[t], d.inLoop, nil, d.given)
		b.Arc(petri.Out, d.looping[t], d.steps, 1)
	}
}

// countServices gives each duty a place that counts how often the loop serves it, if it can.
func (d *doubling) countServices() [][]petri.Place {
	served := make([][]petri.Place, len(d.Duties))
	for i, duty := range d.Duties {
		for _, t := range duty.ServedBy {
			if t, ok := d.looping[t]; ok {
				if served[i] == nil {
					served[i] = []petri.Place{d.builder.Place(fmt.Sprint("served_", i), 0)}
				}
				d.builder.Arc(petri.Out, t, served[i][0], 1)
			}
		}
	}
	return served
}

func (d *doubling) target(b *predicate.Builder, served [][]petri.Place) logic.Term {
	end := predicate.In(0)
	// With the marking covered, a place was marked at some time in the loop if it is now, or was given a token.
	ever := func(places []petri.Place) logic.Term {
		var sum petri.Sum
		for _, p := range slices.Compact(slices.Sorted(slices.Values(places))) {
			sum = append(sum, petri.Arc{Place: p, Weight: 1})
			if given, ok := d.given[p]; ok {
				sum = append(sum, petri.Arc{Place: given, Weight: 1})
			}
		}
		return b.AtLeast(end, sum, 1)
	}
	terms := []logic.Term{b.Marked(end, d.steps, 1)}
	for p := range petri.Place(len(d.Net.Places)) {
		if saved, ok := d.saved[p]; ok {
			terms = append(terms, b.AtLeast(end, petri.Sum{{Place: p, Weight: 1}, {Place: saved, Weight: -1}}, 0))
		}
	}
	for i, duty := range d.Duties {
		due := ever(duty.Pending)
		if duty.Ready != nil {
			due = b.Graph.And(due, ever(duty.Ready))
		}
		terms = append(terms, b.Graph.Implies(due, ever(served[i])))
	}
	return b.Graph.And(terms...)
}
