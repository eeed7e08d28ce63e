package lasso_test

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/lasso"
)

// randomProblem draws a net with up to so many places besides those of the control.
func randomProblem(seed uint64, size int) lasso.Problem {
	r := rand.New(rand.NewPCG(seed, 0))
	b := petri.NewBuilder("random")
	var problem lasso.Problem
	var places []petri.Place
	for i := range 1 + r.IntN(size) {
		places = append(places, b.Place(fmt.Sprint("p", i), petri.Tokens(r.IntN(2)*(1+r.IntN(4)/3))))
	}
	for i := range r.IntN(size) {
		problem.Control = append(problem.Control, b.Place(fmt.Sprint("q", i), petri.Tokens(1-min(i, 1))))
	}
	pick := func(among []petri.Place) petri.Place { return among[r.IntN(len(among))] }
	for i := range 1 + r.IntN(4*size) {
		t := b.Transition(fmt.Sprint("t", i))
		if problem.Control != nil && r.IntN(8) > 0 {
			b.Arc(petri.In, t, pick(problem.Control), 1)
			b.Arc(petri.Out, t, pick(problem.Control), 1)
		}
		for kind, odds := range [...][]int{petri.In: {0, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2}, petri.Out: {0, 1, 1, 1, 2, 2}, petri.Read: {0, 0, 0, 0, 1}} {
			for range odds[r.IntN(len(odds))] {
				b.Arc(petri.ArcKind(kind), t, pick(places), petri.Tokens(1+r.IntN(8)/7))
			}
		}
	}
	problem.Net, _ = b.Build()
	for range r.IntN(2 * size) {
		duty := lasso.Duty{Pending: []petri.Place{pick(places)}}
		if r.IntN(6) == 0 {
			duty.Pending = append(duty.Pending, pick(slices.Concat(places, problem.Control)))
		}
		if r.IntN(3) > 0 && problem.Control != nil {
			duty.Ready = slices.DeleteFunc(slices.Clone(problem.Control), func(petri.Place) bool { return r.IntN(2) == 0 })
		}
		pending := func(a petri.Arc) bool { return slices.Contains(duty.Pending, a.Place) }
		for t, info := range problem.Net.Transitions {
			ends := slices.ContainsFunc(info.Pre, pending) && !slices.ContainsFunc(info.Post, pending)
			if ends && (duty.Ready != nil || r.IntN(3) > 0) || r.IntN(4*size) == 0 {
				duty.ServedBy = append(duty.ServedBy, petri.Transition(t))
			}
		}
		problem.Duties = append(problem.Duties, duty)
	}
	return problem
}

type arrow struct {
	from, to int
	by       petri.Transition
}

func due(d lasso.Duty, m petri.Marking) bool {
	marked := func(p petri.Place) bool { return m[p] > 0 }
	return slices.ContainsFunc(d.Pending, marked) && (d.Ready == nil || slices.ContainsFunc(d.Ready, marked))
}

// bruteForce looks for a fair run among the first markings, by the definition. Finding none is exact if those were all.
func bruteForce(p lasso.Problem) (found, exact bool) {
	const limit = 120
	markings, exact := []petri.Marking{p.Net.InitialMarking()}, true
	var arrows []arrow
	for i := 0; i < len(markings); i++ {
		for t := range petri.Transition(len(p.Net.Transitions)) {
			if !p.Net.Enabled(markings[i], t) {
				continue
			}
			next := slices.Clone(markings[i])
			p.Net.Fire(next, t)
			if j := slices.IndexFunc(markings, func(m petri.Marking) bool { return slices.Equal(m, next) }); j >= 0 {
				arrows = append(arrows, arrow{i, j, t})
			} else if len(markings) < limit {
				arrows, markings = append(arrows, arrow{i, len(markings), t}), append(markings, next)
			} else {
				exact = false
			}
		}
	}
	budget := 2000
	return fairCycle(p, markings, arrows) || !exact && slices.ContainsFunc(markings, func(m petri.Marking) bool { return grows(p, m, m, nil, &budget) }), exact
}

func reachedFrom(start int, arrows []arrow, backwards bool) map[int]bool {
	reached := map[int]bool{start: true}
	for before := 0; before < len(reached); {
		before = len(reached)
		for _, a := range arrows {
			if backwards && reached[a.to] || !backwards && reached[a.from] {
				reached[a.from], reached[a.to] = true, true
			}
		}
	}
	return reached
}

func fairCycle(p lasso.Problem, markings []petri.Marking, arrows []arrow) bool {
	for len(arrows) > 0 {
		after, before := reachedFrom(arrows[0].from, arrows, false), reachedFrom(arrows[0].from, arrows, true)
		inside := func(i int) bool { return after[i] && before[i] }
		component := slices.DeleteFunc(slices.Clone(arrows), func(a arrow) bool { return !inside(a.from) || !inside(a.to) })
		fair := slices.Clone(component)
		for _, d := range p.Duties {
			if !slices.ContainsFunc(component, func(a arrow) bool { return slices.Contains(d.ServedBy, a.by) }) {
				fair = slices.DeleteFunc(fair, func(a arrow) bool { return due(d, markings[a.from]) })
			}
		}
		if len(fair) > 0 && (len(fair) == len(component) || fairCycle(p, markings, fair)) {
			return true
		}
		arrows = slices.DeleteFunc(arrows, func(a arrow) bool { return inside(a.from) || inside(a.to) })
	}
	return false
}

// grows reports whether a few more steps make a fair loop that lowers no place.
func grows(p lasso.Problem, start, now petri.Marking, loop []petri.Transition, budget *int) bool {
	if len(loop) > 0 && repeatsFairly(p, start, now, loop) {
		return true
	}
	for t := range petri.Transition(len(p.Net.Transitions)) {
		if *budget > 0 && len(loop) < 4 && p.Net.Enabled(now, t) {
			next := slices.Clone(now)
			p.Net.Fire(next, t)
			if *budget--; grows(p, start, next, append(loop, t), budget) {
				return true
			}
		}
	}
	return false
}

// repeatsFairly judges a loop by its third round, in which the same places are marked as in all later ones.
func repeatsFairly(p lasso.Problem, start, end petri.Marking, loop []petri.Transition) bool {
	m := slices.Clone(start)
	for i := range m {
		if m[i] += 2 * (end[i] - start[i]); end[i] < start[i] {
			return false
		}
	}
	for _, t := range loop {
		for _, d := range p.Duties {
			if due(d, m) && !slices.ContainsFunc(loop, func(t petri.Transition) bool { return slices.Contains(d.ServedBy, t) }) {
				return false
			}
		}
		p.Net.Fire(m, t)
	}
	return true
}
