// Package smtlib writes and reads problems in SMT-LIB 2.6, and reads the responses of SMT solvers.
// Boolean variable N is named bN, and numeric variable N is named nN. It opens no file and runs no solver.
package smtlib

import (
	"io"
	"iter"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/internal/exchange"
	"github.com/reachsat/reachsat/encode/linear"
)

const commentMarker = ';'

// Logic is the name of a logic of SMT-LIB.
type Logic string

// The logics that problems need.
const (
	Booleans  Logic = "QF_UF"
	Integers  Logic = "QF_LIA"
	Rationals Logic = "QF_LRA"
	Mixed     Logic = "QF_LIRA"
)

// LogicOf returns the narrowest logic that holds p.
func LogicOf(p *cnf.Problem) Logic {
	integers := slices.ContainsFunc(p.Numbers, func(d linear.Domain) bool { return d.Integer })
	rationals := slices.ContainsFunc(p.Numbers, func(d linear.Domain) bool { return !d.Integer })
	switch {
	case integers && rationals:
		return Mixed
	case rationals:
		return Rationals
	case integers || len(p.Weighted)+len(p.Linear) > 0:
		return Integers
	}
	return Booleans
}

// Write writes the comments, one line each whatever they contain, and a script that decides p and asks for
// the values of its variables. The comments may be nil.
func Write(w io.Writer, comments iter.Seq[string], p *cnf.Problem) error {
	script := NewPrinter(w)
	exchange.WriteComments(script.out, commentMarker, comments)
	script.Begin(LogicOf(p))
	script.DeclareBooleans(p.Vars)
	for _, domain := range p.Numbers {
		script.DeclareNumber(domain)
	}
	for clause := range p.Clauses() {
		script.AssertClause(clause)
	}
	for _, c := range p.Weighted {
		script.AssertWeighted(c)
	}
	for _, c := range p.Linear {
		script.AssertLinear(c)
	}
	script.CheckSat()
	script.GetValues()
	return script.Flush()
}
