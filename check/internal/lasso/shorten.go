package lasso

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/lasso"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
)

// Limits on shortening, which only makes a lasso easier to read.
const (
	maxShortened   = 20_000 // firings
	shorteningWork = 10 * pace.Millisecond
)

// trimmer tests what is left of a lasso when steps are cut out.
type trimmer struct {
	*ledger
	initial []petri.Arc
	marking petri.Marking // the initial one, between calls
	balance petri.Marking // all 0, between calls
}

// shorten cuts ever smaller pieces out of the loop and the stem, as in delta debugging.
func (m *model) shorten(ctx context.Context, l lasso.Lasso) *lasso.Lasso {
	if max(l.Stem.Steps.Len(), l.Loop.Len()) > maxShortened {
		return &l
	}
	t := &trimmer{ledger: m.newLedger(), marking: m.Net.InitialMarking(), balance: make(petri.Marking, len(m.Net.Places))}
	t.initial = labelOf(t.marking)
	ctx, end := pace.Within(ctx, shorteningWork)
	defer end()
	parts := [2]trace.Trace{l.Stem.Steps.Flat(), l.Loop.Flat()}
	for width := max(len(parts[0]), len(parts[1])); width > 0; width /= 2 {
		for _, k := range []int{1, 0} {
			for i := len(parts[k]) - width; i >= 0 && pace.Spend(ctx, 50*pace.Work(len(parts[0])+len(parts[1]))) == nil; {
				cut := parts
				cut[k] = slices.Concat(parts[k][:i], parts[k][m.rejoin(parts[k], i, i+width):])
				if t.mend(&cut) {
					parts = cut
				}
				i = min(i-(width+1)/2, len(parts[k])-width)
			}
		}
	}
	return &lasso.Lasso{Stem: trace.Script{Steps: trace.Fold(parts[0].Steps())}, Loop: trace.Fold(parts[1].Steps())}
}

// rejoin returns the first position, from some on, at which the control is where it is at another.
func (m *model) rejoin(steps trace.Trace, like, from int) int {
	source := func(t petri.Transition) state { return m.stateAmong(m.Net.Transitions[t].Pre, noState) }
	q := source(steps[like])
	for from < len(steps) && q != noState && source(steps[from]) != q {
		from++
	}
	return from
}

// mend drops the steps of a stem and a loop that cannot fire, and reports whether the rest is a fair lasso.
func (t *trimmer) mend(parts *[2]trace.Trace) bool {
	stem, fits := t.play(parts[0])
	t.clear()
	t.markAmong(t.initial)
	for _, step := range stem {
		t.markAmong(t.effects[step])
	}
	var loop trace.Trace
	if fits {
		loop, fits = t.play(parts[1])
	}
	for _, step := range slices.Backward(slices.Concat(stem, loop)) {
		t.Net.Unfire(t.marking, step)
	}
	*parts = [2]trace.Trace{stem, loop}
	return fits && len(loop) > 0 && t.repeats(loop)
}

func (t *trimmer) play(steps trace.Trace) (fired trace.Trace, fits bool) {
	fired = make(trace.Trace, 0, len(steps))
	for _, step := range steps {
		if t.Net.Enabled(t.marking, step) {
			if fired = append(fired, step); !t.Net.Fire(t.marking, step) {
				return fired, false
			}
		}
	}
	return fired, true
}

func (t *trimmer) markAmong(arcs []petri.Arc) {
	for _, a := range arcs {
		if t.marking[a.Place] > 0 {
			t.mark(a.Place)
		}
	}
}

// repeats reports whether a loop that has fired lowers no place and is fair.
func (t *trimmer) repeats(loop trace.Trace) bool {
	for _, step := range loop {
		t.fire(step)
		for _, a := range t.effects[step] {
			t.balance[a.Place] += a.Weight
		}
	}
	_, fails := t.debt()
	for _, step := range loop {
		for _, a := range t.effects[step] {
			fails, t.balance[a.Place] = fails || t.balance[a.Place] < 0, 0
		}
	}
	return !fails
}
