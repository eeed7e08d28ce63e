package logic_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/internal/oracle"
)

func TestTermsHaveTheirTruthTables(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, mirror := logic.NewGraph(), logic.NewGraph()
		terms, mirrored := oracle.NewTerms(oracle.Random(t), g), oracle.NewTerms(nil, mirror)
		assignment := 0
		direct := logic.NewEvaluator(g, func(v logic.Var) bool { return assignment>>v&1 != 0 })
		negated := logic.NewEvaluator(mirror, func(v logic.Var) bool { return assignment>>v&1 == 0 })
		for range 60 {
			term, table := terms.Next()
			imported := mirror.Import(g, term, func(v logic.Var) logic.Term { return mirrored.Vars[v].Not() })
			for assignment = range 1 << oracle.TableVars {
				direct.Reset()
				negated.Reset()
				if want := table.At(assignment); direct.Holds(term) != want || negated.Holds(imported) != want {
					t.Fatalf("term %d under %06b should be %v", term, assignment, want)
				}
			}
		}
	})
}

func TestEqualTermsAreShared(t *testing.T) {
	g := logic.NewGraph()
	a, b, c := g.NewVar(), g.NewVar(), g.NewVar()
	for i, pair := range [][2]logic.Term{
		{g.And(a, b, c), g.And(c, logic.True, a, b, a)},
		{g.Or(a, b), g.And(b.Not(), a.Not()).Not()},
		{g.Xor(a, b.Not()), g.Iff(b, a)},
		{g.And(a, b, a.Not()), logic.False},
		{g.AtLeast(2, a, logic.True, b), g.Or(a, b)},
		{g.AtLeast(2, a, b, c), g.AtLeast(2, a, logic.False, b, c)},
	} {
		if pair[0] != pair[1] {
			t.Errorf("pair %d is %v", i, pair)
		}
	}
}
