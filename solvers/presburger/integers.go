package presburger

import (
	"context"
	"math"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers/presburger/internal/exact"
	"github.com/reachsat/reachsat/solvers/presburger/internal/simplex"
)

// effort is what one search has spent on integers, the only part of it that might not end.
type effort struct {
	refinements   int
	plain         int // how many of them come before any lattice or large cut
	spent, budget int
	startedOver   bool
	solvable      bool // the equations alone were found to have an integer solution
	takenBack     int  // the refinements when the simplex last went back to exact pivots

	// Of the simplex, when the search began.
	strainBefore int
	workBefore   pace.Work
}

func (t *theory) newEffort() effort {
	return effort{plain: 4 + t.structural/2, budget: 20_000 + 200*t.structural, strainBefore: t.lp.Strain(), workBefore: t.lp.Reported()}
}

// strainPerRefinement is how much work on long numbers takes about as long as a refinement on short ones.
const strainPerRefinement = 16

// charge counts a refinement of a variable's value, which costs more as that grows longer.
func (t *theory) charge(v simplex.Var) error {
	e, words := &t.effort, 1+t.lp.Value(v).Real.Bits()/64
	e.refinements++
	if e.spent += words * words; e.spent+(t.lp.Strain()-e.strainBefore)/strainPerRefinement > e.budget {
		return ErrBudget
	}
	return nil
}

// How many branches are made in floating point before the exact simplex gets a turn: first from the origin,
// and then at doubling intervals with the same basis, which cuts need. Such a turn may cost as much as the search
// so far: branching alone is quicker for each step, but can go on for ever where a few cuts end the search.
const (
	startOverAfter = 8
	takeBackAfter  = 32
)

func (t *theory) leaveFloatingPoint(ctx context.Context) (left bool, err error) {
	switch e := &t.effort; {
	case e.refinements >= startOverAfter && !e.startedOver:
		e.startedOver = true
		t.lp.StartOver()
		return true, nil
	case e.refinements >= takeBackAfter && e.refinements > 2*e.takenBack:
		e.takenBack = e.refinements
		return true, t.lp.TakeBack(ctx, t.lp.Reported()-e.workBefore)
	}
	return false, nil
}

// Refine excludes the present point if it is fractional.
func (t *theory) Refine(ctx context.Context) (split cnf.Lit, err error) {
	if t.wish.relaxed {
		return 0, nil
	}
	v := t.fractional()
	if v == simplex.None {
		return 0, nil
	}
	if err := t.charge(v); err != nil {
		return 0, err
	}
	if e := &t.effort; !e.solvable && e.refinements >= firstLook && e.refinements&(e.refinements-1) == 0 && e.refinements < e.plain {
		if form, err := t.lookAtEquations(ctx); err != nil {
			return 0, err
		} else if form != simplex.None {
			return t.branch(form), nil
		}
	}
	// Plain branching and small cuts keep the numbers small, and a large problem may need many of them.
	switch n := t.effort.refinements - t.effort.plain; {
	case n >= 8 && n&(n-1) == 0:
		return t.branchToCube(ctx, v)
	case t.effort.refinements%4 == 1 && t.cut(v, smallCutBits):
		return 0, nil
	case n <= 0:
	case n%8 == 3 && t.cut(v, largeCutBits):
		return 0, nil
	case n%2 == 0:
		form, err := t.fractionalForm(ctx, t.byNarrowness())
		if err != nil {
			return 0, err
		}
		if form != simplex.None {
			v = form
		}
	}
	return t.branch(v), nil
}

// firstLook is the number of refinements after which the equations get a look, and then each time that has doubled.
const firstLook = 8

// lookAtEquations returns a form that the equations alone fix at a fraction, or None. No plain branching refutes
// a parity, so a large problem should not wait for its lattice. The look costs a part of the search so far at most.
func (t *theory) lookAtEquations(ctx context.Context) (simplex.Var, error) {
	limited, cancel := pace.Within(ctx, (t.lp.Reported()-t.effort.workBefore)/2)
	defer cancel()
	form, err := t.fractionalForm(limited, t.equations())
	t.effort.solvable = form == simplex.None && err == nil
	return form, context.Cause(ctx)
}

// fractional returns a structural variable that should be an integer and is not, or None. The choice is scattered,
// since always taking the first keeps pushing the fraction round the same few.
func (t *theory) fractional() simplex.Var {
	chosen, least := simplex.None, uint64(math.MaxUint64)
	t.work += 5 * pace.Work(t.lp.Len())
	for v := range simplex.Var(t.lp.Len()) {
		if t.integer[v] && t.lp.Form(v) == nil && !t.lp.Value(v).IsInt() {
			if rank := v.Scatter(uint64(t.effort.refinements)); rank <= least {
				chosen, least = v, rank
			}
		}
	}
	return chosen
}

// branch returns a literal that, true or false, excludes the fractional value of a variable.
// It leads towards zero, where there is less room to get lost.
func (t *theory) branch(v simplex.Var) cnf.Lit {
	floor := t.lp.Value(v).Floor()
	down := t.literal(bound{v, simplex.Upper, floor})
	if floor.Real.Cmp(exact.Rat{}) < 0 {
		return down.Not()
	}
	return down
}
