package solvers

import (
	"context"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/internal/memory"
)

// Incremental asks one solver many questions about a growing formula.
type Incremental struct {
	formula *logic.Formula
	encoder *cnf.Encoder
	backend Backend
	solver  SAT
	limit   int64
	loaded  int64 // bytes of the clauses in the solver
}

// NewIncremental starts a solver that may take about memoryLimit bytes, formula included; 0 sets no limit.
func NewIncremental(f *logic.Formula, backend Backend, memoryLimit int64) *Incremental {
	return &Incremental{formula: f, encoder: cnf.NewEncoder(f), backend: backend, solver: backend.New(), limit: memoryLimit}
}

// Solve decides the formula together with some goals, which last for this call.
func (s *Incremental) Solve(ctx context.Context, goals ...logic.Term) (Outcome, error) {
	assumptions := make([]cnf.Lit, len(goals))
	for i, goal := range goals {
		if goal == logic.False {
			return Unsatisfiable, nil
		}
		assumptions[i] = s.encoder.Implying(goal)
	}
	if err := s.encoder.Encode(ctx); err != nil {
		return Unknown, err
	}
	if err := s.load(ctx); err != nil {
		return Unknown, err
	}
	return s.solver.Solve(ctx, assumptions...)
}

// load moves the encoder's clauses into the solver.
func (s *Incremental) load(ctx context.Context) error {
	clauses, b := &s.encoder.Clauses, s.backend
	bytes := int64(clauses.Len())*b.BytesPerClause + int64(clauses.Literals())*b.BytesPerLiteral
	if s.limit > 0 && s.formula.Bytes()+s.loaded+bytes+int64(clauses.Vars)*b.BytesPerVar > s.limit {
		return memory.ErrLimit
	}
	s.solver.Declare(clauses.Vars)
	moved := 0
	for clause := range clauses.All() {
		if moved%4096 == 0 && ctx.Err() != nil {
			break
		}
		s.solver.Add(clause)
		s.loaded += b.BytesPerClause + int64(len(clause))*b.BytesPerLiteral
		moved++
	}
	clauses.Discard(moved)
	return context.Cause(ctx)
}

// Value returns the value of a variable of the formula after a Satisfiable outcome. Other terms must
// be evaluated from their variables: the encoding lets the literal of a true term be false.
func (s *Incremental) Value(variable logic.Term) bool {
	l, mentioned := s.encoder.LitOf(variable)
	if !mentioned {
		return variable.Negated()
	}
	return s.solver.Value(l)
}
