package cnf_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/internal/memory"
)

func TestRestricted(t *testing.T) {
	natural, free := linear.Domain{Integer: true, Lower: linear.At(0)}, linear.Domain{Integer: true}
	fraction := linear.Domain{Lower: linear.At(0), Upper: linear.At(1)}
	row := func(relation linear.Relation, bound int64, coefficients ...int64) linear.Constraint {
		return linear.Constraint{Sum: sumOf(coefficients...), Relation: relation, Bound: bound}
	}
	for name, c := range map[string]struct {
		domains                 []linear.Domain
		rows                    []linear.Constraint
		satisfiable, restricted bool
	}{
		"a missing limit":        {[]linear.Domain{natural}, nil, true, true},
		"limits from a sum":      {[]linear.Domain{natural, natural}, []linear.Constraint{row(linear.Equal, 1000, 7, 11)}, true, false},
		"limits along a chain":   {[]linear.Domain{free, free, integers(90, 99)}, []linear.Constraint{row(linear.Equal, 0, 1, -2), row(linear.Equal, 5, 0, 1, 3)}, true, false},
		"a derived lower limit":  {[]linear.Domain{natural}, []linear.Constraint{row(linear.Greater, 500, 1)}, true, true},
		"beyond the bound":       {[]linear.Domain{free, free}, []linear.Constraint{row(linear.Equal, 500, 1, 1)}, false, true},
		"creeping limits":        {[]linear.Domain{natural, natural}, []linear.Constraint{row(linear.Less, 0, 1, -1), row(linear.Less, 0, -1, 1)}, false, true},
		"a contradiction":        {[]linear.Domain{natural, free}, []linear.Constraint{row(linear.Less, 0, 1)}, false, false},
		"an empty domain":        {[]linear.Domain{integers(1, 0), free}, nil, false, false},
		"a fraction":             {[]linear.Domain{fraction}, []linear.Constraint{row(linear.Equal, 1, 2)}, false, true},
		"between two integers":   {[]linear.Domain{{}}, []linear.Constraint{row(linear.Greater, 0, 1), row(linear.Less, 1, 1)}, false, true},
		"a rational that is one": {[]linear.Domain{fraction}, []linear.Constraint{row(linear.GreaterOrEqual, 1, 1)}, true, false},
		"offsets that cancel": {
			[]linear.Domain{integers(math.MaxInt64-3, math.MaxInt64), integers(math.MaxInt64-3, math.MaxInt64)},
			[]linear.Constraint{row(linear.Equal, 15, 5, -5)}, true, false,
		},
	} {
		h := newHarness(t, cnf.Options{})
		for _, domain := range c.domains {
			h.Graph.NewNumber(domain)
		}
		var terms []logic.Term
		for _, r := range c.rows {
			terms = append(terms, h.Graph.Compare(r.Sum, r.Relation, r.Bound))
		}
		all := h.Graph.And(terms...)
		h.Add(logic.AtLeastOne, all)
		if found := h.satisfiable(); found != c.satisfiable || h.encoder.Restricted() != c.restricted || found && !h.model().Holds(all) {
			t.Errorf("%s: satisfiable %v, restricted %v", name, found, h.encoder.Restricted())
		}
	}
}

func TestOnlyConstraintsLiftARestriction(t *testing.T) {
	h := newHarness(t, cnf.Options{})
	x := h.Graph.NewNumber(linear.Domain{Integer: true, Lower: linear.At(0)})
	for _, step := range []struct {
		limit      int64
		restricted bool
	}{{cnf.DefaultBound + 1, true}, {cnf.DefaultBound, false}} {
		limit := compare(h, 1, x, linear.LessOrEqual, step.limit)
		if !h.satisfiable(limit) || !h.encoder.Restricted() {
			t.Errorf("a goal of at most %d lifts the restriction", step.limit)
		}
		if h.Add(logic.AtLeastOne, limit); !h.satisfiable() || h.encoder.Restricted() != step.restricted {
			t.Errorf("with at most %d, restricted is not %v", step.limit, step.restricted)
		}
	}
}

func TestArithmeticTargetsGetConstraintsAsTheyAre(t *testing.T) {
	h := newHarness(t, cnf.Options{Numbers: true})
	x := h.Graph.NewNumber(linear.Domain{})
	h.Add(logic.AtLeastOne, h.Graph.And(compare(h, 2, x, linear.Greater, 1), compare(h, 3, x, linear.Less, 2)))
	p := h.encode()
	if p.Vars != 0 || len(p.Numbers) != 1 || len(p.Linear) != 2 || p.Linear[0].Guard != 0 || p.Linear[0].Relation != linear.Greater || h.encoder.Restricted() {
		t.Errorf("got %+v", p)
	}
}

func TestFullDefinitionsDetermineEveryGate(t *testing.T) {
	for setting, determined := range map[string]bool{"tseitin=polarity": false, "tseitin=full": true} {
		h := newHarness(t, cnf.Options{Choices: choose(t, setting)})
		vars := variables(h.Graph, 2)
		both := h.Graph.And(vars...)
		h.satisfiable(both)
		outcome, err := h.solver.Solve(t.Context(), h.encoder.Implying(vars[0]), h.encoder.Implying(vars[1]), h.encoder.Implying(both).Not())
		if err != nil || (outcome == cnf.Unsatisfiable) != determined {
			t.Errorf("%s: %v, %v", setting, outcome, err)
		}
	}
}

func TestNativeConstraintsNeedATargetThatTakesThem(t *testing.T) {
	for weighted, want := range map[bool]int{false: 0, true: 3} {
		h := newHarness(t, cnf.Options{Choices: choose(t, "at-most-one=native"), Weighted: weighted})
		vars := variables(h.Graph, 4)
		h.Add(logic.AtMostOne, vars...)
		h.Add(logic.AtLeastOne, h.Graph.AtLeast(2, vars...), h.Graph.Weighted(5, vars, []int64{1, 2, 3, 4}))
		if got := len(h.encode().Weighted); got != want {
			t.Errorf("%d weighted constraints, want %d", got, want)
		}
	}
}

func TestTighterBoundsShareACircuit(t *testing.T) {
	for _, setting := range settingsOf("cardinality") {
		h := newHarness(t, cnf.Options{Choices: choose(t, setting)})
		vars, weights := variables(h.Graph, 100), upTo(99)
		tighten := func(bound int) int {
			before := h.encoder.Problem.Len()
			h.encoder.Implying(h.Graph.AtLeast(bound, vars...).Not())
			h.encoder.Implying(h.Graph.Weighted(int64(10*bound), vars, weights).Not())
			return h.encode().Len() - before
		}
		if first, second := tighten(20), tighten(19); first < 1000 || second > 15 {
			t.Errorf("%s: %d clauses, then %d", setting, first, second)
		}
	}
}

func randomWeights(n int, limit int64) (weights []int64, total int64) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range n {
		weights = append(weights, 1+random.Int64N(limit))
		total += weights[i]
	}
	return weights, total
}

// halfOf adds one constraint, of the kind that a setting is for, over n variables.
func halfOf(f *logic.Formula, key string, n int, maxWeight int64) {
	switch vars := variables(f.Graph, n); key {
	case "at-most-one":
		f.Add(logic.AtMostOne, vars...)
	case "cardinality":
		f.Add(logic.AtLeastOne, f.Graph.AtLeast(n/2, vars...))
	default:
		weights, total := randomWeights(n, maxWeight)
		f.Add(logic.AtLeastOne, f.Graph.Weighted(total/2, vars, weights))
	}
}

func TestWhatIsTooLargeIsRefused(t *testing.T) {
	for name, c := range map[string]struct {
		setting string
		build   func(h *harness)
	}{
		"pairs":   {"at-most-one=pairwise", func(h *harness) { halfOf(h.Formula, "at-most-one", 20000, 1) }},
		"counter": {"cardinality=sequential", func(h *harness) { halfOf(h.Formula, "cardinality", 20000, 1) }},
		"diagram": {"pseudo-boolean=bdd", func(h *harness) { halfOf(h.Formula, "pseudo-boolean", 80, 1<<50) }},
		"order":   {"integers=order", func(h *harness) { h.Graph.NewNumber(integers(0, 1e9)) }},
		"range":   {"integers=binary", func(h *harness) { h.Graph.NewNumber(integers(math.MinInt64, math.MaxInt64)) }},
		"product": {"integers=binary", func(h *harness) {
			h.encoder.Implying(compare(h, math.MinInt64, h.Graph.NewNumber(integers(0, 9)), linear.Less, 5))
		}},
	} {
		h := newHarness(t, cnf.Options{Choices: choose(t, c.setting)})
		c.build(h)
		for range 2 {
			if err := h.encoder.Encode(t.Context()); !errors.Is(err, cnf.ErrTooLarge) {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

// forEachLargeConstraint runs a test on a formula with one constraint of many thousand clauses.
func forEachLargeConstraint(t *testing.T, test func(*testing.T, *logic.Formula, cnf.Options)) {
	for key, n := range map[string]int{"at-most-one": 5000, "cardinality": 1200, "pseudo-boolean": 800} {
		f := logic.NewFormula()
		halfOf(f, key, n, 7)
		for _, setting := range slices.DeleteFunc(settingsOf(key), func(s string) bool { return s == "at-most-one=pairwise" }) {
			t.Run(setting, func(t *testing.T) { test(t, f, cnf.Options{Choices: choose(t, setting)}) })
		}
	}
}

func TestMemoryLimit(t *testing.T) {
	forEachLargeConstraint(t, func(t *testing.T, f *logic.Formula, options cnf.Options) {
		for limit, want := range map[int64]error{1 << 16: memory.ErrLimit, 1 << 27: nil} {
			options.Memory = limit
			if err := cnf.NewEncoder(f, options).Encode(t.Context()); !errors.Is(err, want) {
				t.Errorf("within %d bytes: %v", limit, err)
			}
		}
	})
}

// impatient ends as soon as a problem has a clause.
type impatient struct {
	context.Context
	problem *cnf.Problem
}

func (c impatient) Err() error {
	if c.problem.Len() > 0 {
		return context.Canceled
	}
	return nil
}

func TestALargeConstraintCanBeInterruptedAndResumed(t *testing.T) {
	forEachLargeConstraint(t, func(t *testing.T, f *logic.Formula, options cnf.Options) {
		straight, resumed := cnf.NewEncoder(f, options), cnf.NewEncoder(f, options)
		if err := resumed.Encode(impatient{t.Context(), &resumed.Problem}); !errors.Is(err, context.Canceled) || resumed.Problem.Len() != 0 {
			t.Fatalf("%v, with %d clauses", err, resumed.Problem.Len())
		}
		if err := errors.Join(straight.Encode(t.Context()), resumed.Encode(t.Context())); err != nil {
			t.Fatal(err)
		}
		if got, want := resumed.Problem.Literals(), straight.Problem.Literals(); got != want {
			t.Errorf("%d literals, want %d", got, want)
		}
	})
}
