package pdr

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/check/internal/regress"
	"github.com/reachsat/reachsat/frontends/petri"
)

// obstacles is how many predecessors are blocked in passing for the sake of one wider cube
// (Hassan, Bradley and Somenzi, 2013).
const obstacles = 3

// generalise widens a cube that can be a lemma of a level, and then finds the last level that it can have.
// If thorough, it learns other lemmas where they help.
func (f *frames) generalise(ctx context.Context, best outcome, level regress.Level, thorough bool) (outcome, error) {
	w := widener{frames: f, ctx: ctx, best: best, level: level, thorough: thorough, err: f.Pay(ctx)}
	// Upper bounds go first: lemmas without them are met again far more often.
	order := slices.Clone(best.core)
	slices.SortStableFunc(order, func(a, b regress.Literal) int { return int(b.Form&1 - a.Form&1) })
	for _, l := range order {
		if i := w.best.core.Index(l.Form); i >= 0 {
			w.try(slices.Delete(slices.Clone(w.best.core), i, i+1))
		}
	}
	for _, l := range w.best.core {
		w.weaken(l)
	}
	for w.thorough = false; w.best.level <= f.top; {
		if w.level = w.best.level + 1; !w.try(w.best.core) {
			break
		}
	}
	return w.best, w.err
}

type widener struct {
	*frames
	ctx      context.Context
	best     outcome
	level    regress.Level
	thorough bool
	err      error
}

// try reports whether a cube will do, and then makes it the best.
func (w *widener) try(c regress.Cube) bool {
	for blocked := 0; w.err == nil; blocked++ {
		result := w.check(c, w.level)
		if w.err = w.Pay(w.ctx); w.err == nil && result.core != nil {
			w.best = result
			return true
		}
		if w.err != nil || !w.thorough || blocked == obstacles || w.level == 1 {
			break
		}
		if result = w.check(result.before, w.level-1); result.core == nil {
			break
		}
		if result, w.err = w.generalise(w.ctx, result, w.level-1, false); w.err == nil {
			w.learn(result.core, result.level)
		}
	}
	return false
}

// weaken lowers the bound of a literal. Inductiveness is not monotone in it, so the likeliest bounds come first.
func (w *widener) weaken(l regress.Literal) {
	floor := max(w.Floor(l.Form), -petri.MaxTokens)
	lower := func(bound petri.Tokens) bool {
		i := w.best.core.Index(l.Form)
		if i < 0 || bound <= floor || bound >= l.Bound {
			return false
		}
		c := slices.Clone(w.best.core)
		if c[i].Bound = bound; !w.try(c) {
			return false
		}
		l.Bound = bound
		return true
	}
	if floor > -petri.MaxTokens && lower(floor+1) {
		return
	}
	if start := w.AtStart(l.Form); start > floor && start < l.Bound {
		lower(start + 1)
	}
	for step, growing := petri.Tokens(1), true; step > 0; {
		if growing = lower(l.Bound-step) && growing && step < 1<<40; growing {
			step *= 2
		} else {
			step /= 2
		}
	}
}
