package cnf_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
)

func TestAtMostOneExhaustively(t *testing.T) {
	forEachValue(t, "at-most-one", func(t *testing.T, options cnf.Options) {
		for n := range 41 {
			h := newHarness(t, options)
			terms := variables(h.Graph, n)
			for i := range terms {
				terms[i] = terms[i].NotIf(i%3 == 1)
			}
			h.Add(logic.AtMostOne, terms...)
			none := make([]logic.Term, n)
			for i, a := range terms {
				none[i] = a.Not()
				for j, b := range terms[:i] {
					if h.satisfiable(a, b) {
						t.Fatalf("terms %d and %d of %d are both allowed", i, j, n)
					}
				}
			}
			if !h.satisfiable(none...) || slices.ContainsFunc(terms, func(a logic.Term) bool { return !h.satisfiable(a) }) {
				t.Fatalf("none or one of %d is forbidden", n)
			}
		}
	})
}

// checkSum compares each bound on a sum, and its negation, with the sum under each assignment.
func checkSum(t *testing.T, options cnf.Options, weights, bounds []int64) {
	for _, bound := range bounds {
		// Alone, a bound gets the smallest circuit that serves it. It is also checked without a guard.
		alone, asserted, denied := newHarness(t, options), newHarness(t, options), newHarness(t, options)
		var vars []logic.Term
		var term logic.Term
		for _, h := range []*harness{alone, asserted, denied} {
			vars = variables(h.Graph, len(weights))
			term = h.Graph.Weighted(bound, vars, weights)
		}
		asserted.Add(logic.AtLeastOne, term)
		denied.Add(logic.AtLeastOne, term.Not())
		for assignment := range 1 << len(vars) {
			goals, sum := make([]logic.Term, len(vars)), int64(0)
			for i, v := range vars {
				goals[i], sum = v.NotIf(assignment>>i&1 == 0), sum+weights[i]*int64(assignment>>i&1)
			}
			reached := sum >= bound
			if alone.satisfiable(append(goals, term)...) != reached || alone.satisfiable(append(goals, term.Not())...) == reached ||
				asserted.satisfiable(goals...) != reached || denied.satisfiable(goals...) == reached {
				t.Fatalf("at least %d of %v under %b", bound, weights, assignment)
			}
		}
	}
}

func upTo(last int64) (bounds []int64) {
	for bound := range last + 1 {
		bounds = append(bounds, bound)
	}
	return bounds
}

func TestCardinalityExhaustively(t *testing.T) {
	forEachValue(t, "cardinality", func(t *testing.T, options cnf.Options) {
		for n := range 10 {
			checkSum(t, options, slices.Repeat([]int64{1}, n), upTo(int64(n)+1))
		}
	})
}

// A counter that is cut off at its bound has many more shapes than short lists show.
func TestCardinalityOfLongerLists(t *testing.T) {
	forEachValue(t, "cardinality", func(t *testing.T, options cnf.Options) {
		options.Weighted = false
		random := rand.New(rand.NewPCG(1, 2))
		for n := 10; n < 40; n++ {
			for bound := 2; bound < n; bound++ {
				h := newHarness(t, options)
				vars := variables(h.Graph, n)
				term := h.Graph.AtLeast(bound, vars...)
				for round := range 6 {
					goals, count := make([]logic.Term, n), bound-round%2
					for rank, i := range random.Perm(n) {
						goals[i] = vars[i].NotIf(rank >= count)
					}
					if right := term.NotIf(count < bound); !h.satisfiable(append(goals, right)...) || h.satisfiable(append(goals, right.Not())...) {
						t.Fatalf("at least %d of %d, with %d true", bound, n, count)
					}
				}
			}
		}
	})
}

func TestPseudoBooleanExhaustively(t *testing.T) {
	forEachValue(t, "pseudo-boolean", func(t *testing.T, options cnf.Options) {
		for code := range int64(4 * 4 * 4 * 4) {
			weights := []int64{1 + code&3, 1 + code>>2&3, 1 + code>>4&3, 1 + code>>6}
			if slices.IsSorted(weights[1:]) {
				checkSum(t, options, weights, upTo(weights[0]+weights[1]+weights[2]+weights[3]+1))
			}
		}
		checkSum(t, options, []int64{7, 1, 12, 7, 3, 16, 5}, upTo(52))
		checkSum(t, options, []int64{6, 33, 3, 129}, upTo(172))
		const huge = logic.MaxTotalWeight / 4
		checkSum(t, options, []int64{huge, huge - 1, huge - 2, huge, 1}, []int64{1, huge, 2*huge - 2, 2 * huge, 4*huge - 3})
	})
}

func TestComparisonsOfOneIntegerExhaustively(t *testing.T) {
	forEachValue(t, "integers", func(t *testing.T, options cnf.Options) {
		for _, lower := range []int64{-3, 0, math.MinInt64, math.MaxInt64 - 6} {
			for span := range int64(7) {
				h := newHarness(t, options)
				x := h.Graph.NewNumber(integers(lower, lower+span))
				if h.satisfiable(compare(h, 1, x, linear.Greater, lower+span)) || h.satisfiable(compare(h, 1, x, linear.Less, lower)) {
					t.Fatalf("a value outside %d..%d", lower, lower+span)
				}
				for i := range span + 1 {
					checkComparisons(t, h, x, lower+i)
				}
			}
		}
	})
}

func checkComparisons(t *testing.T, h *harness, x linear.Var, value int64) {
	fixed := compare(h, 1, x, linear.Equal, value)
	for _, coefficient := range []int64{-2, 1, 3} {
		for relation := range linear.Greater + 1 {
			for _, bound := range []int64{math.MinInt64, -4, -1, 0, 3, 4, math.MaxInt64} {
				term := compare(h, coefficient, x, relation, bound)
				if !h.satisfiable(fixed) || h.number(x).Num().Int64() != value {
					t.Fatalf("%d cannot be spelled", value)
				}
				holds := h.model().Holds(term)
				if h.satisfiable(fixed, term) != holds || h.satisfiable(fixed, term.Not()) == holds {
					t.Fatalf("%d * %d %v %d", coefficient, value, relation, bound)
				}
			}
		}
	}
}
