package equation

import (
	"context"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/vass"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/internal/stats"
	"github.com/reachsat/reachsat/solvers"
)

// relaxation is the state equation and the facts that have been learnt. Each is inductive given the equation,
// and if it is derived, the facts before it.
type relaxation struct {
	*vass.Equation
	net       *petri.Net
	resources engine.Resources
	columns   []vass.Column
	formula   *logic.Formula
	solver    *solvers.Session
	steps     linear.Sum // the number of firings
	size      linear.Sum // that, and the tokens at an open start

	forward, backward *flow
	origin            []link[gauge] // what holds at every start
	dead, tested      []bool        // by column

	facts          []logic.Term
	known, derived map[logic.Term]bool
	rounded        bool  // the facts include those of roundRows
	lemmas         int   // how many of the shared ones are among the facts
	arcs           int   // of the net, counting a node as one
	charged        int64 // to the meter
}

// What an arc takes.
const (
	presolveWork = 50
	setUpWork    = 100
	arcBytes     = 100
)

// newRelaxation runs to its end even if the context does not, since it is near linear and is kept.
func newRelaxation(ctx context.Context, net *petri.Net, resources engine.Resources) *relaxation {
	defer stats.Enter(ctx, stats.Encode).Leave()
	r := &relaxation{
		net: net, resources: resources, formula: logic.NewFormula(), columns: presolve(net),
		known: map[logic.Term]bool{}, derived: map[logic.Term]bool{},
	}
	given := len(net.Places)
	for t := range net.Transitions {
		given += 1 + len(net.Transitions[t].Pre) + len(net.Transitions[t].Post)
	}
	_ = pace.Spend(ctx, presolveWork*pace.Work(given))
	r.Equation, r.solver = vass.NewMergedEquation(r.formula, net, r.columns), resources.Solver(r.formula)
	r.forward, r.backward = newFlow(net, r.columns, forward), newFlow(net, r.columns, backward)
	r.dead, r.tested = make([]bool, len(r.columns)), make([]bool, len(r.columns))
	for _, count := range r.Counts {
		r.steps = append(r.steps, linear.Monomial{Coefficient: 1, Var: count})
	}
	r.size = append(r.size, r.steps...)
	for p, info := range net.Places {
		if info.Initial > 0 {
			r.origin = append(r.origin, link[gauge]{gaugeOf(petri.Place(p)), info.Initial})
		}
		if info.Extra > 0 {
			r.size = append(r.size, r.Starts[p]...)
		}
	}
	for _, ghost := range r.Ghosts {
		if ghost.Sum != nil {
			r.learn(r.formula.Graph.Or(r.idle(r.forward.columnOf[ghost.Transition]).Not(), r.atMost(ghost.Var, 0)))
		}
	}
	r.arcs = len(net.Places) + len(r.columns) + len(r.forward.needs.items) + len(r.backward.needs.items)
	_ = pace.Spend(ctx, setUpWork*pace.Work(r.arcs))
	return r
}

func (r *relaxation) close() error {
	r.resources.Memory.Charge(-r.charged)
	r.charged = 0
	return r.solver.Close()
}

func (r *relaxation) atMost(v linear.Var, limit petri.Tokens) logic.Term {
	return r.formula.Graph.Compare(linear.Sum{{Coefficient: 1, Var: v}}, linear.LessOrEqual, int64(limit))
}

func (r *relaxation) idle(c column) logic.Term { return r.atMost(r.Counts[c], 0) }

func (r *relaxation) atLeast(i petri.Inequality) logic.Term {
	return vass.AtLeast(r.formula.Graph, r.Marking, i)
}

func (r *relaxation) learn(fact logic.Term) {
	if !r.known[fact] {
		r.known[fact], r.facts = true, append(r.facts, fact)
		r.formula.Add(logic.AtLeastOne, fact)
	}
}

// derive is learn for a fact that is inductive only given those before it.
func (r *relaxation) derive(fact logic.Term) {
	if !r.known[fact] {
		r.learn(fact)
		r.derived[fact] = true
	}
}

func (r *relaxation) holds(p *predicate.Predicate) logic.Term {
	return vass.Holds(r.formula.Graph, r.Marking, p)
}

// search is a way to call the solver.
type search struct {
	solvers.Aim
	least bool // the aim's sum must be least
}

// solve returns a solution that refine does not exclude, or nil if the goals have none.
func (r *relaxation) solve(ctx context.Context, how search, goals ...logic.Term) (*solution, error) {
	for {
		s, err := r.ask(ctx, how, goals...)
		if s == nil || !r.refine(s) {
			return s, err
		}
	}
}

// solveWhole is like solve over the integers. It learns from one rational solution first, which is cheap, but from
// no more: fractions get round new facts far more easily than integers do.
func (r *relaxation) solveWhole(ctx context.Context, low linear.Sum, goals ...logic.Term) (*solution, error) {
	s, err := r.ask(ctx, search{Aim: solvers.Aim{Low: low, Relaxed: true}}, goals...)
	if s == nil || !r.refine(s) && !s.fractional {
		return s, err
	}
	if s.fractional && !r.rounded {
		r.roundRows()
	}
	return r.solve(ctx, search{Aim: solvers.Aim{Low: low}}, goals...)
}

func (r *relaxation) ask(ctx context.Context, how search, goals ...logic.Term) (_ *solution, err error) {
	for _, lemma := range r.resources.Lemmas.After(r.lemmas) {
		r.derive(r.atLeast(lemma))
		r.lemmas++
	}
	if err := r.account(ctx); err != nil {
		return nil, err
	}
	var outcome cnf.Outcome
	if how.least {
		outcome, err = r.solver.Minimise(ctx, how.Low, goals...)
	} else {
		outcome, err = r.solver.Approach(ctx, how.Aim, goals...)
	}
	if err != nil || outcome != cnf.Satisfiable {
		return nil, err
	}
	return r.read()
}

// account reports the work and the memory so far.
func (r *relaxation) account(ctx context.Context) error {
	bytes := r.formula.Bytes() + arcBytes*int64(r.arcs)
	r.resources.Memory.Charge(bytes - r.charged)
	if r.charged = bytes; r.resources.Memory.Exceeded() {
		return memory.ErrLimit
	}
	work := pace.Microsecond + r.forward.work + r.backward.work
	r.forward.work, r.backward.work = 0, 0
	return pace.Spend(ctx, work)
}
