package regress

import (
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/arith"
	"github.com/reachsat/reachsat/internal/pace"
)

// large limits the bounds that rows see and the total of their weights, so that their arithmetic cannot wrap.
const large petri.Tokens = 1 << 30

// row says that a weighted sum of forms is at most a constant.
type row struct {
	terms  []Literal    // with positive weights for bounds
	slack  petri.Tokens // the constant less the terms at their lower bounds
	open   int32        // how many terms have no lower bound, and are left out of the slack
	reach  petri.Tokens // with this much slack nothing is implied
	queued bool
}

type use struct{ row, weight int32 }

// seen weakens a lower bound to one that is not large, or else to none, which counts as open.
func seen(lower petri.Tokens) (value petri.Tokens, open int32) {
	if lower < -large {
		return 0, 1
	}
	return min(lower, large), 0
}

func terms(sum petri.Sum) []Literal {
	all := make([]Literal, len(sum), len(sum)+1)
	for i, a := range sum {
		all[i] = term(a)
	}
	return all
}

// addRow adds a row at the root, unless its numbers are too large.
func (f *Facts) addRow(terms []Literal, atMost petri.Tokens) {
	r, total := row{terms: terms, slack: atMost, queued: true}, petri.Tokens(0)
	for _, t := range terms {
		if total += t.Bound; total > large {
			return
		}
		value, open := seen(f.lower[t.Form])
		r.slack, r.open = r.slack-t.Bound*value, r.open+open
	}
	for _, t := range terms {
		f.uses[t.Form] = append(f.uses[t.Form], use{int32(len(f.rows)), int32(t.Bound)})
	}
	f.meter.Charge(32 * int64(len(terms)))
	f.Work += 100 + 40*pace.Work(len(terms))
	r.reach = petri.Unlimited
	f.queue, f.rows = append(f.queue, int32(len(f.rows))), append(f.rows, r)
	f.settle()
	f.measure(&f.rows[len(f.rows)-1])
}

// measure sets the reach of a row from the bounds at the root.
func (f *Facts) measure(r *row) {
	r.reach = 0
	for _, t := range r.terms {
		lower, below := seen(f.lower[t.Form])
		negated, above := seen(f.lower[t.Form^1])
		if below+above > 0 {
			r.reach = petri.Unlimited
			return
		}
		r.reach = max(r.reach, t.Bound*(-negated-lower))
	}
}

// tighten tells the rows that a bound has risen, and reports false on a conflict.
func (f *Facts) tighten(form Form, was, now petri.Tokens) (consistent bool) {
	before, opened := seen(was)
	after, open := seen(now)
	consistent = true
	for _, u := range f.uses[form] {
		r := &f.rows[u.row]
		r.slack -= petri.Tokens(u.weight) * (after - before)
		switch r.open += open - opened; {
		case r.open == 0 && r.slack < 0:
			f.conflict, consistent = reason{kind: byRow, index: u.row}, false
		case r.open <= 1 && r.slack < r.reach && !r.queued:
			r.queued, f.queue = true, append(f.queue, u.row)
		}
	}
	f.Work += 6 * pace.Work(len(f.uses[form]))
	return consistent
}

func (f *Facts) loosen(form Form, was, now petri.Tokens) {
	before, opened := seen(was)
	after, open := seen(now)
	for _, u := range f.uses[form] {
		r := &f.rows[u.row]
		r.slack, r.open = r.slack+petri.Tokens(u.weight)*(after-before), r.open-open+opened
	}
}

// visitRow bounds each term from above by the slack that the others leave.
func (f *Facts) visitRow(index int32) bool {
	r := &f.rows[index]
	f.Work += 5 * pace.Work(len(r.terms))
	for _, t := range r.terms {
		lower, open := seen(f.lower[t.Form])
		if open != r.open {
			continue
		}
		bound := -r.slack
		if t.Bound > 1 {
			bound = ceilDiv(bound, t.Bound)
		}
		if bound -= lower; bound > f.lower[t.Form^1] && max(bound, -bound) <= large &&
			!f.raise(Literal{t.Form ^ 1, bound}, reason{kind: byRow, index: index}) {
			return false
		}
	}
	return true
}

// adoptForms makes room for the forms that are new, and ties each sum to its places.
func (f *Facts) adoptForms() {
	first := Form(len(f.lower))
	for form := first; int(form) < len(f.sums); form++ {
		f.lower, f.latest, f.strides = append(f.lower, unbounded), append(f.latest, -1), append(f.strides, f.strideOf(form))
		f.uses, f.watches = append(f.uses, nil), append(f.watches, nil)
	}
	for form := first; int(form) < len(f.sums); form++ {
		if !f.simple(form) {
			f.addRow(append(terms(f.sums[form]), Literal{form ^ 1, 1}), 0)
		} else if !form.Negative() {
			f.raise(Literal{form, 0}, reason{})
		}
	}
	f.settle()
}

// strideOf finds the greatest common divisor of all changes to a form. It stands for any number of repetitions of
// any steps, where cubes alone would count them one by one.
func (f *Facts) strideOf(form Form) stride {
	start := f.AtStart(form)
	if f.monotone || max(start, -start) >= large || f.AtStart(form^1) != -start {
		return stride{}
	}
	var step petri.Tokens
	for _, side := range []Form{form, form ^ 1} {
		for _, t := range f.raisers[side] {
			change, fits := f.change(t, f.sums[side])
			step = arith.GCD(step, max(change, -change))
			if f.Work += 30; !fits || f.Assigns(t) || step == 1 || step >= large {
				return stride{}
			}
		}
	}
	return stride{step: step, residue: start}
}
