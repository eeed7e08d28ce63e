package reduce

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/oracle"
)

func pick[T any](r *rand.Rand, among ...T) T { return among[r.IntN(len(among))] }

// sketch is a net that grows by the reverse of the rules, and is then disturbed so that many only nearly apply.
type sketch struct {
	*rand.Rand
	initial []petri.Tokens
	moves   [][2][]petri.Arc // inputs and outputs
}

func (s *sketch) place() []petri.Arc {
	s.initial = append(s.initial, pick[petri.Tokens](s.Rand, 0, 0, 0, 0, 0, 0, 1, 2))
	return []petri.Arc{{Place: petri.Place(len(s.initial) - 1), Weight: 1}}
}

func (s *sketch) arc() petri.Arc {
	return petri.Arc{Place: petri.Place(s.IntN(len(s.initial))), Weight: pick[petri.Tokens](s.Rand, 1, 1, 1, 1, 1, 2)}
}

func (s *sketch) arcs() (arcs []petri.Arc) {
	for range pick(s.Rand, 0, 1, 1, 1, 1, 1, 2, 2, 2) {
		arcs = append(arcs, s.arc())
	}
	return arcs
}

func (s *sketch) add(in, out []petri.Arc) { s.moves = append(s.moves, [2][]petri.Arc{in, out}) }

// conserve makes the net bounded, since only a complete search shows that a witness was lost.
func (s *sketch) conserve() {
	for i := range s.moves {
		for m := &s.moves[i]; total(m[0]) < total(m[1]); {
			if s.IntN(2) == 0 {
				m[0] = append(slices.Clip(m[0]), s.arc())
			} else {
				m[1] = m[1][1:]
			}
		}
	}
}

func total(arcs []petri.Arc) (tokens petri.Tokens) {
	for _, a := range arcs {
		tokens += a.Weight
	}
	return tokens
}

func (s *sketch) refine() {
	i := s.IntN(len(s.moves))
	in, out, other := s.moves[i][0], s.moves[i][1], pick(s.Rand, s.moves...)
	switch s.IntN(12) {
	case 0, 1: // a sequence, perhaps with weights
		p := s.place()[0].Place
		s.moves[i][1] = []petri.Arc{{Place: p, Weight: s.arc().Weight}}
		s.add([]petri.Arc{{Place: p, Weight: s.arc().Weight}}, out)
	case 2: // a fork and a join
		p, q, side := s.place(), s.place(), s.place()
		s.moves[i][1] = slices.Concat(p, side)
		s.add(p, q)
		s.add(slices.Concat(q, side), out)
	case 3: // a crossing
		p := s.place()
		s.moves[i][1] = p
		s.add(other[0], p)
		s.add(p, out)
		s.add(p, other[1])
	case 4: // a free cycle
		p, q := []petri.Arc{s.arc()}, s.place()
		s.add(p, q)
		s.add(q, p)
		s.add(slices.Concat(q, s.arcs()), s.arcs())
	case 5: // a shortcut, or a double step
		s.add(slices.Concat(in, other[0]), slices.Concat(out, other[1]))
	case 6: // a copy that reads
		read := s.arcs()
		s.add(slices.Concat(in, read), slices.Concat(out, read))
	case 7: // a twin, or a complement
		p, twin, flip := s.arc().Place, s.place()[0].Place, s.IntN(2)
		for j, m := range s.moves {
			for side, arcs := range m {
				for _, a := range arcs {
					if a.Place == p {
						s.moves[j][side^flip] = append(slices.Clip(s.moves[j][side^flip]), petri.Arc{Place: twin, Weight: a.Weight})
					}
				}
			}
		}
	case 9, 10:
		s.split()
	case 8:
		side := s.IntN(2)
		s.moves[i][side] = append(slices.Clip(s.moves[i][side]), s.arc())
	default:
		s.add(s.arcs(), s.arcs())
	}
}

// split adds a place with the same future as another, and sends some tokens there instead.
func (s *sketch) split() {
	p, q := s.arc().Place, s.place()[0].Place
	redirect := func(arcs []petri.Arc, chance int) []petri.Arc {
		arcs = slices.Clone(arcs)
		for i := range arcs {
			if arcs[i].Place == p && s.IntN(chance) == 0 {
				arcs[i].Place = q
			}
		}
		return arcs
	}
	for i, m := range s.moves {
		s.moves[i][1] = redirect(m[1], 2)
		if in := redirect(m[0], 1); !slices.Equal(in, m[0]) {
			s.add(in, redirect(m[1], 2))
		}
		if len(m[0]) == 1 && m[0][0] == (petri.Arc{Place: p, Weight: 2}) {
			s.add([]petri.Arc{{Place: p, Weight: 1}, {Place: q, Weight: 1}}, m[1])
		}
	}
}

func drawNet(t *rapid.T, r *rand.Rand) *petri.Net {
	s := &sketch{Rand: r, initial: []petri.Tokens{pick[petri.Tokens](r, 1, 1, 2, 3)}}
	for range 1 + r.IntN(3) {
		s.initial[s.place()[0].Place] = pick[petri.Tokens](r, 0, 0, 1, 2)
	}
	s.add([]petri.Arc{{Weight: 1}}, s.arcs())
	for range 1 + r.IntN(3) {
		s.add(pick(r, s.arcs(), pick(r, s.moves...)[1]), s.arcs())
	}
	if r.IntN(3) > 0 {
		s.conserve()
	}
	for range r.IntN(6) {
		s.refine()
	}
	b := petri.NewBuilder("")
	for p, tokens := range s.initial {
		b.Place(fmt.Sprint("p", p), tokens)
	}
	if r.IntN(8) == 0 {
		b.Open(s.arc().Place, pick(r, 1, 2, petri.Unlimited))
	}
	tests := r.IntN(2) == 0
	for i, m := range s.moves {
		t := b.Transition(fmt.Sprint("_", i+len(s.moves))) // the names that a reduction would like to give
		for kind, arcs := range m {
			for _, a := range arcs {
				b.Arc(petri.ArcKind(kind), t, a.Place, a.Weight)
			}
		}
		switch a := s.arc(); {
		case !tests:
		case r.IntN(6) == 0:
			b.Arc(petri.Inhibit, t, a.Place, a.Weight)
		case r.IntN(8) == 0 && petri.Weight(slices.Concat(m[0], m[1]), a.Place) == 0:
			b.Assign(t, petri.Assignment{Place: a.Place, Sum: s.arcs(), Constant: pick[petri.Tokens](r, 0, 0, 1, -1)})
		}
	}
	net, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	t.Log(oracle.Describe(net))
	return net
}

func drawSum(r *rand.Rand, net *petri.Net, weights ...petri.Tokens) (sum petri.Sum) {
	for range pick(r, 1, 1, 2, 3) {
		sum = append(sum, petri.Arc{Place: petri.Place(r.IntN(len(net.Places))), Weight: pick(r, weights...)})
	}
	sum, _ = sum.Normal()
	return sum
}

// drawQuestion mostly asks about few places, and for a value that is rare, so that a lost state shows.
func drawQuestion(r *rand.Rand, g *oracle.Graph) enginetest.Question {
	if r.IntN(3) == 0 {
		return enginetest.Draw(r, g, r.IntN(2) == 0)
	}
	b, m := predicate.NewBuilder(g.Net), pick(r, g.States...).Marking
	var goals []petri.Inequality
	var terms []logic.Term
	for range 1 + r.IntN(3) {
		sum := drawSum(r, g.Net, pick(r, []petri.Tokens{1}, []petri.Tokens{-1}, []petri.Tokens{1, -1, 2})...)
		goals, terms = append(goals, petri.Inequality{Sum: sum, Bound: value(sum, m)}), append(terms, b.AtLeast(predicate.In(0), sum, value(sum, m)))
	}
	return enginetest.Question{Predicate: b.Predicate(b.Graph.And(terms...), 1), Text: fmt.Sprint(goals), Holds: func(m petri.Marking) bool {
		return !slices.ContainsFunc(goals, func(g petri.Inequality) bool { return value(g.Sum, m) < g.Bound })
	}}
}

// space is the markings that the oracle finds, each with a shortest way there.
type space struct {
	markings []petri.Marking
	scripts  []trace.Script
	complete bool
}

func explore(net *petri.Net) *space {
	g := oracle.Explore(net, maxStates)
	s, scripts := &space{complete: g.Complete}, map[*oracle.State]trace.Script{}
	for _, state := range g.States {
		script := scripts[state]
		if state.Depth == 0 {
			script.Start = state.Marking
		}
		s.markings, s.scripts = append(s.markings, state.Marking), append(s.scripts, script)
		for t := range petri.Transition(len(net.Transitions)) {
			if next := state.Next[t]; next != nil && next.Depth > state.Depth && scripts[next].Steps == nil {
				scripts[next] = trace.Script{Start: script.Start, Steps: append(slices.Clip(script.Steps), trace.Step{Transition: t})}
			}
		}
	}
	return s
}

// roll turns repetitions of one or two steps into loops.
func roll(steps trace.Steps) (rolled trace.Steps) {
	for len(steps) > 0 {
		period, times := 1, 1
		for p := 1; p <= 2 && times == 1; p++ {
			for (times+1)*p <= len(steps) && slices.Equal(steps[:p], steps[times*p:(times+1)*p]) {
				period, times = p, times+1
			}
		}
		rolled, steps = rolled.Repeat(int64(times), steps[:period]...), steps[period*times:]
	}
	return rolled
}
