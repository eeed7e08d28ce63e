package presburger_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/presburger"
	"github.com/reachsat/reachsat/solvers/solvertest"
)

// family is a kind of random problem.
type family int

const (
	plain  family = iota // small coefficients over integers, most of them unbounded
	parity               // equations and thin strips whose coefficients nearly share a factor
	mixed                // integers and rationals
	huge                 // coefficients and bounds up to the ends of int64
	families
)

func (f family) coefficient(r *rand.Rand, factor int64) int64 {
	switch {
	case f == parity && r.IntN(6) > 0:
		return factor * between(r, -4, 4)
	case f == huge && r.IntN(3) == 0:
		return []int64{math.MinInt64, math.MaxInt64, 1 << 62, int64(r.Uint64()), int64(r.Uint64()) >> 30}[r.IntN(5)]
	}
	return between(r, -7, 7)
}

func (f family) problem(r *rand.Rand) *cnf.Problem {
	p := &cnf.Problem{Vars: cnf.Var(between(r, 1, 5))}
	lit := func() cnf.Lit { return cnf.Lit(2 + r.IntN(2*int(p.Vars))) }
	for range r.IntN(5) {
		p.Add(lit(), lit())
	}
	for range between(r, 2, 6) {
		p.Numbers = append(p.Numbers, linear.Domain{
			Integer: f < mixed || r.IntN(3) > 0,
			Lower:   linear.Limit{Set: r.IntN(3) == 0, Value: between(r, -9, 0)},
			Upper:   linear.Limit{Set: r.IntN(5) == 0, Value: between(r, 0, 30)},
		})
	}
	for range between(r, 1, 8) {
		c, factor := cnf.Linear{Constraint: linear.Constraint{Relation: linear.Relation(r.IntN(5)), Bound: f.coefficient(r, 1)}}, between(r, 2, 6)
		for range between(r, 2, 4) {
			c.Sum = append(c.Sum, linear.Monomial{Coefficient: f.coefficient(r, factor), Var: linear.Var(r.IntN(len(p.Numbers)))})
		}
		if r.IntN(2) == 0 {
			c.Guard = lit()
		}
		if f == parity && r.IntN(2) == 0 {
			c.Relation = linear.GreaterOrEqual
			p.Linear = append(p.Linear, c)
			c.Relation, c.Bound = linear.LessOrEqual, c.Bound+between(r, 0, 2)
		}
		p.Linear = append(p.Linear, c)
	}
	return p
}

// askZ3 decides many problems in one process, since starting it costs more than a problem does.
func askZ3(t failer, problems []*cnf.Problem) (outcomes []cnf.Outcome) {
	var script strings.Builder
	script.WriteString("(set-option :timeout 100)\n")
	for _, p := range problems {
		_, text, _ := strings.Cut(assertions(t, p), "(declare-") // the options and the logic cannot be set twice
		script.WriteString("(push)\n(declare-" + text + "(check-sat)\n(pop)\n")
	}
	z3 := exec.Command("z3", "-in", "-T:5")
	z3.Stdin = strings.NewReader(script.String())
	output, err := z3.Output()
	// A limit that strikes between two searches shows as an error.
	for line := range strings.Lines(string(output)) {
		if strings.Contains(line, "canceled") {
			break
		}
		if strings.HasPrefix(line, "(error") {
			t.Fatalf("z3: %s", line)
		}
		outcomes = append(outcomes, outcomeOf(line))
	}
	if len(output) == 0 {
		must(t, err)
	}
	return append(outcomes, make([]cnf.Outcome, len(problems))...)[:len(problems)]
}

// Each check is one problem, so RAPID_CHECKS sets their number. The problems go to Z3 in batches.
func TestAgreesWithZ3(t *testing.T) {
	needZ3(t)
	var problems []*cnf.Problem
	var ours []cnf.Outcome
	var tally [3][3]int // by our outcome and that of Z3
	compare := func() {
		for i, theirs := range askZ3(t, problems) {
			// A model was checked already, but a refutation is worth more of Z3's time.
			if theirs == cnf.Unknown && ours[i] == cnf.Unsatisfiable {
				theirs = timeZ3(t, problems[i]).outcome
			}
			if tally[ours[i]][theirs]++; disagree(ours[i], theirs) {
				t.Errorf("%v, but z3 says %v, for %+v", ours[i], theirs, *problems[i])
			}
		}
		problems, ours = nil, nil
	}
	total, unknown := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		// The stream of rapid repeats small seeds, which the count tells apart.
		r := rand.New(rand.NewPCG(oracle.Random(t).Uint64(), uint64(total)))
		p := family(r.IntN(int(families))).problem(r)
		s := solvertest.Feed(start(t, presburger.Backend()), p)
		outcome, err := s.Solve(t.Context())
		switch total++; {
		case errors.Is(err, presburger.ErrBudget):
			unknown++
		case outcome == cnf.Satisfiable:
			checkModel(t, s, p)
		default:
			must(t, err)
		}
		if problems, ours = append(problems, p), append(ours, outcome); len(problems) == 250 {
			compare()
		}
	})
	compare()
	t.Logf("outcomes (unknown, satisfiable, unsatisfiable), ours by those of z3: %v", tally)
	if unknown > 2+total/1000 {
		t.Errorf("%d of %d problems are unknown", unknown, total)
	}
}

// Solve, which agrees with Z3, is the reference: nothing is below a minimum, and something is below any other model.
func TestMinimiseAgreesWithSolve(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := oracle.Random(t)
		p, objective := family(r.IntN(int(huge))).problem(r), sum(between(r, -3, 3), between(r, -3, 3))
		s := solvertest.Feed(start(t, presburger.Backend()), p).(solvers.Minimiser)
		outcome, err := s.Minimise(t.Context(), objective)
		want := cnf.Unsatisfiable
		if errors.Is(err, solvers.ErrNoMinimum) {
			want = cnf.Satisfiable
			outcome, _ = s.Solve(t.Context())
		}
		if outcome != cnf.Satisfiable {
			return
		}
		checkModel(t, s, p)
		value := objective.Value(s.Number)
		if value.Num().BitLen()+value.Denom().BitLen() > 60 {
			return
		}
		scale := value.Denom().Int64()
		p.Linear = append(p.Linear, cnf.Linear{Constraint: linear.Constraint{
			Sum: sum(scale*objective[0].Coefficient, scale*objective[1].Coefficient), Relation: linear.Less, Bound: value.Num().Int64(),
		}})
		if got, _ := solvertest.Feed(start(t, presburger.Backend()), p).Solve(t.Context()); disagree(got, want) {
			t.Fatalf("below %v (%v) the problem is %v: %+v", value, err, got, *p)
		}
	})
}
