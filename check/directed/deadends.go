package directed

import (
	"math"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// deadEnds keeps inequalities that hold throughout the box, on sums that no firing raises.
// So a marking that fails one cannot reach the box. They come from rays of the relaxation, and are checked in integers.
type deadEnds struct {
	*relaxation
	known   []petri.Inequality // the latest to be of use come first
	changes []petri.Tokens     // scratch, by column
}

const (
	// keptDeadEnds limits the inequalities, so that trying them all costs less than a solve.
	keptDeadEnds = 128

	// maxScale limits the common denominator of a ray: beyond it any number looks like a fraction.
	maxScale = 1 << 12
)

// excludes reports whether the box is known to be out of reach from a marking.
func (d *deadEnds) excludes(m petri.Marking) bool {
	for i, q := range d.known {
		if d.work += pace.Work(5 + 3*len(q.Sum)); !q.Sum.AtLeast(m, q.Bound) {
			copy(d.known[1:], d.known[:i])
			d.known[0] = q
			return true
		}
	}
	return false
}

// learn takes the ray of an infeasible relaxation, and reports whether it proves the marking a dead end.
func (d *deadEnds) learn() bool {
	q, ok := d.roundRay()
	if ok = ok && !q.Sum.AtLeast(d.marking, q.Bound) && d.neverRises(q.Sum); ok {
		d.known = slices.Insert(d.known[:min(len(d.known), keptDeadEnds-1)], 0, q)
	}
	return ok
}

// roundRay adds up ends of the box, with integer multipliers in about the proportions of the ray.
func (d *deadEnds) roundRay() (q petri.Inequality, ok bool) {
	least, scale := math.Inf(1), 1.0
	for _, y := range d.program.Ray() {
		least = min(least, math.Abs(y))
	}
	for _, y := range d.program.Ray() {
		for step := scale; math.Abs(math.Remainder(y/least*scale, 1)) > 1e-5; scale += step {
			if d.work += 20; scale > maxScale {
				return q, false
			}
		}
	}
	for row, y := range d.program.Ray() {
		if !(math.Abs(y/least*scale) < 1<<53) {
			return q, false
		}
		factor, end := petri.Tokens(math.Round(y/least*scale)), d.box[row].low
		if factor < 0 {
			end = d.box[row].high
		}
		if q.Bound, ok = petri.MulAdd(factor, end, q.Bound); !ok || max(end, -end) > petri.MaxTokens {
			return q, false
		}
		for _, a := range d.sums[row] {
			if a.Weight, ok = petri.MulAdd(factor, a.Weight, 0); !ok {
				return q, false
			}
			q.Sum = append(q.Sum, a)
		}
	}
	d.work += pace.Work(100 * len(q.Sum))
	q.Sum, ok = q.Sum.Normal()
	return q, ok
}

func (d *deadEnds) neverRises(sum petri.Sum) bool {
	if d.changes == nil {
		d.changes = make([]petri.Tokens, len(d.columns))
	}
	sound := true
	for _, a := range sum {
		for _, e := range d.rows[a.Place] {
			// Below 2^53 the coefficient is the weight itself.
			change, fits := petri.MulAdd(a.Weight, petri.Tokens(e.Value), d.changes[e.Index])
			d.changes[e.Index], sound = change, sound && fits && math.Abs(e.Value) < 1<<53
		}
		d.work += pace.Work(5 * len(d.rows[a.Place]))
	}
	for _, a := range sum {
		for _, e := range d.rows[a.Place] {
			d.changes[e.Index], sound = 0, sound && d.changes[e.Index] <= 0
		}
	}
	return sound
}
