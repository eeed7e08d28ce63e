package solvertest

import (
	"cmp"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
)

// The sizes that keep the assignments to a few thousand.
const (
	maxVars    = 8
	maxNumbers = 3
	maxSpan    = 3 // of a numeric variable's domain
)

// assignment gives a value to every variable that a sequence can declare.
type assignment struct {
	truths  uint16 // bit v-1 is variable v
	numbers [maxNumbers]int8
}

func (a assignment) holds(l cnf.Lit) bool { return (a.truths>>(l.Var()-1)&1 != 0) != l.Negated() }

func (a assignment) value(sum linear.Sum) (total int64) {
	for _, m := range sum {
		total += m.Coefficient * int64(a.numbers[m.Var])
	}
	return total
}

func (a assignment) reaches(c cnf.Weighted) bool {
	total := int64(0)
	for i, l := range c.Lits {
		if a.holds(l) {
			total += c.Weights[i]
		}
	}
	return total >= c.Bound
}

func (a assignment) meets(c cnf.Linear) bool {
	return c.Guard != 0 && !a.holds(c.Guard) || c.Relation.Admits(cmp.Compare(a.value(c.Sum), c.Bound))
}

// models lists all the solutions of a problem.
type models []assignment

func everyAssignment() models {
	all := make(models, 1<<maxVars)
	for i := range all {
		all[i].truths = uint16(i)
	}
	return all
}

func (m models) where(keep func(assignment) bool) (kept models) {
	for _, a := range m {
		if keep(a) {
			kept = append(kept, a)
		}
	}
	return kept
}

func (m models) assuming(lits []cnf.Lit) models {
	return m.where(func(a assignment) bool {
		return !slices.ContainsFunc(lits, func(l cnf.Lit) bool { return !a.holds(l) })
	})
}

func (m models) withNumber(v linear.Var, domain linear.Domain) (extended models) {
	for _, a := range m {
		for value := domain.Lower.Value; value <= domain.Upper.Value; value++ {
			a.numbers[v] = int8(value)
			extended = append(extended, a)
		}
	}
	return extended
}

func (m models) outcome() cnf.Outcome {
	if len(m) == 0 {
		return cnf.Unsatisfiable
	}
	return cnf.Satisfiable
}

func (m models) least(objective linear.Sum) int64 {
	best := slices.MinFunc(m, func(a, b assignment) int { return cmp.Compare(a.value(objective), b.value(objective)) })
	return best.value(objective)
}
