package load

import (
	"fmt"
	"maps"
	"slices"

	"github.com/reachsat/reachsat/frontends/formula"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/mist"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/source"
)

// targetOf returns the claim that a situation is unreachable.
func targetOf(bad formula.Expr) *formula.Formula {
	return &formula.Formula{ID: "target", Kind: formula.Always, Body: bad.Negated(), File: &source.File{Name: "target"}}
}

// expression spells a condition whose gates are conjunctions and disjunctions.
func expression(net *petri.Net, c *predicate.Condition, id predicate.NodeID) formula.Expr {
	node := &c.Nodes[id]
	if !node.IsGate() {
		e, sum := formula.Expr{Op: formula.AtLeast, Constant: node.Bound}, node.Sum
		if len(sum) > 0 && sum[0].Weight < 0 {
			e, sum = formula.Expr{Op: formula.AtMost, Constant: -node.Bound}, sum.Negated()
		}
		for _, a := range sum {
			e.Terms = append(e.Terms, formula.Term{Name: net.Places[a.Place].Name, Weight: a.Weight})
		}
		return e
	}
	e := formula.Expr{Op: formula.Or}
	if node.Need == len(node.Parts) {
		e.Op = formula.And
	}
	for _, part := range node.Parts {
		e.Parts = append(e.Parts, expression(net, c, part))
	}
	return e
}

// box is the markings in which some places each lie in an interval. The target of a MIST file is a union of these.
type box map[petri.Place][2]petri.Tokens

// maxIntervals limits a union of boxes, which can be exponentially larger than its condition.
const maxIntervals = 1 << 22

// boxed returns a net in which one of some boxes is reachable exactly if a condition is in the given plain net.
//
// An inequality over several places gets two more, a surplus and a deficit, whose difference is always that of its
// two sides. A new transition takes a token from each, so the deficit can be emptied just if the inequality holds.
func boxed(net *petri.Net, c *predicate.Condition) (extended *petri.Net, boxes []box, err error) {
	b := petri.NewBuilder(net.Name)
	for _, p := range net.Places {
		b.Place(p.Name, p.Initial)
	}
	for _, info := range net.Transitions {
		t := b.Transition(info.Name)
		for kind, arcs := range [][]petri.Arc{petri.In: info.In, petri.Out: info.Out, petri.Read: info.Read} {
			for _, a := range arcs {
				b.Arc(petri.ArcKind(kind), t, a.Place, a.Weight)
			}
		}
	}
	of := make([][]box, len(c.Nodes))
	err = source.Attempt(func() {
		for i := range c.Nodes {
			switch node := &c.Nodes[i]; {
			case node.IsGate():
				of[i] = combine(node, of)
			case len(node.Sum) == 1 && node.Sum[0].Weight == 1:
				of[i] = []box{{node.Sum[0].Place: {node.Bound, petri.Unlimited}}}
			case len(node.Sum) == 1 && node.Sum[0].Weight == -1:
				of[i] = []box{{node.Sum[0].Place: {0, -node.Bound}}}
			default:
				of[i] = []box{{balance(b, net, fmt.Sprint(i), node.Inequality): {0, 0}}}
			}
		}
		// The format can spell neither no box nor one without intervals.
		if boxes = of[c.Root()]; len(boxes) == 0 {
			boxes = []box{{b.Place("target.never", 0): {1, petri.Unlimited}}}
		} else if slices.ContainsFunc(boxes, func(x box) bool { return len(x) == 0 }) {
			boxes = []box{{0: {0, petri.Unlimited}}}
		}
		extended = source.Must(b.Build())
	})
	return extended, boxes, err
}

// balance adds the places for an inequality, and returns that of the deficit.
func balance(b *petri.Builder, net *petri.Net, name string, q petri.Inequality) petri.Place {
	add := func(total petri.Tokens, arcs []petri.Arc, sign petri.Tokens) petri.Tokens {
		for _, a := range arcs {
			var fits bool
			if total, fits = petri.MulAdd(sign*petri.Weight(q.Sum, a.Place), a.Weight, total); !fits {
				source.Abort(petri.ErrOverflow)
			}
		}
		return total
	}
	start := -q.Bound
	for _, a := range q.Sum {
		start = add(start, []petri.Arc{{Place: a.Place, Weight: net.Places[a.Place].Initial}}, 1)
	}
	surplus, deficit := b.Place("target.surplus."+name, max(start, 0)), b.Place("target.deficit."+name, max(-start, 0))
	for t, info := range net.Transitions {
		if effect := add(add(0, info.Out, 1), info.In, -1); effect > 0 {
			b.Arc(petri.Out, petri.Transition(t), surplus, effect)
		} else if effect < 0 {
			b.Arc(petri.Out, petri.Transition(t), deficit, -effect)
		}
	}
	cancel := b.Transition("target.cancel." + name)
	b.Arc(petri.In, cancel, surplus, 1)
	b.Arc(petri.In, cancel, deficit, 1)
	return deficit
}

func combine(gate *predicate.Node, of [][]box) (boxes []box) {
	if gate.Need != len(gate.Parts) {
		for _, part := range gate.Parts {
			boxes = append(boxes, of[part]...)
		}
		return boxes
	}
	boxes = []box{{}}
	for _, part := range gate.Parts {
		var product []box
		intervals := 0
		for _, x := range boxes {
			for i, y := range of[part] {
				both := x
				if i < len(of[part])-1 {
					both = maps.Clone(x)
				}
				if intervals += len(both) + len(y); intervals > maxIntervals {
					source.Abort(fmt.Errorf("as a union of boxes, the target has more than %d intervals", maxIntervals))
				} else if both.narrow(y) {
					product = append(product, both)
				}
			}
		}
		boxes = product
	}
	return boxes
}

// narrow intersects the box with another, and reports whether anything is left.
func (x box) narrow(y box) bool {
	for p, interval := range y {
		if old, known := x[p]; known {
			interval = [2]petri.Tokens{max(old[0], interval[0]), min(old[1], interval[1])}
		}
		if x[p] = interval; interval[0] > interval[1] {
			return false
		}
	}
	return true
}

// union spells boxes as the reader of MIST files does.
func union(net *petri.Net, boxes []box) formula.Expr {
	some := formula.Expr{Op: formula.Or}
	for _, x := range boxes {
		all := formula.Expr{Op: formula.And}
		for _, p := range slices.Sorted(maps.Keys(x)) {
			all.Parts = append(all.Parts, mist.Between(net.Places[p].Name, x[p][0], x[p][1]))
		}
		some.Parts = append(some.Parts, all)
	}
	return some
}
