package cnf

import (
	"cmp"
	"slices"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/internal/arith"
)

// addend is a literal that adds a positive weight when it is true.
type addend struct {
	lit    Lit
	weight int64
}

const addendBytes = 16

// threshold says that the addends reach the bound. Their total is at most logic.MaxTotalWeight.
type threshold struct {
	addends []addend
	bound   int64
}

func (t threshold) total() (total int64) {
	for _, a := range t.addends {
		total += a.weight
	}
	return total
}

// normalised has each variable once, in order, and weights without a common factor. Its addends do not
// depend on the bound, so that bounds on one sum can share a circuit. It overwrites those of t.
func (t threshold) normalised() threshold {
	slices.SortFunc(t.addends, func(a, b addend) int { return cmp.Compare(a.lit, b.lit) })
	merged := t.addends[:0]
	for _, a := range t.addends {
		switch last := len(merged) - 1; {
		case last < 0 || merged[last].lit.Var() != a.lit.Var():
			merged = append(merged, a)
		case merged[last].lit == a.lit:
			merged[last].weight += a.weight
		default: // one of the two is true, which makes the lesser weight certain
			heavier, lighter := merged[last], a
			if heavier.weight < lighter.weight {
				heavier, lighter = lighter, heavier
			}
			merged[last], t.bound = addend{heavier.lit, heavier.weight - lighter.weight}, t.bound-lighter.weight
		}
	}
	t.addends = slices.DeleteFunc(merged, func(a addend) bool { return a.weight == 0 })
	divisor := int64(0)
	for _, a := range t.addends {
		divisor = arith.GCD(a.weight, divisor)
	}
	if divisor > 1 {
		for i := range t.addends {
			t.addends[i].weight /= divisor
		}
		t.bound = arith.CeilDiv(t.bound, divisor)
	}
	return t
}

// requireWeighted makes an OpWeighted term hold where guard is true, or everywhere if guard is 0.
func (e *Encoder) requireWeighted(guard Lit, t logic.Term) {
	weights, bound := e.graph.Weights(t)
	sum := threshold{make([]addend, len(weights)), bound}
	for i, l := range e.implyingOperands(t) {
		sum.addends[i] = addend{l, weights[i]}
	}
	if t.Negated() {
		sum.bound = sum.total() - bound + 1
	}
	e.requireThreshold(guard, sum)
}

// requireThreshold overwrites the addends, none of which has the guard's variable.
func (e *Encoder) requireThreshold(guard Lit, t threshold) {
	switch t = t.normalised(); {
	case e.out.addIfSimple(guard, t):
	case e.options.PseudoBoolean != nil:
		e.options.PseudoBoolean(Clauses{e, guard}, t.weighted())
	case e.options.Weighted:
		e.out.native(guard, t)
	default:
		e.requireByAdder(guard, t)
	}
}

// addIfSimple encodes a normalised threshold that is a constant, a clause or a conjunction, and reports
// whether it was. For any other, the bound is positive and less than the total.
func (b *builder) addIfSimple(guard Lit, t threshold) bool {
	b.spend(len(t.addends))
	if t.bound <= 0 {
		return true
	}
	total := t.total()
	if t.bound > total {
		b.addWhere(guard)
		return true
	}
	switch lightest := slices.MinFunc(t.addends, byWeight).weight; {
	case lightest >= t.bound:
		b.addWhere(guard, t.lits()...)
	case total-lightest < t.bound:
		for _, a := range t.addends {
			b.addWhere(guard, a.lit)
		}
	default:
		return false
	}
	return true
}

func byWeight(a, b addend) int { return cmp.Compare(a.weight, b.weight) }

// lits leaves room for a guard.
func (t threshold) lits() []Lit {
	lits := make([]Lit, len(t.addends), len(t.addends)+1)
	for i, a := range t.addends {
		lits[i] = a.lit
	}
	return lits
}

// weighted leaves room for a guard.
func (t threshold) weighted() Weighted {
	c := Weighted{Lits: t.lits(), Weights: make([]int64, len(t.addends), len(t.addends)+1), Bound: t.bound}
	for i, a := range t.addends {
		c.Weights[i] = a.weight
	}
	return c
}

// requireWith hands a constraint to an encoding of normalised thresholds, unless it is simple.
func (c Clauses) requireWith(sum Weighted, encode func(guard Lit, t threshold)) {
	t := threshold{make([]addend, len(sum.Lits)), sum.Bound}
	for i, l := range sum.Lits {
		t.addends[i] = addend{l, sum.Weights[i]}
	}
	if t = t.normalised(); !c.encoder.out.addIfSimple(c.guard, t) {
		encode(c.guard, t)
	}
}

// native passes on a normalised threshold. A false guard reaches the bound by itself, which at most
// doubles the total.
func (b *builder) native(guard Lit, t threshold) {
	c := t.weighted()
	for i, weight := range c.Weights {
		c.Weights[i] = min(weight, t.bound)
	}
	if guard != 0 {
		c.Lits, c.Weights = append(c.Lits, guard.Not()), append(c.Weights, t.bound)
	}
	b.Weighted = append(b.Weighted, c)
	b.held += addendBytes * int64(len(c.Lits))
}

// nativeCount passes on that at least so many literals are true.
func (b *builder) nativeCount(guard Lit, lits []Lit, bound int) {
	t := threshold{make([]addend, len(lits)), int64(bound)}
	for i, l := range lits {
		t.addends[i] = addend{l, 1}
	}
	if t = t.normalised(); !b.addIfSimple(guard, t) {
		b.native(guard, t)
	}
}
