package logic_test

import (
	"math"
	"math/big"
	"testing"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
)

func TestComparisonsAreExactAndShared(t *testing.T) {
	g := logic.NewGraph()
	x := g.NewNumber(linear.Domain{Integer: true})
	huge := linear.Sum{{Coefficient: math.MaxInt64, Var: x}, {Coefficient: 0, Var: x}, {Coefficient: math.MaxInt64, Var: x}}
	if g.Compare(huge, linear.Greater, 5) != g.Compare(huge, linear.LessOrEqual, 5).Not() {
		t.Error("a comparison and its negation have different nodes")
	}
	for value := int64(-1); value <= 1; value++ {
		e := logic.NewEvaluator(g, nil)
		e.Number = func(linear.Var) *big.Rat { return big.NewRat(value, 1) }
		for relation, want := range map[linear.Relation]bool{
			linear.Less: value < 0, linear.LessOrEqual: value <= 0, linear.Equal: value == 0,
			linear.GreaterOrEqual: value >= 0, linear.Greater: value > 0,
		} {
			if e.Holds(g.Compare(huge, relation, 0)) != want || g.Compare(nil, relation, -value*math.MaxInt64) != logic.Constant(want) {
				t.Errorf("%d %v 0 should be %v", value, relation, want)
			}
		}
	}
}

func TestCongruence(t *testing.T) {
	for modulus := int64(1); modulus <= 4; modulus++ {
		for remainder := int64(-5); remainder <= 5; remainder++ {
			f := logic.NewFormula()
			term := f.Congruent(linear.Sum{{Coefficient: 1, Var: f.Graph.NewNumber(linear.Domain{Integer: true})}}, remainder, modulus)
			for x := int64(-6); x <= 6; x++ {
				quotient, residue := new(big.Int).DivMod(big.NewInt(x), big.NewInt(modulus), new(big.Int))
				e := logic.NewEvaluator(f.Graph, nil)
				e.Number = func(v linear.Var) *big.Rat {
					return new(big.Rat).SetInt([]*big.Int{big.NewInt(x), quotient, residue}[v])
				}
				if _, definition := f.Constraint(0); !e.Holds(definition[0]) || e.Holds(term) != ((x-remainder)%modulus == 0) {
					t.Errorf("%d = %d modulo %d", x, remainder, modulus)
				}
			}
		}
	}
}
