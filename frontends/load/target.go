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

// boxer extends a plain net so that a condition becomes a box: an interval for each of some places.
// That is what the target of a MIST file can say.
//
// An inequality gets two places, a surplus and a deficit, whose difference is always that of its two sides. A new
// transition takes a token from each, so the deficit can be emptied just if the inequality holds. The box asks for
// that. A disjunction may waive all its parts but one, and the deficits under those can be drained at will.
// No transition of the net itself needs a token of any new place.
type boxer struct {
	*petri.Builder
	*predicate.Condition
	net     *petri.Net
	effects [][]effect // by place
	box     map[petri.Place][2]petri.Tokens
	names   int
}

type effect struct {
	petri.Transition
	tokens petri.Tokens
}

// boxed returns the extended net, and a function that spells the box with the names that the net has by then.
func boxed(net *petri.Net, c *predicate.Condition) (extended *petri.Net, spell func(*petri.Net) formula.Expr, err error) {
	b := &boxer{
		Builder: petri.NewBuilder(net.Name), Condition: c, net: net,
		effects: make([][]effect, len(net.Places)), box: map[petri.Place][2]petri.Tokens{0: {0, petri.Unlimited}},
	}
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
		for _, a := range append(petri.Sum(info.In).Negated(), info.Out...) {
			b.effects[a.Place] = append(b.effects[a.Place], effect{t, a.Weight})
		}
	}
	err = source.Attempt(func() {
		b.require(c.Root(), nil)
		extended = source.Must(b.Build())
	})
	return extended, b.spell, err
}

func (b *boxer) name(role string) string {
	b.names++
	return fmt.Sprint("target.", role, ".", b.names)
}

// require makes the box ask for a node, unless one of some places has a token.
func (b *boxer) require(id predicate.NodeID, waivers []petri.Place) {
	switch node := &b.Nodes[id]; {
	case !node.IsGate():
		if waivers != nil || !b.narrow(node.Inequality) {
			b.balance(node.Inequality, waivers)
		}
	case node.Need > len(node.Parts):
		b.balance(petri.Inequality{Bound: 1}, waivers)
	case node.Need == len(node.Parts):
		for _, part := range node.Parts {
			b.require(part, waivers)
		}
	default:
		spare := b.Place(b.name("spare"), petri.Tokens(len(node.Parts)-node.Need))
		for _, part := range node.Parts {
			waive, waived := b.Transition(b.name("waive")), b.Place(b.name("waived"), 0)
			b.Arc(petri.In, waive, spare, 1)
			b.Arc(petri.Out, waive, waived, 1)
			b.require(part, append(slices.Clip(waivers), waived))
		}
	}
}

// narrow puts an inequality into the box, if it is on one place and leaves the box some room.
func (b *boxer) narrow(q petri.Inequality) bool {
	if len(q.Sum) != 1 {
		return false
	}
	interval, known := b.box[q.Sum[0].Place]
	if !known {
		interval[1] = petri.Unlimited
	}
	switch q.Sum[0].Weight {
	case 1:
		interval[0] = max(interval[0], q.Bound)
	case -1:
		interval[1] = min(interval[1], -q.Bound)
	default:
		return false
	}
	if interval[0] <= interval[1] {
		b.box[q.Sum[0].Place] = interval
	}
	return interval[0] <= interval[1]
}

func (b *boxer) balance(q petri.Inequality, waivers []petri.Place) {
	start, changes := -q.Bound, map[petri.Transition]petri.Tokens{}
	for _, a := range q.Sum {
		start = mulAdd(a.Weight, b.net.Places[a.Place].Initial, start)
		for _, e := range b.effects[a.Place] {
			changes[e.Transition] = mulAdd(a.Weight, e.tokens, changes[e.Transition])
		}
	}
	surplus, deficit := b.Place(b.name("surplus"), max(start, 0)), b.Place(b.name("deficit"), max(-start, 0))
	b.box[deficit] = [2]petri.Tokens{}
	for _, t := range slices.Sorted(maps.Keys(changes)) {
		if changes[t] > 0 {
			b.Arc(petri.Out, t, surplus, changes[t])
		} else if changes[t] < 0 {
			b.Arc(petri.Out, t, deficit, -changes[t])
		}
	}
	cancel := b.Transition(b.name("cancel"))
	b.Arc(petri.In, cancel, surplus, 1)
	b.Arc(petri.In, cancel, deficit, 1)
	for _, waived := range waivers {
		drain := b.Transition(b.name("drain"))
		b.Arc(petri.Read, drain, waived, 1)
		b.Arc(petri.In, drain, deficit, 1)
	}
}

func mulAdd(a, b, c petri.Tokens) petri.Tokens {
	n, fits := petri.MulAdd(a, b, c)
	if !fits {
		source.Abort(petri.ErrOverflow)
	}
	return n
}

// spell writes the box as the reader of MIST files does. That needs an interval, so place 0 always has one.
func (b *boxer) spell(net *petri.Net) formula.Expr {
	all := formula.Expr{Op: formula.And}
	for _, p := range slices.Sorted(maps.Keys(b.box)) {
		all.Parts = append(all.Parts, mist.Between(net.Places[p].Name, b.box[p][0], b.box[p][1]))
	}
	return formula.Expr{Op: formula.Or, Parts: []formula.Expr{all}}
}
