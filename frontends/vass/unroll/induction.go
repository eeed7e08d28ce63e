package unroll

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/certificate"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/vass"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/internal/stats"
)

// Induction is the step case of k-induction (Sheeran, Singh and Stålmarck, 2000): a path of single steps from any
// marking that some invariants admit.
type Induction struct {
	path          *Path
	lemmas, traps int // how many are in the formula
}

// NewInduction adds the first state to a formula. With equation, that is all numbers and solves the state equation.
func (p *Plan) NewInduction(ctx context.Context, f *logic.Formula, equation bool) (_ *Induction, err error) {
	defer stats.Enter(ctx, stats.Encode).Leave()
	if p.facts == nil {
		if p.facts, err = p.findFacts(ctx); err != nil {
			return nil, err
		}
	}
	if err := pace.Spend(ctx, pace.Work(100*p.arcs+300*len(p.boolean))); err != nil {
		return nil, err
	}
	path := p.newPath(f, Steps, equation)
	marking, _ := path.startAnywhere(equation)
	for _, fact := range path.spell(marking, p.facts.exclusions[:p.facts.affordable], func(group []logic.Term) logic.Term {
		f.Add(logic.AtMostOne, group...)
		return logic.True
	}) {
		path.require(fact)
	}
	return &Induction{path: path}, nil
}

// startAnywhere makes the first state, and returns it with its equation, if it is to have one.
func (p *Path) startAnywhere(solved bool) (first []value, equation *vass.Equation) {
	if solved {
		equation = vass.NewEquation(p.formula, p.plan.net)
	}
	for q, boolean := range p.boolean {
		switch {
		case solved:
			first = append(first, variable(equation.Marking[q]))
		case boolean:
			first = append(first, value{boolean: true, marked: p.graph.NewVar()})
		default:
			first = append(first, variable(p.graph.NewNumber(linear.Naturals())))
		}
	}
	p.states = [][]value{first}
	return first, equation
}

// spell returns the terms for the bounds of places and some exclusions. Of numbers that are safe, it limits the sum.
func (p *Path) spell(state []value, exclusions [][]petri.Place, atMostOne func([]logic.Term) logic.Term) (terms []logic.Term) {
	for _, bound := range p.plan.facts.bounds {
		terms = append(terms, p.holds(state, bound))
	}
	for _, group := range exclusions {
		if !slices.ContainsFunc(group, func(q petri.Place) bool { return p.boolean[q] || !p.plan.pairs.Safe(q) }) {
			terms = append(terms, p.holds(state, atMost(1, group...)))
			continue
		}
		marked := make([]logic.Term, len(group))
		for i, q := range group {
			marked[i] = p.atLeast(state[q], 1)
		}
		terms = append(terms, atMostOne(marked))
	}
	return terms
}

// Assume adds the traps that were found and the new ones of a growing list of invariants.
func (in *Induction) Assume(lemmas []petri.Inequality) {
	p, traps := in.path, in.path.plan.facts.traps
	for _, lemma := range slices.Concat(lemmas[in.lemmas:], traps[in.traps:]) {
		// Where there are no numbers, a lemma with large weights would cost more than it gives.
		if p.counted || !slices.ContainsFunc(lemma.Sum, func(a petri.Arc) bool { return p.boolean[a.Place] && a.Weight*a.Weight != 1 }) {
			p.require(p.holds(p.states[0], lemma))
		}
	}
	in.lemmas, in.traps = len(lemmas), len(traps)
}

// Refute looks for traps that the first state of a model leaves empty, and reports whether there are any.
func (in *Induction) Refute(ctx context.Context, model lowering.Model) (bool, error) {
	var empty []petri.Place
	for q, v := range in.path.states[0] {
		if v.boolean && !model.Value(v.marked) || !v.boolean && model.Number(v.sum[0].Var).Sign() == 0 {
			empty = append(empty, petri.Place(q))
		}
	}
	plan := in.path.plan
	traps, err := plan.trapsWithin(ctx, empty)
	plan.facts.traps = append(plan.facts.traps, traps...)
	return len(traps) > 0, err
}

// Goals says that so many steps from outside a plain target lead into it. With lean, each must also serve the target
// or a later one. That is so in a shortest run, and proves far more, but a [certificate.Proof] cannot say it.
func (in *Induction) Goals(ctx context.Context, target *predicate.Predicate, depth int, lean bool) (goals []logic.Term, err error) {
	defer stats.Enter(ctx, stats.Encode).Leave()
	for at := range depth + 1 {
		reached, err := in.path.reaches(ctx, target, at)
		if err != nil {
			return nil, err
		}
		goals = append(goals, reached.NotIf(at < depth))
	}
	serving := depth
	if !lean {
		serving = min(depth, 1)
	}
	served, err := in.path.serve(ctx, target, in.path.fired[depth-serving:depth])
	return slices.Concat(goals, in.path.Moves(depth), served), err
}

// Proof returns the proof for goals that were not lean and are unsatisfiable, if no shorter run reaches the target.
func (in *Induction) Proof(lemmas []petri.Inequality, depth int) *certificate.Proof {
	plan := in.path.plan
	p := plan.newPath(logic.NewFormula(), Steps, true)
	state, equation := p.startAnywhere(in.path.counted)
	proof := &certificate.Proof{Graph: p.graph, Depth: depth, Marking: make([]linear.Var, len(state))}
	for q, v := range state {
		proof.Marking[q] = v.sum[0].Var
	}
	terms := p.spell(state, plan.facts.exclusions, func(group []logic.Term) logic.Term { return p.graph.AtLeast(2, group...).Not() })
	for _, lemma := range slices.Concat(lemmas, plan.facts.traps) {
		terms = append(terms, vass.AtLeast(p.graph, proof.Marking, lemma))
	}
	if equation != nil {
		proof.Ghosts, terms = equation.Ghosts, append(terms, equation.Invariant)
	}
	proof.Invariant = p.graph.And(terms...)
	return proof
}
