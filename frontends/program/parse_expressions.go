package program

import (
	"math"
	"math/bits"
)

// maxMagnitude bounds every value that an expression can take, so that even a sum of two is a Value.
const maxMagnitude = math.MaxInt64 / 2

// operand is an expression with what the limits need to know of it.
type operand struct {
	*Expr
	magnitude uint64 // no value is further from 0
	height    int
}

// infix returns the operator that a token spells and how tightly it binds, or 0.
func infix(token string) (op Op, level int) {
	switch token {
	case "||":
		return Or, 1
	case "&&":
		return And, 2
	case "=", "==":
		return Equal, 3
	case "!=":
		return NotEqual, 3
	case "<":
		return Less, 3
	case "<=":
		return LessEqual, 3
	case ">":
		return Greater, 3
	case ">=":
		return GreaterEqual, 3
	case "+":
		return Add, 4
	case "-":
		return Subtract, 4
	case "*":
		return Multiply, 5
	}
	return 0, 0
}

// choice reads an expression, or * as nil.
func (p *parser) choice() *Expr {
	if p.Accept("*") {
		return nil
	}
	return p.expression().Expr
}

func (p *parser) parenthesised() operand {
	p.Expect("(")
	x := p.expression()
	p.Expect(")")
	return x
}

func (p *parser) expression() operand { return p.above(0) }

// above reads an expression whose operators bind more tightly than a level.
func (p *parser) above(loosest int) operand {
	x := p.unary()
	for op, level := infix(p.Token); level > loosest; op, level = infix(p.Token) {
		at := p.Start
		p.Advance()
		y := p.above(level)
		x = operand{p.expressions.keep(Expr{Op: op, X: x.Expr, Y: y.Expr}), magnitude(op, x.magnitude, y.magnitude), 1 + max(x.height, y.height)}
		if x.magnitude > maxMagnitude {
			p.AbortAt(at, "the result could exceed 2^62; narrow the ranges of the variables")
		} else if x.height > maxDepth {
			p.AbortAt(at, "this expression is more than %d operators deep", maxDepth)
		}
	}
	return x
}

func magnitude(op Op, x, y uint64) uint64 {
	switch op {
	case Add, Subtract:
		return x + y
	case Multiply:
		if high, low := bits.Mul64(x, y); high == 0 {
			return low
		}
		return math.MaxUint64
	}
	return 1
}

func (p *parser) unary() operand {
	p.nest()
	defer p.unnest()
	switch {
	case p.Token == "(":
		return p.parenthesised()
	case p.Accept("+"):
		return p.unary()
	case p.Accept("-"):
		x := p.unary()
		return operand{p.expressions.keep(Expr{Op: Negate, X: x.Expr}), x.magnitude, x.height + 1}
	case p.Accept("!"):
		x := p.unary()
		return operand{p.expressions.keep(Expr{Op: Not, X: x.Expr}), 1, x.height + 1}
	case p.Accept("true"):
		return operand{Expr: p.expressions.keep(Expr{Value: 1}), magnitude: 1}
	case p.Accept("false"):
		return operand{Expr: p.expressions.keep(Expr{})}
	case isNumber(p.Token):
		n := p.Number("a constant", 0, maxMagnitude)
		return operand{Expr: p.expressions.keep(Expr{Value: n}), magnitude: uint64(n)}
	case p.Token == "*":
		p.AbortAt(p.Start, "the free choice * can only be a whole condition of if or while, or follow ':='")
	}
	v := p.variable(p.name("an expression"))
	return operand{Expr: p.expressions.keep(Expr{Op: Load, Variable: v}), magnitude: uint64(max(-v.Type.Min, v.Type.Max))}
}
