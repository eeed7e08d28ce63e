// Package opb writes and reads the format of the pseudo-Boolean competition, and reads the answers of its solvers.
// It opens no file and runs no solver.
package opb

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/internal/exchange"
)

const commentMarker = '*'

// Write writes the header, the comments, one line each whatever they contain, the clauses and the weighted
// constraints. The comments may be nil. Since every constraint needs a variable, a file with one has x1.
func Write(w io.Writer, comments iter.Seq[string], p *cnf.Problem) error {
	if len(p.Numbers)+len(p.Linear) > 0 {
		return errors.New("OPB holds only Boolean variables, and the problem has numeric ones")
	}
	out, constraints := exchange.NewWriter(w), p.Len()+len(p.Weighted)
	fmt.Fprintf(out, "* #variable= %d #constraint= %d\n", max(int(p.Vars), min(constraints, 1)), constraints)
	exchange.WriteComments(out, commentMarker, comments)
	var line []byte
	var sorted []cnf.Lit
	for clause := range p.Clauses() {
		// Solvers need not take a variable twice in one constraint.
		sorted = append(sorted[:0], clause...)
		slices.Sort(sorted)
		line = appendClause(line[:0], slices.Compact(sorted))
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	for _, c := range p.Weighted {
		line = appendWeighted(line[:0], c)
		out.Write(line)
	}
	return out.Flush()
}

// appendClause takes sorted, distinct literals.
func appendClause(line []byte, clause []cnf.Lit) []byte {
	if len(clause) == 0 {
		return appendConstant(line, false)
	}
	start, bound := len(line), int64(1)
	for i, l := range clause {
		if i > 0 && clause[i-1] == l.Not() {
			return appendTautology(line[:start], l.Var())
		}
		line, bound = appendTerm(line, 1, l, bound)
	}
	return appendBound(line, bound)
}

func appendWeighted(line []byte, c cnf.Weighted) []byte {
	if len(c.Lits) == 0 {
		return appendConstant(line, c.Bound <= 0)
	}
	bound := max(c.Bound, 0)
	for i, l := range c.Lits {
		line, bound = appendTerm(line, c.Weights[i], l, bound)
	}
	return appendBound(line, bound)
}

func appendConstant(line []byte, value bool) []byte {
	if value {
		return appendTautology(line, 1)
	}
	return append(line, "+1 x1 >= 2 ;\n"...)
}

func appendTautology(line []byte, v cnf.Var) []byte {
	return appendBound(appendTerm(line, 1, v.Lit(), 0))
}

// appendTerm writes a negated variable x as 1 - x, and returns the bound less that constant.
func appendTerm(line []byte, weight int64, l cnf.Lit, bound int64) ([]byte, int64) {
	sign := byte('+')
	if l.Negated() {
		sign, bound = '-', bound-weight
	}
	line = append(strconv.AppendInt(append(line, sign), weight, 10), ' ', 'x')
	return append(strconv.AppendUint(line, uint64(l.Var()), 10), ' '), bound
}

func appendBound(line []byte, bound int64) []byte {
	return append(strconv.AppendInt(append(line, ">= "...), bound, 10), " ;\n"...)
}
