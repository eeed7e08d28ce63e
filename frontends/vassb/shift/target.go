package shift

import (
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// goal turns targets into a predicate, which has no remainders. So each remainder gets a place that is congruent
// to its sum at all times, and from which, once the run has stopped, the modulus can be taken.
type goal struct {
	*builder
	remainders map[*vassb.Remainder]petri.Place
	order      []*vassb.Remainder
	initial    map[petri.Place]petri.Tokens
	terms      *predicate.Builder
}

func (b *builder) target() {
	g := &goal{builder: b, remainders: map[*vassb.Remainder]petri.Place{}, initial: map[petri.Place]petri.Tokens{}}
	for _, e := range b.Initial {
		g.initial[petri.Place(e.Axis)] = petri.Tokens(e.Count)
	}
	for _, t := range b.Targets {
		g.prepare(t.Where)
	}
	ends := slices.Clone(b.control)
	for _, t := range b.Targets {
		if name := b.States[t.State]; len(g.order) > 0 && ends[t.State] == b.control[t.State] {
			ends[t.State] = b.place("stopped." + name)
			b.silent("stop." + name).takes(b.control[t.State]).gives(ends[t.State]).gives(g.stopped())
		}
	}
	b.finish()

	g.terms = predicate.NewBuilder(b.result.Net)
	now, graph := predicate.In(0), g.terms.Graph
	var some, all []logic.Term
	for _, t := range b.Targets {
		some = append(some, graph.And(g.terms.Marked(now, ends[t.State], 1), g.condition(t.Where)))
	}
	for _, p := range slices.Concat(b.balloons, b.transient) {
		all = append(all, g.terms.Marked(now, p, 1).Not())
	}
	for _, r := range g.order {
		all = append(all, g.terms.Marked(now, g.remainders[r], petri.Tokens(r.Modulus)).Not())
	}
	root := graph.And(append(all, graph.Or(some...))...)
	b.result.Target = source.Must(g.terms.Predicate(root, 1), g.terms.Err())
}

func (g *goal) stopped() petri.Place { return g.place("phase.stopped") }

// prepare adds the places of a condition's remainders.
func (g *goal) prepare(c vassb.Condition) {
	g.sum(c.Sum)
	for _, o := range c.Operands {
		g.prepare(o)
	}
}

func (g *goal) sum(terms vassb.Sum) (sum petri.Sum) {
	for _, t := range terms {
		p := petri.Place(t.Counter)
		if t.Remainder != nil {
			p = g.remainder(t.Remainder)
		}
		sum = append(sum, petri.Arc{Place: p, Weight: petri.Tokens(t.Factor)})
	}
	return sum
}

func (g *goal) remainder(r *vassb.Remainder) petri.Place {
	if p, known := g.remainders[r]; known {
		return p
	}
	modulus := petri.Tokens(r.Modulus)
	reduced := func(n petri.Tokens) petri.Tokens { return (n%modulus + modulus) % modulus }
	weights := map[petri.Place]petri.Tokens{}
	sum := g.sum(r.Sum)
	for _, a := range sum {
		weights[a.Place] = reduced(weights[a.Place] + a.Weight)
	}
	name := fmt.Sprint("remainder.", len(g.order)+1)
	p := g.place(name)
	g.remainders[r], g.order = p, append(g.order, r)
	for _, t := range g.transitions {
		var effect petri.Tokens
		for _, a := range slices.Concat(petri.Sum(t.in).Negated(), t.out) {
			effect = mulAdd(weights[a.Place], a.Weight, effect)
		}
		t.changes(p, int64(effect))
		g.spend(200)
	}
	g.initial[p] = reduced(petri.Tokens(r.Constant))
	for _, a := range sum {
		g.initial[p], weights[a.Place] = mulAdd(weights[a.Place], g.initial[a.Place], g.initial[p]), 0
	}
	g.net.Mark(p, g.initial[p])
	g.silent("reduce."+name).reads(g.stopped()).changes(p, -r.Modulus)
	return p
}

func mulAdd(a, b, c petri.Tokens) petri.Tokens {
	n, fits := petri.MulAdd(a, b, c)
	if !fits {
		source.Abort(petri.ErrOverflow)
	}
	return n
}

func (g *goal) condition(c vassb.Condition) logic.Term {
	var operands []logic.Term
	for _, o := range c.Operands {
		operands = append(operands, g.condition(o))
	}
	switch c.Connective {
	case vassb.All:
		return g.terms.Graph.And(operands...)
	case vassb.Any:
		return g.terms.Graph.Or(operands...)
	case vassb.Not:
		return operands[0].Not()
	default:
		sum, bound := g.sum(c.Sum), petri.Tokens(c.Bound)
		least, most := logic.True, logic.True
		if c.Relation != linear.LessOrEqual && c.Relation != linear.Greater {
			least = g.terms.AtLeast(predicate.In(0), sum, bound).NotIf(c.Relation == linear.Less)
		}
		if c.Relation != linear.GreaterOrEqual && c.Relation != linear.Less {
			most = g.terms.AtLeast(predicate.In(0), sum.Negated(), -bound).NotIf(c.Relation == linear.Greater)
		}
		return g.terms.Graph.And(least, most)
	}
}
