package smtlib

import (
	"bufio"
	"io"
	"slices"
	"strconv"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/internal/exchange"
	"github.com/reachsat/reachsat/encode/linear"
)

// Printer writes commands, one a line. It buffers them, and keeps its first error for Flush.
// A variable is declared before it is used.
type Printer struct {
	out      *bufio.Writer
	line     []byte
	booleans cnf.Var
	rational []bool // by numeric variable
}

// NewPrinter returns a printer that has declared nothing.
func NewPrinter(w io.Writer) *Printer { return &Printer{out: exchange.NewWriter(w)} }

// Flush writes what is buffered.
func (p *Printer) Flush() error { return p.out.Flush() }

// Command writes a command as it is given, such as "(exit)".
func (p *Printer) Command(text string) { p.send(p.start(text)) }

// Begin turns on models and sets the logic. Any other option is set before it.
func (p *Printer) Begin(logic Logic) {
	p.Command("(set-option :produce-models true)")
	p.Command("(set-logic " + string(logic) + ")")
}

// EnableCores allows GetUnsatAssumptions. It comes before Begin.
func (p *Printer) EnableCores() { p.Command("(set-option :produce-unsat-assumptions true)") }

// DeclareBooleans declares those of the variables 1 to n that are not yet declared.
func (p *Printer) DeclareBooleans(n cnf.Var) {
	for p.booleans < n {
		p.booleans++
		p.send(append(appendLit(p.start("(declare-const "), p.booleans.Lit()), " Bool)"...))
	}
}

// DeclareNumber declares the next numeric variable, counting from 0, and asserts its limits.
func (p *Printer) DeclareNumber(domain linear.Domain) {
	v, sort := linear.Var(len(p.rational)), " Real)"
	if p.rational = append(p.rational, !domain.Integer); domain.Integer {
		sort = " Int)"
	}
	p.send(append(appendNumber(p.start("(declare-const "), v), sort...))
	p.assertLimit("(assert (>= ", v, domain.Lower)
	p.assertLimit("(assert (<= ", v, domain.Upper)
}

func (p *Printer) assertLimit(opening string, v linear.Var, limit linear.Limit) {
	if limit.Set {
		line := append(appendNumber(p.start(opening), v), ' ')
		p.send(append(appendConstant(line, limit.Value, p.rational[v]), "))"...))
	}
}

// AssertClause asserts a disjunction of any length.
func (p *Printer) AssertClause(clause []cnf.Lit) {
	line := p.start("(assert ")
	switch len(clause) {
	case 0:
		line = append(line, "false"...)
	case 1:
		line = appendLit(line, clause[0])
	default:
		line = append(appendLits(append(line, "(or "...), clause), ')')
	}
	p.send(append(line, ')'))
}

// AssertWeighted asserts a weighted constraint, which needs a logic with numbers of either sort.
func (p *Printer) AssertWeighted(c cnf.Weighted) {
	line := appendSum(p.start("(assert (>= "), len(c.Lits), func(line []byte, i int) []byte {
		line = append(appendLit(append(line, "(ite "...), c.Lits[i]), ' ')
		return append(appendConstant(line, c.Weights[i], false), " 0)"...)
	})
	p.send(append(appendConstant(append(line, ' '), c.Bound, false), "))"...))
}

// AssertLinear asserts a linear constraint, over the rationals if one of its variables is rational.
func (p *Printer) AssertLinear(c cnf.Linear) {
	rational := slices.ContainsFunc(c.Sum, func(m linear.Monomial) bool { return p.rational[m.Var] })
	line, closing := p.start("(assert ("), "))"
	if c.Guard != 0 {
		line, closing = append(appendLit(append(line, "=> "...), c.Guard), " ("...), ")))"
	}
	line = append(append(line, c.Relation.String()...), ' ')
	line = appendSum(line, len(c.Sum), func(line []byte, i int) []byte {
		m := c.Sum[i]
		line = append(appendConstant(append(line, "(* "...), m.Coefficient, rational), ' ')
		if rational && !p.rational[m.Var] {
			return append(appendNumber(append(line, "(to_real "...), m.Var), "))"...)
		}
		return append(appendNumber(line, m.Var), ')')
	})
	p.send(append(appendConstant(append(line, ' '), c.Bound, rational), closing...))
}

// CheckSat asks for a status, under assumptions that last for this command.
func (p *Printer) CheckSat(assumptions ...cnf.Lit) {
	if len(assumptions) == 0 {
		p.Command("(check-sat)")
		return
	}
	p.send(append(appendLits(p.start("(check-sat-assuming ("), assumptions), "))"...))
}

// GetValues asks for the values of all declared variables, and reports whether there are any.
// If not it writes nothing, and no response will come.
func (p *Printer) GetValues() (asked bool) {
	if p.booleans == 0 && len(p.rational) == 0 {
		return false
	}
	before := "(get-value ("
	for v := range p.booleans {
		p.write(appendLit(p.start(before), (v + 1).Lit()))
		before = " "
	}
	for v := range p.rational {
		p.write(appendNumber(p.start(before), linear.Var(v)))
		before = " "
	}
	p.Command("))")
	return true
}

// GetUnsatAssumptions asks which assumptions of the last CheckSat suffice for its "unsat".
func (p *Printer) GetUnsatAssumptions() { p.Command("(get-unsat-assumptions)") }

// start begins a text in the storage of the last.
func (p *Printer) start(text string) []byte { return append(p.line, text...) }

func (p *Printer) send(command []byte) { p.write(append(command, '\n')) }

// write keeps the storage of its text, empty, for the next.
func (p *Printer) write(text []byte) {
	p.out.Write(text)
	p.line = text[:0]
}

func appendLit(line []byte, l cnf.Lit) []byte {
	if l.Negated() {
		return append(strconv.AppendUint(append(line, "(not b"...), uint64(l.Var()), 10), ')')
	}
	return strconv.AppendUint(append(line, 'b'), uint64(l.Var()), 10)
}

// appendLits takes at least one literal.
func appendLits(line []byte, lits []cnf.Lit) []byte {
	line = appendLit(line, lits[0])
	for _, l := range lits[1:] {
		line = appendLit(append(line, ' '), l)
	}
	return line
}

func appendNumber(line []byte, v linear.Var) []byte {
	return strconv.AppendInt(append(line, 'n'), int64(v), 10)
}

// appendConstant writes a negation where needed, since SMT-LIB has no negative numerals.
func appendConstant(line []byte, n int64, rational bool) []byte {
	magnitude := uint64(n)
	if n < 0 {
		line, magnitude = append(line, "(- "...), -magnitude
	}
	if line = strconv.AppendUint(line, magnitude, 10); rational {
		line = append(line, ".0"...)
	}
	if n < 0 {
		line = append(line, ')')
	}
	return line
}

// appendSum gives + two or more operands, as the standard demands.
func appendSum(line []byte, operands int, appendOperand func(line []byte, i int) []byte) []byte {
	switch operands {
	case 0:
		return append(line, '0')
	case 1:
		return appendOperand(line, 0)
	}
	line = append(line, "(+"...)
	for i := range operands {
		line = appendOperand(append(line, ' '), i)
	}
	return append(line, ')')
}
