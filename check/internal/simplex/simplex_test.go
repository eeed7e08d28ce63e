package simplex

import (
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/internal/pace"
)

// randomProgram has the shape of a net's matrix: a few small entries in each column.
func randomProgram(r *rand.Rand, rows, columns int) *Program {
	costs, matrix := make([]float64, columns), make([][]Entry, rows)
	for j := range costs {
		costs[j] = 1 + float64(r.IntN(2))*r.Float64()
		for i, k := r.IntN(rows), 0; k < 2+r.IntN(3) && i < rows; i, k = i+1+r.IntN(8), k+1 {
			matrix[i] = append(matrix[i], Entry{int32(j), []float64{1, -1, 1, -1, 2, -3}[r.IntN(6)]})
		}
	}
	p := New(costs)
	for _, row := range matrix {
		p.AddRow(row)
	}
	return p
}

func randomBound(r *rand.Rand, p *Program) {
	low := float64(r.IntN(6) - 3)
	bounds := [][2]float64{{low, low}, {low, low + 2}, {low, math.Inf(1)}, {math.Inf(-1), low}, {math.Inf(-1), math.Inf(1)}}[r.IntN(5)]
	p.Bound(r.Int32N(int32(len(p.rows))), bounds[0], bounds[1])
}

// dualBound returns what some multipliers of the rows promise, and their sum.
func dualBound(p *Program, multipliers map[int32]float64) (bound float64, sum []float64) {
	sum = make([]float64, len(p.columns))
	for i, y := range multipliers {
		bound -= max(y*p.lower[p.slack(i)], y*p.upper[p.slack(i)])
		for _, e := range p.rows[i] {
			sum[e.Index] += y * e.Value
		}
	}
	return bound, sum
}

func checkOptimum(t *rapid.T, p *Program) {
	cost, activity, duals := 0.0, make([]float64, len(p.rows)), maps.Collect(p.Duals())
	for j, x := range p.Solution() {
		if cost += x * p.cost[j]; p.upper[j] == 0 {
			t.Fatalf("the banned column %d has the value %v", j, x)
		}
		for _, e := range p.columns[j] {
			activity[e.Index] += x * e.Value
		}
	}
	for i := range int32(len(p.rows)) {
		v, a := p.slack(i), activity[i]
		if -a < p.lower[v]-1e-4 || -a > p.upper[v]+1e-4 || math.Abs(a-p.Activity(i)) > 1e-4 {
			t.Fatalf("row %d has the value %v", i, a)
		}
	}
	bound, sum := dualBound(p, duals)
	for j, s := range sum {
		if reduced := p.ReducedCost(int32(j)); reduced < -1e-4 && p.upper[j] > 0 || math.Abs(p.cost[j]-s-reduced) > 1e-4 {
			t.Fatalf("column %d has the reduced cost %v, and claims %v", j, p.cost[j]-s, reduced)
		}
	}
	if math.Abs(bound-cost) > 1e-4*(1+cost) {
		t.Fatalf("the cost is %v, and the duals promise %v", cost, bound)
	}
}

func checkRay(t *rapid.T, p *Program) {
	bound, sum := dualBound(p, maps.Collect(p.Ray()))
	for j, s := range sum {
		if s > 1e-4 && p.upper[j] > 0 || bound <= 0 {
			t.Fatalf("the ray promises %v, and has %v in column %d", bound, s, j)
		}
	}
}

func TestEveryOutcomeHasItsCertificate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		rows := 1 + r.IntN(40)
		p := randomProgram(r, rows, 1+r.IntN(4*rows))
		for range 40 {
			for range r.IntN(6) {
				randomBound(r, p)
			}
			switch r.IntN(20) {
			case 0:
				p.Restart(p.cost)
			case 1, 2:
				p.Bound(p.AddRow([]Entry{{r.Int32N(int32(len(p.columns))), 1}}), 1, math.Inf(1))
			case 4, 5, 6:
				p.Ban(r.Int32N(int32(len(p.columns))))
			case 7:
				p.LiftBans()
			case 3:
				ctx, cancel := pace.Within(context.Background(), pace.Work(r.IntN(2000)))
				_, _ = p.Solve(ctx)
				cancel()
				continue
			}
			switch status, err := p.Solve(context.Background()); status {
			case Optimal:
				checkOptimum(t, p)
			case Infeasible:
				checkRay(t, p)
			case Stalled:
				t.Fatalf("it stalls: %v", err)
			}
		}
	})
}

func BenchmarkSolveAgain(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 0))
	p := randomProgram(r, 2000, 10000)
	ctx, spent := pace.Measure(context.Background())
	for b.Loop() {
		randomBound(r, p)
		if _, err := p.Solve(ctx); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(spent())/float64(b.N), "work/op")
}
