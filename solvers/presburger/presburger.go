// Package presburger is the embedded solver for quantifier-free linear arithmetic over integers and rationals.
// Its answers rest on exact arithmetic alone. docs/presburger.md describes it. It starts no process.
package presburger

import (
	"context"
	"errors"
	"math/big"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/internal/embedded"
	"github.com/reachsat/reachsat/solvers/presburger/internal/cdcl"
	"github.com/reachsat/reachsat/solvers/presburger/internal/exact"
)

// ErrBudget says that a call gave up its search for integers. The same calls always give up at the same point.
var ErrBudget = errors.New("the search for an integer solution used up its budget")

// Backend describes the solver. Its solvers are [solvers.Minimiser], [solvers.Approacher] and [solvers.Metered].
func Backend() solvers.Backend {
	return solvers.Backend{
		Name: "presburger", Summary: "embedded; the default for arithmetic", Trusted: true, Paced: true,
		Capabilities: solvers.Capabilities{Incremental: true, Cores: true, Numbers: true},
		New:          func() (solvers.SAT, error) { return newSolver(), nil },
		Probe:        embedded.Probe("github.com/reachsat/reachsat"),
		BytesPerVar:  150, BytesPerClause: 40, BytesPerLiteral: 10,
	}
}

// solver translates between the caller's variables and those of the search, which makes some of its own.
type solver struct {
	sat    *cdcl.Solver
	theory *theory

	inner []cnf.Var // by the caller's variable
	outer []cnf.Var // by the search's variable, as far as the caller has any
	lits  []cnf.Lit // scratch space

	domains []linear.Domain
	numbers []affine     // by numeric variable, once loaded
	bounded int          // how many of the domains are loaded
	pending []cnf.Linear // not loaded yet

	objective objective

	point  []exact.Rat  // the model, by structural variable
	values []*big.Rat   // the model by numeric variable, where it was asked for
	small  [64]*big.Rat // the least natural numbers, which most values are
}

func newSolver() *solver {
	sat := cdcl.New()
	return &solver{sat: sat, theory: newTheory(sat), inner: []cnf.Var{0}}
}

func (s *solver) Declare(n cnf.Var) {
	if len(s.inner) > int(n) {
		return
	}
	first := s.sat.NewVar()
	last := first + n - cnf.Var(len(s.inner))
	s.sat.Declare(last)
	for v := first; v <= last; v++ {
		s.outer = append(extend(s.outer, int(v)), cnf.Var(len(s.inner)))
		s.inner = append(s.inner, v)
	}
}

// extend appends zero values until a slice has at least a length.
func extend[T any](s []T, length int) []T { return append(s, make([]T, max(0, length-len(s)))...) }

func rename(l cnf.Lit, names []cnf.Var) cnf.Lit { return names[l.Var()].Lit() | l&1 }

// inward renames literals of the caller, into space that the next call reuses.
func (s *solver) inward(lits []cnf.Lit) []cnf.Lit {
	s.lits = s.lits[:0]
	for _, l := range lits {
		s.lits = append(s.lits, rename(l, s.inner))
	}
	return s.lits
}

func (s *solver) Add(clause []cnf.Lit)               { s.sat.Add(s.inward(clause)) }
func (s *solver) DeclareNumber(domain linear.Domain) { s.domains = append(s.domains, domain) }
func (s *solver) AddLinear(c cnf.Linear)             { s.pending = append(s.pending, c) }
func (s *solver) Value(l cnf.Lit) bool               { return s.sat.Value(rename(l, s.inner)) }
func (s *solver) Close() error                       { return s.sat.Close() }

func (s *solver) Solve(ctx context.Context, assumptions ...cnf.Lit) (cnf.Outcome, error) {
	if err := s.load(ctx); err != nil {
		return cnf.Unknown, err
	}
	s.theory.lp.Forget()
	return s.search(ctx, s.inward(assumptions))
}

// search takes the search's own literals. Only a Satisfiable outcome replaces the model.
func (s *solver) search(ctx context.Context, assumptions []cnf.Lit) (cnf.Outcome, error) {
	s.theory.begin()
	outcome, err := s.sat.Solve(ctx, assumptions...)
	if outcome == cnf.Satisfiable {
		s.keepPoint()
	}
	return outcome, err
}

func (s *solver) keepPoint() {
	s.point, s.values = s.theory.concretePoint(s.point), extend(s.values[:0], len(s.numbers))
}

func (s *solver) Limit(bytes int64) { s.sat.Limit, s.theory.lp.Limit = bytes, bytes }
func (s *solver) Bytes() int64      { return s.sat.Bytes() }

func (s *solver) Core() []cnf.Lit {
	var core []cnf.Lit
	for _, l := range s.sat.Core() {
		core = append(core, rename(l, s.outer))
	}
	return core
}

func (s *solver) Number(v linear.Var) *big.Rat {
	if s.values[v] == nil {
		x, total := &s.numbers[v], exact.Rat{}
		for _, t := range s.theory.expansion(x.v) {
			if value := s.point[t.Var]; !value.IsZero() {
				total = total.AddMul(t.Coefficient, value)
			}
		}
		s.values[v] = s.big(x.offset.AddMul(x.scale, total))
	}
	return s.values[v]
}

func (s *solver) big(value exact.Rat) *big.Rat {
	n, fits := value.Int64()
	if !fits || uint64(n) >= uint64(len(s.small)) {
		return value.Big()
	}
	if s.small[n] == nil {
		s.small[n] = value.Big()
	}
	return s.small[n]
}
