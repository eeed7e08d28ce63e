package reach

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// An integer that depends on the state is a constant plus a normal sum over the marking of the first state.
// An `after` is substituted away at once, so that the value keeps its meaning wherever a `let` carries it.

func (v value) sum() petri.Sum {
	if v.parts == nil {
		return nil
	}
	return v.parts.sum
}

// total is such an integer while it is added up for a node.
type total struct {
	*expander
	node     *node
	sum      petri.Sum
	constant petri.Tokens
}

func (t *total) require(fits bool) {
	if !fits {
		t.failAt(t.node, "a sum can have numbers up to %d, and this goes beyond", petri.MaxTokens)
	}
}

func (t *total) mulAdd(a, b int64, c petri.Tokens) petri.Tokens {
	result, fits := petri.MulAdd(petri.Tokens(a), petri.Tokens(b), c)
	t.require(fits && min(a, b) != math.MinInt64)
	return result
}

func (t *total) add(factor int64, v value) {
	t.constant = t.mulAdd(factor, v.number, t.constant)
	t.spend(len(v.sum()))
	for _, a := range v.sum() {
		t.sum = append(t.sum, petri.Arc{Place: a.Place, Weight: t.mulAdd(factor, int64(a.Weight), 0)})
	}
	if len(t.sum) > 2*len(t.net.Places) {
		t.normalise()
	}
}

func (t *total) normalise() {
	var fits bool
	t.sum, fits = t.sum.Normal()
	t.require(fits)
}

func (t *total) value() value {
	if t.normalise(); len(t.sum) == 0 {
		return scalar(t.constant)
	}
	t.allocate(arcBytes * cap(t.sum))
	return value{int64(t.constant), &parts{sum: t.sum}}
}

func (x *expander) tokens(n *node) value {
	t := total{expander: x, node: n, sum: petri.Sum{{Place: petri.Place(x.eval(n.operands[0]).number), Weight: 1}}}
	if x.after != petri.NoTransition {
		before, fits := x.net.Before(x.after, petri.Inequality{Sum: t.sum})
		t.require(fits)
		t.sum, t.constant = before.Sum, -before.Bound
	}
	return t.value()
}

func (x *expander) sumOver(n *node) value {
	t := total{expander: x, node: n}
	x.each(n, func() bool {
		if x.term(n.filter()) == logic.True {
			t.add(1, x.eval(n.body()))
		}
		return true
	})
	return t.value()
}

// linearArithmetic evaluates a chain that depends on the state: a sum, or a product with one such factor.
func (x *expander) linearArithmetic(n *node) value {
	t := total{expander: x, node: n}
	t.add(1, x.eval(n.operands[0]))
	for _, o := range n.operands[1:] {
		switch operand := x.eval(o); o.joinedBy {
		case tokenPlus:
			t.add(1, operand)
		case tokenMinus:
			t.add(-1, operand)
		case tokenTimes:
			factor := t.value()
			if o.stateful {
				factor, operand = operand, factor
			}
			t = total{expander: x, node: n}
			t.add(operand.number, factor)
		default:
			t.constant = petri.Tokens(x.divide(int64(t.constant), o, operand.number))
		}
	}
	return t.value()
}

// sides returns a comparison with its places on the left, and its constant on the right.
// A constant too large for that saturates.
func (x *expander) sides(n *node) (petri.Sum, petri.Tokens) {
	left, right := x.eval(n.operands[0]), x.eval(n.operands[1])
	t := total{expander: x, node: n}
	t.add(1, value{parts: left.parts})
	t.add(-1, value{parts: right.parts})
	bound := right.number - left.number
	if wrapped := (bound < right.number) != (left.number > 0); wrapped || bound == math.MinInt64 {
		if bound = math.MaxInt64; right.number < left.number {
			bound = -bound
		}
	}
	return t.value().sum(), petri.Tokens(bound)
}

func (x *expander) compareLinear(n *node) logic.Term {
	sum, bound := x.sides(n)
	atLeast := func(sum petri.Sum, bound petri.Tokens) logic.Term {
		if bound <= 0 && !slices.ContainsFunc(sum, isNegative) {
			return logic.True
		}
		if bound > 0 && !slices.ContainsFunc(sum.Negated(), isNegative) {
			return logic.False
		}
		// A larger bound is refused rather than taken for unreachable, which in an unbounded net it is not.
		known := x.builder.Err()
		term := x.builder.AtLeast(predicate.In(0), sum, bound)
		if known == nil && x.builder.Err() != nil {
			x.failAt(n, "'tokens' can be compared with numbers up to %d, and this goes beyond", petri.MaxTokens-1)
		}
		return x.observe(term).term()
	}
	switch relation := n.relation(); relation {
	case tokenAtLeast, tokenLess:
		return atLeast(sum, bound).NotIf(relation == tokenLess)
	case tokenAtMost, tokenGreater:
		return atLeast(sum.Negated(), -bound).NotIf(relation == tokenGreater)
	default:
		return x.graph.And(atLeast(sum, bound), atLeast(sum.Negated(), -bound)).NotIf(relation == tokenUnequal)
	}
}

func isNegative(a petri.Arc) bool { return a.Weight < 0 }

// mirrored gives the relation that holds with the operands swapped.
var mirrored = [...]tokenKind{
	tokenEqual: tokenEqual, tokenUnequal: tokenUnequal,
	tokenLess: tokenGreater, tokenGreater: tokenLess, tokenAtMost: tokenAtLeast, tokenAtLeast: tokenAtMost,
}

// spellLinear spells a comparison as one about the first state itself.
func (x *expander) spellLinear(n *node) string {
	sum, bound := x.sides(n)
	relation := n.relation()
	if len(sum) > 0 && isNegative(sum[0]) {
		sum, bound, relation = sum.Negated(), -bound, mirrored[relation]
	}
	var text strings.Builder
	for i, a := range sum {
		if text.Len() > maxLineLength/2 {
			text.WriteString(" ...")
			break
		}
		if a.Weight < 0 {
			text.WriteString(" - ")
		} else if i > 0 {
			text.WriteString(" + ")
		}
		if weight := max(a.Weight, -a.Weight); weight != 1 {
			fmt.Fprintf(&text, "%d * ", weight)
		}
		text.WriteString("tokens " + x.mention(scalar(a.Place), simpleType(kindPlace)))
	}
	if len(sum) == 0 {
		text.WriteString("0")
	}
	return fmt.Sprintf("%s %s %d", &text, symbols[reachDialect][relation], bound)
}
