package regress

import (
	"slices"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/certificate"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/vass"
)

// Unreachable returns that answer. Its proof is the invariants, and that no marking is in one of some cubes.
func (l *Learner) Unreachable(query engine.Query, cubes []Cube) *engine.Answer {
	answer := &engine.Answer{Solver: l.solver}
	if !query.Certify {
		return answer
	}
	g := logic.NewGraph()
	p := prover{l.Facts, &certificate.Proof{Graph: g}}
	for range l.Net.Places {
		p.Marking = append(p.Marking, g.NewNumber(vass.Natural()))
	}
	parts := slices.Concat(p.exclusions(), p.congruences())
	for _, i := range l.inequalities {
		parts = append(parts, vass.AtLeast(g, p.Marking, i))
	}
	for _, c := range slices.Concat(l.clauses, cubes) {
		parts = append(parts, p.cube(c...).Not())
	}
	p.Invariant, answer.Proof = g.And(parts...), p.Proof
	return answer
}

type prover struct {
	*Facts
	*certificate.Proof
}

func (p prover) cube(literals ...Literal) logic.Term {
	all := make([]logic.Term, len(literals))
	for i, l := range literals {
		all[i] = vass.AtLeast(p.Graph, p.Marking, petri.Inequality{Sum: p.sums[l.Form], Bound: l.Bound})
	}
	return p.Graph.And(all...)
}

func (p prover) exclusions() (parts []logic.Term) {
	x := p.pairs
	if x == nil {
		return nil
	}
	marked := make([]logic.Term, len(x.places))
	for i, place := range x.places {
		marked[i] = p.cube(Literal{FormOf(place), 1})
	}
	for i, place := range x.places {
		if !x.markable.has(int32(i)) {
			parts = append(parts, marked[i].Not())
			continue
		}
		var rivals []logic.Term
		for j := range x.markable.without(x.rows[i]) {
			if int(j) < i {
				rivals = append(rivals, marked[j])
			} else if int(j) == i {
				rivals = append(rivals, p.cube(Literal{FormOf(place), 2}))
			}
		}
		parts = append(parts, p.Graph.And(marked[i], p.Graph.Or(rivals...)).Not())
	}
	return parts
}

// congruences says, for each stride and every k, that the form is not strictly between k and k+1 steps above its
// start. The negated form covers the values below.
func (p prover) congruences() (parts []logic.Term) {
	for form, s := range p.strides {
		if s.step < 2 {
			continue
		}
		if p.Universal == nil {
			p.Universal = []linear.Var{p.Graph.NewNumber(vass.Natural())}
		}
		rest := append(vass.SumOver(p.Marking, p.sums[form]), linear.Monomial{Coefficient: -int64(s.step), Var: p.Universal[0]})
		parts = append(parts, p.Graph.Or(
			p.Graph.Compare(rest, linear.LessOrEqual, int64(s.residue)),
			p.Graph.Compare(rest, linear.GreaterOrEqual, int64(s.residue+s.step))))
	}
	return parts
}
