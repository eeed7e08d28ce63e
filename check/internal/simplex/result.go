package simplex

import (
	"iter"
	"math"
)

// Solution yields the columns that are positive in the optimum, with their values.
func (p *Program) Solution() iter.Seq2[int32, float64] {
	return func(yield func(int32, float64) bool) {
		for _, j := range p.basic {
			if int(j) < len(p.columns) && p.value[j] > tolerance && !yield(j, p.value[j]) {
				return
			}
		}
	}
}

// Activity returns the value of a row in the optimum.
func (p *Program) Activity(row int32) float64 { return -p.value[p.slack(row)] }

// ReducedCost returns by how much, at least, the optimum rises with each unit of a column that is forced into it.
func (p *Program) ReducedCost(column int32) float64 { return p.reduced[column] }

// Duals yields the multipliers of the rows that show an optimum to be one, signed like those of Ray.
// Their sum exceeds no column's cost.
func (p *Program) Duals() iter.Seq2[int32, float64] {
	return func(yield func(int32, float64) bool) {
		for i, reduced := range p.reduced[len(p.columns):] {
			if math.Abs(reduced) > leastPivot && !yield(int32(i), -reduced) {
				return
			}
		}
	}
}

// Ray yields the multipliers of the rows that show a program to be infeasible (Farkas): their sum has no positive
// entry, and yet must be positive. A positive multiplier goes with a lower bound, and a negative one with an upper.
func (p *Program) Ray() iter.Seq2[int32, float64] {
	return func(yield func(int32, float64) bool) {
		for _, i := range p.row.support {
			if math.Abs(p.row.at[i]) > leastPivot && !yield(i, p.row.at[i]) {
				return
			}
		}
	}
}
