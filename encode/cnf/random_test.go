package cnf_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/encodings"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/internal/oracle"
)

func drawOptions(t *rapid.T, random *rand.Rand) cnf.Options {
	var settings []string
	for _, key := range encodings.Table() {
		settings = append(settings, key.Name+"="+key.Values[random.IntN(len(key.Values))])
	}
	t.Log(settings)
	return cnf.Options{Choices: choose(t, settings...), Weighted: random.IntN(2) == 0}
}

// Constraints and goals come in any order and with either sign.
func TestBooleanFormulasAgainstTruthTables(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := oracle.Random(t)
		h := newHarness(t, drawOptions(t, random))
		terms := oracle.NewTerms(random, h.Graph)
		terms.Exercise(h.Formula, func(goals []logic.Term, want oracle.TruthTable) {
			if found := h.satisfiable(goals...); found != (want != 0) || found && !want.At(terms.Assignment(h.value)) {
				t.Fatalf("satisfiable: %v; the models are %064b", found, want)
			}
		})
	})
}

// Brute force looks so far from zero, and a missing limit is replaced by so much.
const (
	searchRadius = 9
	smallBound   = 3
)

// point is a value for each of two integers and a Boolean variable.
type point struct {
	numbers [2]int64
	flag    bool
}

// tabulated is a term with its meaning.
type tabulated struct {
	logic.Term
	holds func(point) bool
}

func (a tabulated) notIf(negate bool) tabulated {
	return tabulated{a.NotIf(negate), func(p point) bool { return a.holds(p) != negate }}
}

func drawComparison(random *rand.Rand, g *logic.Graph) tabulated {
	sum := make(linear.Sum, 1+random.IntN(3))
	for i := range sum {
		sum[i] = linear.Monomial{Coefficient: random.Int64N(7) - 3, Var: linear.Var(random.IntN(2))}
	}
	relation, bound := linear.Relation(random.IntN(5)), random.Int64N(13)-6
	return tabulated{g.Compare(sum, relation, bound), func(p point) bool {
		difference := -bound
		for _, m := range sum {
			difference += m.Coefficient * p.numbers[m.Var]
		}
		return relation.Admits(int(difference))
	}}
}

func drawTerm(random *rand.Rand, g *logic.Graph, depth int) tabulated {
	var term tabulated
	switch kind := random.IntN(4 + 2*depth); {
	case kind == 0:
		term = tabulated{g.VarTerm(0), func(p point) bool { return p.flag }}
	case kind < 4:
		term = drawComparison(random, g)
	default:
		a, b := drawTerm(random, g, depth-1), drawTerm(random, g, depth-1)
		term = tabulated{g.And(a.Term, b.Term), func(p point) bool { return a.holds(p) && b.holds(p) }}
	}
	return term.notIf(random.IntN(2) == 0)
}

// drawDomain also returns the values that the documented meaning of the bound leaves.
func drawDomain(random *rand.Rand) (domain, promised linear.Domain) {
	lower := random.Int64N(7) - 4
	domain = integers(lower, lower+random.Int64N(7))
	switch random.IntN(6) {
	case 0:
		return linear.Domain{Integer: true}, integers(-smallBound, smallBound)
	case 1:
		return linear.Domain{Integer: true, Lower: linear.At(lower)}, integers(lower, lower+smallBound)
	case 2:
		return linear.Domain{Integer: true, Upper: linear.At(lower)}, integers(lower-smallBound, lower)
	}
	return domain, domain
}

func within(domains []linear.Domain, p point) bool {
	for v, d := range domains {
		if d.Lower.Set && p.numbers[v] < d.Lower.Value || d.Upper.Set && p.numbers[v] > d.Upper.Value {
			return false
		}
	}
	return true
}

func pointsWithin(domains []linear.Domain) (points []point) {
	const side = 2*searchRadius + 1
	for code := range int64(2 * side * side) {
		if p := (point{[2]int64{code%side - searchRadius, code/side%side - searchRadius}, code >= side*side}); within(domains, p) {
			points = append(points, p)
		}
	}
	return points
}

func TestIntegerFormulasAgainstBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := oracle.Random(t)
		options := drawOptions(t, random)
		// The harness takes only short weighted constraints.
		options.Bound, options.Weighted = smallBound, options.Weighted && !options.OrderIntegers
		h := newHarness(t, options)
		flag, promised := h.Graph.NewVar(), make([]linear.Domain, 2)
		for v := range promised {
			var domain linear.Domain
			domain, promised[v] = drawDomain(random)
			h.Graph.NewNumber(domain)
		}
		domains := h.Graph.Domains()
		points := pointsWithin(domains)
		var constraints []tabulated
		for range 6 {
			for random.IntN(5) < 2 {
				c := drawTerm(random, h.Graph, random.IntN(2))
				h.Add(logic.AtLeastOne, c.Term)
				constraints, points = append(constraints, c), slices.DeleteFunc(points, c.notIf(true).holds)
			}
			goal := drawTerm(random, h.Graph, 2)
			if h.satisfiable(goal.Term) {
				p := point{[2]int64{h.number(0).Num().Int64(), h.number(1).Num().Int64()}, h.value(flag)}
				if !within(domains, p) || !goal.holds(p) || slices.ContainsFunc(constraints, func(c tabulated) bool { return !c.holds(p) }) {
					t.Fatalf("%v is no model", p)
				}
			} else if i := slices.IndexFunc(points, func(p point) bool { return goal.holds(p) && (!h.encoder.Restricted() || within(promised, p)) }); i >= 0 {
				t.Fatalf("the model %v is lost; restricted: %v", points[i], h.encoder.Restricted())
			}
			if h.encoder.Restricted() && slices.Equal(domains, promised) {
				t.Fatalf("bounded integers are restricted")
			}
		}
	})
}
