package directed

import (
	"iter"
	"math"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// potential is an inequality that holds throughout the box, with the most that one firing adds to its sum.
// The simplex method only suggests it: all its numbers are computed in integers, and every proof rests on it.
type potential struct {
	petri.Inequality
	rise petri.Tokens // at least 0
}

// steps returns how many firings it takes at least to reach the box: perhaps petri.Unlimited.
func (p potential) steps(m petri.Marking) petri.Tokens {
	switch excess, fits := p.Sum.Plus(m, -p.Bound); {
	case !fits || excess >= 0:
		return 0
	case p.rise == 0:
		return petri.Unlimited
	default:
		return (p.rise - 1 - excess) / p.rise
	}
}

// potentialOf adds up ends of the box, with multipliers that it scales and rounds. It fails if a number is too large.
func (r *relaxation) potentialOf(multipliers iter.Seq2[int32, float64], scale float64) (p potential, ok bool) {
	for row, y := range multipliers {
		if !(math.Abs(y*scale) < exactFloat) {
			return p, false
		}
		factor, end := petri.Tokens(math.Round(y*scale)), r.box[row].low
		if factor < 0 {
			end = r.box[row].high
		}
		if max(end, -end) > petri.MaxTokens {
			continue
		}
		if p.Bound, ok = petri.MulAdd(factor, end, p.Bound); !ok {
			return p, false
		}
		for _, a := range r.sums[row] {
			if a.Weight, ok = petri.MulAdd(factor, a.Weight, 0); !ok {
				return p, false
			}
			p.Sum = append(p.Sum, a)
		}
	}
	r.work += pace.Work(100 * len(p.Sum))
	if p.Sum, ok = p.Sum.Normal(); ok {
		p.rise, ok = r.rise(p.Sum)
	}
	return p, ok
}

// exactFloat is the number below which a coefficient of the matrix is the weight itself.
const exactFloat = 1 << 53

func (r *relaxation) rise(sum petri.Sum) (rise petri.Tokens, ok bool) {
	ok = true
	for _, a := range sum {
		for _, e := range r.rows[a.Place] {
			change, fits := petri.MulAdd(a.Weight, petri.Tokens(e.Value), r.rises[e.Index])
			r.rises[e.Index], ok = change, ok && fits && math.Abs(e.Value) < exactFloat
		}
		r.work += pace.Work(6 * len(r.rows[a.Place]))
	}
	for _, a := range sum {
		for _, e := range r.rows[a.Place] {
			rise, r.rises[e.Index] = max(rise, r.rises[e.Index]), 0
		}
	}
	return rise, ok
}

// deadEnds keeps potentials that nothing raises. They rule out markings without a solve.
type deadEnds struct {
	*relaxation
	known []potential // the latest to be of use come first
}

const (
	// keptDeadEnds limits the potentials, so that trying them all costs less than a solve.
	keptDeadEnds = 128

	// maxDenominator limits the common denominator of a ray: beyond it any number looks like a fraction.
	maxDenominator = 1 << 12
)

// excludes reports whether the box is known to be out of reach from a marking.
func (d *deadEnds) excludes(m petri.Marking) bool {
	for i, p := range d.known {
		if d.work += pace.Work(5 + 3*len(p.Sum)); p.steps(m) == petri.Unlimited {
			copy(d.known[1:], d.known[:i])
			d.known[0] = p
			return true
		}
	}
	return false
}

// learn takes the ray of an infeasible relaxation, and reports whether it proves the marking a dead end.
func (d *deadEnds) learn() bool {
	least, denominator := math.Inf(1), 1.0
	for _, y := range d.program.Ray() {
		least = min(least, math.Abs(y))
	}
	for _, y := range d.program.Ray() {
		for step := denominator; math.Abs(math.Remainder(y/least*denominator, 1)) > slight; denominator += step {
			if d.work += 20; denominator > maxDenominator {
				return false
			}
		}
	}
	p, ok := d.potentialOf(d.program.Ray(), denominator/least)
	if ok = ok && p.steps(d.marking) == petri.Unlimited; ok {
		d.known = slices.Insert(d.known[:min(len(d.known), keptDeadEnds-1)], 0, p)
	}
	return ok
}
