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
	p := newSpeller(l.Facts, logic.NewGraph())
	congruences, ghosts := p.congruences()
	parts := append(p.exclusions(), congruences...)
	for _, i := range l.inequalities {
		parts = append(parts, vass.AtLeast(p.graph, p.marking, i))
	}
	for _, c := range slices.Concat(l.clauses, cubes) {
		parts = append(parts, p.cube(c...).Not())
	}
	answer.Proof = &certificate.Proof{Graph: p.graph, Invariant: p.graph.And(parts...), Marking: p.marking, Ghosts: ghosts}
	return answer
}

// speller turns facts into terms.
type speller struct {
	facts   *Facts
	graph   *logic.Graph
	marking []linear.Var
}

func newSpeller(f *Facts, g *logic.Graph) speller {
	p := speller{facts: f, graph: g}
	for range f.Net.Places {
		p.marking = append(p.marking, g.NewNumber(linear.Naturals()))
	}
	return p
}

func (p speller) cube(literals ...Literal) logic.Term {
	all := make([]logic.Term, len(literals))
	for i, l := range literals {
		all[i] = vass.AtLeast(p.graph, p.marking, petri.Inequality{Sum: p.facts.sums[l.Form], Bound: l.Bound})
	}
	return p.graph.And(all...)
}

func (p speller) exclusions() (parts []logic.Term) {
	x := p.facts.pairs
	if x == nil {
		return nil
	}
	marked := make([]logic.Term, len(p.marking))
	for _, place := range x.Places {
		if marked[place] = p.cube(Literal{formOf(place), 1}); !x.Markable(place) {
			parts = append(parts, marked[place].Not())
			continue
		}
		var rivals []logic.Term
		for rival := range x.Rivals(place) {
			if rival < place {
				rivals = append(rivals, marked[rival])
			} else if rival == place {
				rivals = append(rivals, p.cube(Literal{formOf(place), 2}))
			}
		}
		parts = append(parts, p.graph.And(marked[place], p.graph.Or(rivals...)).Not())
	}
	return parts
}

// congruences spells each stride that was used as a row of the state equation, with ghosts that count firings.
func (p speller) congruences() (parts []logic.Term, ghosts []certificate.Ghost) {
	f, counts := p.facts, map[petri.Transition]linear.Var{}
	for form, s := range f.strides {
		if !s.used {
			continue
		}
		row := vass.SumOver(p.marking, f.sums[form])
		for _, t := range slices.Concat(f.raisers[form], f.raisers[form^1]) {
			if _, known := counts[t]; !known {
				counts[t] = p.graph.NewNumber(linear.Naturals())
				ghosts = append(ghosts, certificate.Ghost{Var: counts[t], Transition: t, Constant: 1})
			}
			row = append(row, linear.Monomial{Coefficient: -int64(f.shift(t, Form(form))), Var: counts[t]})
		}
		parts = append(parts, p.graph.Compare(row, linear.Equal, int64(s.residue)))
	}
	return parts, ghosts
}
