package presburger_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/internal/oracle"
)

// world is an assignment to a small problem over integers.
type world struct {
	bits    uint8
	numbers [4]int64
}

func (w world) holds(l cnf.Lit) bool { return (w.bits>>l.Var()&1 == 1) != l.Negated() }

func (w world) value(s linear.Sum) (total int64) {
	for _, m := range s {
		total += m.Coefficient * w.numbers[m.Var]
	}
	return total
}

// enumeration follows a solver with the list of all models of its problem.
type enumeration struct {
	*mirror
	*rand.Rand
	models []world
}

func (e *enumeration) growLit() {
	v := e.newLit().Var()
	for _, w := range e.models {
		w.bits |= 1 << v
		e.models = append(e.models, w)
	}
}

func (e *enumeration) growNumber() {
	low := between(e.Rand, -4, 1)
	high := low + between(e.Rand, 0, 6)
	v := e.newNumber(linear.Domain{Integer: true, Lower: linear.At(low), Upper: linear.At(high)})
	var models []world
	for _, w := range e.models {
		for w.numbers[v] = low; w.numbers[v] <= high; w.numbers[v]++ {
			models = append(models, w)
		}
	}
	e.models = models
}

func (e *enumeration) randomSum() (s linear.Sum) {
	size := []int64{1, 3, 9}[e.IntN(3)]
	for range e.IntN(6) {
		s = append(s, linear.Monomial{Coefficient: between(e.Rand, -size, size), Var: linear.Var(e.IntN(len(e.problem.Numbers)))})
	}
	return s
}

func (e *enumeration) growConstraint() {
	guard, s, relation, bound := e.randomLits(e.Rand, 1)[0], e.randomSum(), linear.Relation(e.IntN(5)), between(e.Rand, -2, 2)
	if len(e.models) > 0 {
		bound += e.models[e.IntN(len(e.models))].value(s)
	}
	if e.IntN(3) == 0 {
		guard = 0
	}
	e.constrain(guard, s, relation, bound)
	e.models = slices.DeleteFunc(e.models, func(w world) bool { return (guard == 0 || w.holds(guard)) && !relation.Admits(int(w.value(s)-bound)) })
}

func (e *enumeration) growClause() {
	clause := e.randomLits(e.Rand, 2+e.IntN(3))
	e.clause(clause...)
	e.models = slices.DeleteFunc(e.models, func(w world) bool { return !slices.ContainsFunc(clause, w.holds) })
}

// least returns the least value of an objective under assumptions, if they have a model.
func (e *enumeration) least(objective linear.Sum, assumptions []cnf.Lit) (least int64, found bool) {
	for _, w := range e.models {
		if !slices.ContainsFunc(assumptions, func(l cnf.Lit) bool { return !w.holds(l) }) && (!found || w.value(objective) < least) {
			least, found = w.value(objective), true
		}
	}
	return least, found
}

func (e *enumeration) ask(t *rapid.T) {
	assumptions := e.randomLits(e.Rand, e.IntN(4))
	var objective linear.Sum
	var outcome cnf.Outcome
	var err error
	if e.IntN(2) == 0 {
		outcome, err = e.Solve(t.Context(), assumptions...)
	} else {
		objective = e.randomSum()
		outcome, err = e.Minimise(t.Context(), objective, assumptions...)
	}
	least, found := e.least(objective, assumptions)
	if err != nil || found != (outcome == cnf.Satisfiable) {
		t.Fatalf("%v (%v) under %v for %+v", outcome, err, assumptions, e.problem)
	}
	if found {
		if checkModel(t, e, e.problem.Assuming(assumptions)); objective.Value(e.Number).Num().Int64() != least {
			t.Fatalf("%v is %v, want %d, under %v for %+v", objective, objective.Value(e.Number), least, assumptions, e.problem)
		}
		return
	}
	core := e.Core()
	if _, found := e.least(nil, core); found || slices.ContainsFunc(core, func(l cnf.Lit) bool { return !slices.Contains(assumptions, l) }) {
		t.Fatalf("%v is no core of %v for %+v", core, assumptions, e.problem)
	}
}

func TestCallSequencesAgreeWithEnumeration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := &enumeration{mirror: newMirror(t), Rand: oracle.Random(t), models: []world{{}}}
		e.growLit()
		e.growNumber()
		for range rapid.IntRange(10, 60).Draw(t, "calls") {
			switch choice := e.IntN(12); {
			case choice < 3 && e.problem.Vars < 5:
				e.growLit()
			case choice < 6 && len(e.problem.Numbers) < len(world{}.numbers):
				e.growNumber()
			case choice < 2 || choice == 6 || choice == 7:
				e.growConstraint()
			case choice == 8:
				e.growClause()
			default:
				e.ask(t)
			}
		}
	})
}
