package cdcl

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/internal/memory"
)

// The clock starts near its end, so that most runs renumber the stamps.
func TestQueueGivesTheNewestUnassignedVariable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		q, truths := queue{clock: math.MaxUint32 - 8}, make([]truth, 2)
		q.grow(memory.NewMeter(0), 0)
		var order []cnf.Var // oldest first
		assigned := func(v cnf.Var) bool { return truths[v.Lit()] != unassigned }
		t.Repeat(map[string]func(*rapid.T){
			"grow": func(*rapid.T) {
				q.grow(memory.NewMeter(0), cnf.Var(len(order)+1))
				order, truths = append(order, cnf.Var(len(order)+1)), append(truths, unassigned, unassigned)
			},
			"flip": func(t *rapid.T) {
				if v := cnf.Var(rapid.IntRange(0, len(order)).Draw(t, "variable")); assigned(v) {
					truths[v.Lit()] = unassigned
					q.release(v)
				} else if v != 0 {
					truths[v.Lit()] = isTrue
				}
			},
			"bump": func(t *rapid.T) {
				bumped := slices.DeleteFunc(slices.Clone(order), func(v cnf.Var) bool { return !assigned(v) || rapid.Bool().Draw(t, "spared") })
				q.bump(slices.Sorted(slices.Values(bumped)))
				order = append(slices.DeleteFunc(order, func(v cnf.Var) bool { return slices.Contains(bumped, v) }), bumped...)
			},
			"": func(t *rapid.T) {
				open := slices.DeleteFunc(append([]cnf.Var{0}, order...), assigned)
				if got, _ := q.next(truths); got != open[len(open)-1] {
					t.Fatalf("got %d of %v", got, open)
				}
			},
		})
	})
}
