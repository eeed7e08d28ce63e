package regress

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/vass"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers"
)

// Sampler has a solver find the cubes of a condition that is too tangled for [Facts.Targets]. The solver is told
// the inequalities, and of the other facts only what refutes its markings.
type Sampler struct {
	*Learner
	speller
	formula *logic.Formula
	session *solvers.Session
	nodes   []predicate.Node
	terms   []logic.Term // by node

	told    int // how many inequalities
	paired  bool
	at      Level
	active  logic.Term // switches on what is known only at that level
	passing []Cube     // the same as cubes
}

// NewSampler starts a solver for a condition.
func (l *Learner) NewSampler(c *predicate.Condition) *Sampler {
	f := logic.NewFormula()
	s := &Sampler{Learner: l, speller: newSpeller(l.Facts, f.Graph), formula: f, nodes: c.Nodes}
	for _, n := range c.Nodes {
		if !n.IsGate() {
			s.terms = append(s.terms, vass.AtLeast(f.Graph, s.marking, n.Inequality))
			continue
		}
		parts := make([]logic.Term, len(n.Parts))
		for i, part := range n.Parts {
			parts[i] = s.terms[part]
		}
		s.terms = append(s.terms, f.Graph.AtLeast(n.Need, parts...))
	}
	f.Add(logic.AtLeastOne, s.terms[c.Root()])
	l.Work += 400 * pace.Work(len(s.marking)+len(c.Nodes))
	s.session = l.resources.Solver(f)
	return s
}

// Close ends the solver.
func (s *Sampler) Close() error { return s.session.Close() }

// Targets is like [Facts.Targets], for levels that never fall, and a visit must make the facts refute its cube.
func (s *Sampler) Targets(ctx context.Context, level Level, visit func(Cube) error) error {
	if level != s.at {
		passing := s.passing
		s.at, s.active, s.passing = level, s.graph.NewVar(), nil
		for _, c := range passing {
			s.exclude(c)
		}
	}
	for {
		s.tell()
		measured, spent := pace.Measure(ctx)
		outcome, err := s.session.Solve(measured, s.active)
		if s.paid += spent(); outcome != cnf.Satisfiable {
			s.solver = s.session.Solver()
			return err
		}
		marked, point := s.point()
		if err := s.Pay(ctx); err != nil {
			return err
		}
		if s.exclude(marked) || s.exclude(point) {
			continue
		}
		c := s.implicant(predicate.NodeID(len(s.nodes)-1), make([]bool, len(s.nodes)), nil)
		c = c.normal()
		if err := visit(slices.Clone(c)); err != nil {
			return err
		}
		if !s.exclude(marked) {
			s.exclude(c)
		}
	}
}

// eagerPairs is for how many places the solver gets all the pairs at once.
const eagerPairs = 1000

func (s *Sampler) tell() {
	for ; s.told < len(s.inequalities); s.told++ {
		s.formula.Add(logic.AtLeastOne, vass.AtLeast(s.graph, s.marking, s.inequalities[s.told]))
	}
	if s.pairs != nil && !s.paired && len(s.pairs.Places) <= eagerPairs {
		s.paired = true
		s.formula.Add(logic.AtLeastOne, s.graph.And(s.exclusions()...))
	}
}

// exclude reports whether the facts refute a cube, and then tells the solver why.
func (s *Sampler) exclude(c Cube) bool {
	if !s.Refutes(c, nil, s.at) {
		return false
	}
	used, level := s.Explain()
	core := make(Cube, len(used))
	for k, i := range used {
		core[k] = c[i]
	}
	clause := []logic.Term{s.cube(core...).Not()}
	if level != Always {
		clause, s.passing = append(clause, s.active.Not()), append(s.passing, core.normal())
	}
	s.formula.Add(logic.AtLeastOne, clause...)
	return true
}

// point returns the marking of the model as its lower bounds, and as all its bounds.
func (s *Sampler) point() (marked, exact Cube) {
	for p, v := range s.marking {
		value := s.session.Number(v).Num()
		if value.BitLen() > 61 {
			s.overflow = true
		}
		l := Literal{formOf(petri.Place(p)), petri.Tokens(value.Int64())}
		if l.Bound > 0 {
			marked, exact = append(marked, l), append(exact, l)
		}
		exact = append(exact, Literal{l.Form ^ 1, -l.Bound})
	}
	s.Work += 200 * pace.Work(len(s.marking)+len(s.nodes))
	return marked, exact
}

// implicant adds literals of the model that make a node hold.
func (s *Sampler) implicant(node predicate.NodeID, taken []bool, c Cube) Cube {
	n := &s.nodes[node]
	if taken[node] = true; !n.IsGate() {
		return append(c, s.literal(n.Inequality))
	}
	missing := n.Need
	for _, part := range n.Parts {
		if taken[part] {
			missing--
		}
	}
	for _, part := range n.Parts {
		if missing > 0 && !taken[part] && s.session.Value(s.terms[part]) {
			c, missing = s.implicant(part, taken, c), missing-1
		}
	}
	return c
}
