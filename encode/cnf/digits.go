package cnf

import (
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/internal/arith"
)

// maxOrderRange limits the order encoding, where every constraint on a variable has a literal for each value.
const maxOrderRange = 1 << 20

// Digits spells an integer as Offset plus the weights of the true literals.
type Digits struct {
	Offset  int64
	Lits    []Lit
	Weights []int64
}

// Value reads the integer from a model.
func (d Digits) Value(value func(Lit) bool) *big.Rat {
	total := big.NewInt(d.Offset)
	for i, l := range d.Lits {
		if value(l) {
			total.Add(total, big.NewInt(d.Weights[i]))
		}
	}
	return new(big.Rat).SetInt(total)
}

// DigitsOf returns the literals of a numeric variable, once Encode has run for a target without numbers.
func (e *Encoder) DigitsOf(v linear.Var) Digits { return e.digits[v] }

// Restricted reports whether the problem may admit fewer values of some numeric variable than the formula
// does. That it is unsatisfiable then proves nothing. New constraints can lift a restriction.
func (e *Encoder) Restricted() bool {
	return !e.intervals.contradictory && slices.ContainsFunc(e.doubtful, func(w window) bool { return !w.covers(e.intervals.domains[w.variable]) })
}

// window is the integers that a variable's digits can spell.
type window struct {
	variable     linear.Var
	lower, upper int64
}

func (w window) covers(d linear.Domain) bool {
	return d.Lower.Set && d.Upper.Set && w.lower <= d.Lower.Value && d.Upper.Value <= w.upper && (d.Integer || d.Lower == d.Upper)
}

// spellNumbers gives digits to the variables that the graph has gained.
func (e *Encoder) spellNumbers() {
	e.intervals.follow(e.formula, &e.out)
	for len(e.digits) < len(e.intervals.domains) {
		w := e.windowOf(linear.Var(len(e.digits)))
		digits := e.spell(w)
		if e.digits = append(e.digits, digits); !w.covers(e.intervals.domains[w.variable]) {
			e.doubtful = append(e.doubtful, w)
		}
		e.out.held += addendBytes * int64(len(digits.Lits))
		e.out.commit()
	}
}

// modestSpan is how far away a derived limit may be to be worth its digits. Propagation through a chain
// of choices doubles a limit at each, far beyond any value that the variable takes.
const modestSpan = 1 << 12

// windowOf puts the bound in place of a limit that is missing, or derived and far away. A limit that was
// only derived never makes the window miss a value that it would otherwise have had.
func (e *Encoder) windowOf(v linear.Var) window {
	declared, implied, bound := e.graph.Domains()[v], e.intervals.domains[v], e.options.Bound
	if bound <= 0 {
		bound = DefaultBound
	}
	w := window{v, implied.Lower.Value, implied.Upper.Value}
	reach := max(bound, modestSpan)
	from := max(valueOr(declared.Lower, 0), valueOr(implied.Lower, 0))
	if !implied.Upper.Set || !declared.Upper.Set && w.upper > valueOr(plus(linear.At(from), linear.At(reach)), math.MaxInt64) {
		w.upper = valueOr(plus(linear.At(from), linear.At(bound)), math.MaxInt64)
	}
	from = min(valueOr(declared.Upper, 0), valueOr(implied.Upper, 0))
	if !implied.Lower.Set || !declared.Lower.Set && w.lower < valueOr(plus(linear.At(from), linear.At(-reach)), math.MinInt64) {
		w.lower = valueOr(plus(linear.At(from), linear.At(-bound)), math.MinInt64)
	}
	return w
}

func (e *Encoder) spell(w window) Digits {
	b, d := &e.out, Digits{Offset: w.lower}
	switch span := uint64(w.upper) - uint64(w.lower); {
	case w.lower > w.upper:
		b.add()
	case span > logic.MaxTotalWeight:
		b.refuse("an integer from %d to %d needs more than 61 bits", w.lower, w.upper)
	case !e.options.OrderIntegers:
		d.Lits = b.newVars(bits.Len64(span))
		for place := range d.Lits {
			d.Weights = append(d.Weights, 1<<place)
		}
		b.binaryAtMost(0, d.Lits, int64(span))
	case span > maxOrderRange:
		b.refuse("the order encoding of an integer from %d to %d takes a variable for each value; choose the binary one", w.lower, w.upper)
	default:
		d.Lits, d.Weights = b.newVars(int(span)), slices.Repeat([]int64{1}, int(span))
		for i := 1; i < len(d.Lits); i++ {
			b.add(d.Lits[i].Not(), d.Lits[i-1])
		}
	}
	return d
}

// requireOverDigits makes a linear constraint hold where guard is true, or everywhere if guard is 0.
func (e *Encoder) requireOverDigits(guard Lit, c linear.Constraint) {
	for _, sign := range [...]int64{1, -1} {
		if c.Relation.Admits(int(-sign)) {
			continue
		}
		t := e.thresholdOf(c, sign)
		if e.options.OrderIntegers && len(c.Sum) == 1 && 0 < t.bound && t.bound <= t.total() {
			// The digits are sorted, so one of them decides a bound on their variable alone.
			needed := int(arith.CeilDiv(t.bound, t.addends[0].weight))
			if t.addends[0].lit.Negated() {
				slices.Reverse(t.addends)
			}
			e.out.addWhere(guard, t.addends[needed-1].lit)
		} else {
			e.requireThreshold(guard, t)
		}
	}
}

// thresholdOf says that sign times the sum is at least sign times the bound, or more if the relation is strict.
func (e *Encoder) thresholdOf(c linear.Constraint, sign int64) threshold {
	var addends []addend
	var bound, factor, offset big.Int // the offsets may cancel, however large they are
	bound.SetInt64(c.Bound)
	total, shift := linear.At(0), int64(0)
	for _, m := range c.Sum {
		d := e.digits[m.Var]
		bound.Sub(&bound, offset.Mul(factor.SetInt64(m.Coefficient), offset.SetInt64(d.Offset)))
		e.out.afford("a linear constraint", len(addends)+len(d.Lits), int64(len(addends)+len(d.Lits)))
		for i, l := range d.Lits {
			weight := times(m.Coefficient, linear.At(sign*d.Weights[i]))
			if weight.Value < 0 {
				l, weight, shift = l.Not(), times(-1, weight), shift-weight.Value
			}
			if total = plus(total, weight); !total.Set || total.Value > logic.MaxTotalWeight {
				e.out.refuse("the values of a linear sum with the coefficient %d need more than 61 bits", m.Coefficient)
			}
			addends = append(addends, addend{l, weight.Value})
		}
		e.out.spend(len(d.Lits))
	}
	if !c.Relation.Admits(0) {
		shift++
	}
	switch bound.Add(bound.Mul(&bound, factor.SetInt64(sign)), offset.SetInt64(shift)); {
	case bound.Sign() <= 0:
		return threshold{}
	case !bound.IsInt64() || bound.Int64() > total.Value:
		return threshold{bound: 1}
	}
	return threshold{addends, bound.Int64()}
}
