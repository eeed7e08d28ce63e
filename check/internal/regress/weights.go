package regress

import (
	"context"
	"math/big"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers"
)

// weigher looks for weights of the places that no transition raises and that make a cube heavier than any start.
// By Farkas's lemma they exist exactly if the rational state equation has no solution in the cube.
type weigher struct {
	*Space
	formula *logic.Formula
	session *solvers.Session
	places  []petri.Place // that have a weight; it is the variable of the same position
	weights map[petri.Place]linear.Var
	signs   []logic.Term // by weight: it is not negative
	start   linear.Sum   // at most the negated weight of any start
	asked   int
}

func newWeigher(s *Space, places []petri.Place, open func(*logic.Formula) *solvers.Session) *weigher {
	w := &weigher{Space: s, formula: logic.NewFormula(), places: places, weights: map[petri.Place]linear.Var{}}
	g, domain := w.formula.Graph, linear.Domain{}
	if s.monotone {
		domain.Lower = linear.At(0)
	}
	for _, p := range places {
		w.weights[p] = g.NewNumber(domain)
	}
	for _, p := range places {
		weight, info := w.times(1, p), &s.Net.Places[p]
		w.signs = append(w.signs, g.Compare(weight, linear.GreaterOrEqual, 0))
		if info.Initial > 0 {
			w.start = append(w.start, w.times(-info.Initial, p)...)
		}
		if info.Extra == petri.Unlimited {
			w.neverPositive(weight)
		} else if info.Extra > 0 {
			excess := w.multiplier()
			w.neverPositive(append(weight, linear.Monomial{Coefficient: -1, Var: excess}))
			w.start = append(w.start, linear.Monomial{Coefficient: -int64(info.Extra), Var: excess})
		}
	}
	for _, t := range s.live {
		w.addTransition(t)
	}
	s.Work += 500 * pace.Work(len(places)+len(s.live))
	w.session = open(w.formula)
	return w
}

func (w *weigher) times(factor petri.Tokens, p petri.Place) linear.Sum {
	if v, ok := w.weights[p]; ok {
		return linear.Sum{{Coefficient: int64(factor), Var: v}}
	}
	return nil
}

func (w *weigher) multiplier() linear.Var {
	return w.formula.Graph.NewNumber(linear.Domain{Lower: linear.At(0)})
}

func (w *weigher) neverPositive(sum linear.Sum) {
	g := w.formula.Graph
	known := g.Len()
	if row := g.Compare(sum, linear.LessOrEqual, 0); g.Len() > known {
		w.formula.Add(logic.AtLeastOne, row)
	}
}

// addTransition asks that a transition add no weight where it is just enabled, and no more with further tokens.
func (w *weigher) addTransition(t petri.Transition) {
	info := &w.Net.Transitions[t]
	var change linear.Sum
	for _, a := range w.moves[t].effect {
		change = append(change, w.times(a.Weight, a.Place)...)
	}
	var sources []petri.Place
	slopes := map[petri.Place]linear.Sum{}
	flow := func(from, to petri.Place, factor petri.Tokens) {
		sources, slopes[from] = append(sources, from), append(slopes[from], w.times(factor, to)...)
		change = append(change, w.times(w.mulAdd(factor, petri.Weight(info.Pre, from), 0), to)...)
	}
	for _, a := range info.Assign {
		change = append(change, w.times(a.Constant, a.Place)...)
		flow(a.Place, a.Place, -1)
		for _, source := range a.Sum {
			flow(source.Place, a.Place, source.Weight)
		}
	}
	for _, p := range sources {
		w.neverPositive(slopes[p])
	}
	w.neverPositive(change)
}

// separate returns the weights for a cube and the literals that they refute, or nil if it finds none.
func (w *weigher) separate(ctx context.Context, c Cube) (weights petri.Sum, core Cube, err error) {
	w.asked++
	g, gap := w.formula.Graph, slices.Clone(w.start)
	// The weights must be at least a combination of the literals. Most lower bounds can use the weight itself.
	multipliers, shares := make([]linear.Var, len(c)), map[petri.Place]linear.Sum{}
	for i, l := range slices.Backward(c) {
		var own bool
		if multipliers[i], own = w.weights[l.Form.Place()]; !own || l.Form.Negative() || shares[l.Form.Place()] != nil {
			multipliers[i] = w.multiplier()
			for _, a := range w.sums[l.Form] {
				shares[a.Place] = append(shares[a.Place], linear.Monomial{Coefficient: -int64(a.Weight), Var: multipliers[i]})
			}
		}
		gap = append(gap, linear.Monomial{Coefficient: int64(l.Bound), Var: multipliers[i]})
	}
	var goals []logic.Term
	for i, p := range w.places {
		if shares[p] != nil {
			goals = append(goals, g.Compare(append(shares[p], w.times(1, p)...), linear.GreaterOrEqual, 0))
		} else if !w.monotone {
			goals = append(goals, w.signs[i])
		}
	}
	if outcome, err := w.session.Solve(ctx, append(goals, g.Compare(gap, linear.GreaterOrEqual, 1))...); outcome != cnf.Satisfiable {
		return nil, nil, err
	}
	for i, l := range c {
		if w.session.Number(multipliers[i]).Sign() > 0 {
			core = append(core, l)
		}
	}
	weights, fits := w.wholeWeights()
	if !fits {
		return nil, nil, nil
	}
	return weights, core, nil
}

// wholeWeights scales the weights of the model to coprime integers, and reports whether those are small.
func (w *weigher) wholeWeights() (weights petri.Sum, fits bool) {
	var values []*big.Rat
	var divisor, common big.Int
	multiple := big.NewInt(1)
	for i, p := range w.places {
		if value := w.session.Number(linear.Var(i)); value.Sign() != 0 {
			weights, values = append(weights, petri.Arc{Place: p}), append(values, value)
			divisor.GCD(nil, nil, &divisor, value.Num())
			common.GCD(nil, nil, multiple, value.Denom())
			multiple.Mul(multiple, common.Quo(value.Denom(), &common))
		}
	}
	for i, value := range values {
		whole := new(big.Rat).SetFrac(multiple, &divisor)
		if whole.Mul(whole, value); whole.Num().BitLen() > 30 {
			return nil, false
		}
		weights[i].Weight = petri.Tokens(whole.Num().Int64())
	}
	return weights, true
}

// neverRaises checks exactly that no firing of a transition adds to a sum.
func (s *Space) neverRaises(t petri.Transition, sum petri.Sum) bool {
	if !s.Assigns(t) {
		change, fits := s.change(t, sum)
		return fits && change <= 0
	}
	after, fits := s.Net.Before(t, petri.Inequality{Sum: sum})
	slopes, normal := append(after.Sum, sum.Negated()...).Normal()
	change := -after.Bound
	for _, a := range slopes {
		if fits = fits && a.Weight < 0; fits {
			change, fits = petri.MulAdd(a.Weight, petri.Weight(s.Net.Transitions[t].Pre, a.Place), change)
		}
	}
	return fits && normal && change <= 0
}
