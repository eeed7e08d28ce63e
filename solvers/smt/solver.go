package smt

import (
	"context"
	"errors"
	"math/big"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/smtlib"
	"github.com/reachsat/reachsat/solvers/internal/process"
)

// solver keeps the whole problem, to tell it again to a new process. That is needed after a failure, after an
// interruption, which SMT-LIB has no command for, and when the problem outgrows its logic, which is set only once.
type solver struct {
	command  process.Command
	problem  cnf.Problem // all but the clauses
	clauses  []cnf.Lit   // each ends with 0
	dialogue *dialogue   // nil if no process is running
	reply    reply
}

func (s *solver) Declare(n cnf.Var)          { s.problem.Vars = max(s.problem.Vars, n) }
func (s *solver) Add(clause []cnf.Lit)       { s.clauses = append(append(s.clauses, clause...), 0) }
func (s *solver) AddWeighted(c cnf.Weighted) { s.problem.Weighted = append(s.problem.Weighted, c) }
func (s *solver) AddLinear(c cnf.Linear)     { s.problem.Linear = append(s.problem.Linear, c) }

func (s *solver) DeclareNumber(domain linear.Domain) {
	s.problem.Numbers = append(s.problem.Numbers, domain)
}

func (s *solver) Solve(ctx context.Context, assumptions ...cnf.Lit) (outcome cnf.Outcome, err error) {
	if ctx.Err() != nil {
		return cnf.Unknown, context.Cause(ctx)
	}
	logic := smtlib.LogicOf(&s.problem)
	if s.dialogue == nil || s.dialogue.logic != logic {
		s.hangUp()
		if s.dialogue, err = begin(s.command, logic); err != nil {
			return cnf.Unknown, err
		}
	}
	if s.reply, err = s.dialogue.ask(ctx, &s.problem, s.clauses, assumptions); err != nil {
		s.hangUp()
		return cnf.Unknown, err
	}
	if s.reply.Outcome == cnf.Unknown {
		return cnf.Unknown, errors.New(`it answered "unknown"`)
	}
	return s.reply.Outcome, nil
}

func (s *solver) hangUp() {
	if s.dialogue != nil {
		s.dialogue.process.Stop()
		s.dialogue = nil
	}
}

func (s *solver) Value(l cnf.Lit) bool         { return s.reply.Value(l) }
func (s *solver) Number(v linear.Var) *big.Rat { return s.reply.Number(v) }
func (s *solver) Core() []cnf.Lit              { return s.reply.core }

func (s *solver) Close() error {
	s.hangUp()
	return nil
}
