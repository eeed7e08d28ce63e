package enginetest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/oracle"
)

// Question is a random predicate, with a test of its own that shares nothing with it.
type Question struct {
	Predicate *predicate.Predicate
	Deadlock  bool
	Text      string
	Holds     func(petri.Marking) bool
}

// Draw draws a question about the net of a graph: coverability, one exact marking, deadlock, or a Boolean
// combination of comparisons. With upwardClosed, more tokens can only help.
func Draw(r *rand.Rand, g *oracle.Graph, upwardClosed bool) Question {
	d := drawer{r, g, predicate.NewBuilder(g.Net), upwardClosed}
	var root part
	kind := r.IntN(8)
	switch {
	case kind == 0 && !upwardClosed:
		root = part{d.b.Deadlock(predicate.In(0)), "deadlock", func(m petri.Marking) bool {
			return !slices.ContainsFunc(g.Net.Transitions, func(t petri.TransitionInfo) bool { return oracle.Fire(m, t) != nil })
		}}
	case kind <= 3:
		root = d.nearState(kind == 1 && !upwardClosed)
	default:
		root = d.combination(r.IntN(3))
	}
	return Question{d.b.Predicate(root.term, 1), root.text == "deadlock", root.text, root.holds}
}

type drawer struct {
	*rand.Rand
	graph        *oracle.Graph
	b            *predicate.Builder
	upwardClosed bool
}

type part struct {
	term  logic.Term
	text  string
	holds func(petri.Marking) bool
}

func value(sum petri.Sum, m petri.Marking) (total petri.Tokens) {
	for _, a := range sum {
		total += a.Weight * m[a.Place]
	}
	return total
}

func (d drawer) state() petri.Marking { return d.graph.States[d.IntN(len(d.graph.States))].Marking }

func (d drawer) atLeast(sum petri.Sum, bound petri.Tokens) part {
	return part{d.b.AtLeast(predicate.In(0), sum, bound), fmt.Sprint(sum, ">=", bound), func(m petri.Marking) bool { return value(sum, m) >= bound }}
}

func (d drawer) gate(need int, parts ...part) part {
	var terms []logic.Term
	var texts []string
	for _, p := range parts {
		terms, texts = append(terms, p.term), append(texts, p.text)
	}
	return part{d.b.Graph.AtLeast(need, terms...), fmt.Sprintf("%d of (%s)", need, strings.Join(texts, ", ")), func(m petri.Marking) bool {
		missing := need
		for _, p := range parts {
			if p.holds(m) {
				missing--
			}
		}
		return missing <= 0
	}}
}

func not(p part) part {
	return part{p.term.Not(), "not " + p.text, func(m petri.Marking) bool { return !p.holds(m) }}
}

// nearState asks for a reachable marking with perhaps a token moved or added, which is what relaxations get wrong.
func (d drawer) nearState(exact bool) part {
	m := slices.Clone(d.state())
	if from := d.IntN(len(m)); d.IntN(4) > 0 {
		m[from] = max(m[from]-petri.Tokens(d.IntN(2)), 0)
		m[d.IntN(len(m))]++
	}
	var parts []part
	for p, tokens := range m {
		place := petri.Sum{{Place: petri.Place(p), Weight: 1}}
		if exact {
			parts = append(parts, d.atLeast(place, tokens), not(d.atLeast(place, tokens+1)))
		} else if d.IntN(3) > 0 {
			parts = append(parts, d.atLeast(place, tokens))
		}
	}
	return d.gate(len(parts), parts...)
}

func (d drawer) combination(depth int) part {
	if depth == 0 {
		var sum petri.Sum
		for range 1 + d.IntN(2)*d.IntN(3) {
			weight := []petri.Tokens{1, 1, 2, -1, -1, -3}[d.IntN(6)]
			if d.upwardClosed {
				weight = max(weight, -weight)
			}
			sum = append(sum, petri.Arc{Place: petri.Place(d.IntN(len(d.graph.Net.Places))), Weight: weight})
		}
		return d.atLeast(sum, value(sum, d.state())+petri.Tokens(d.IntN(3)))
	}
	a, b, c := d.combination(depth-1), d.combination(d.IntN(depth)), d.combination(0)
	switch kind := d.IntN(8); {
	case kind == 0 && !d.upwardClosed:
		return part{d.b.Graph.Xor(a.term, b.term), "(" + a.text + " xor " + b.text + ")", func(m petri.Marking) bool { return a.holds(m) != b.holds(m) }}
	case kind == 1 && !d.upwardClosed:
		return not(d.gate(1+d.IntN(3), a, b, c))
	case kind <= 3:
		return d.gate(1+d.IntN(3), a, b, c)
	}
	return d.gate(2-d.IntN(3)/2, a, b)
}
