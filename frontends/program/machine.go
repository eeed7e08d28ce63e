package program

import (
	"errors"
	"fmt"
)

// machine executes steps, straight from the syntax tree.
type machine struct {
	shared []Value
}

func (p *Program) initial() []Value {
	values := make([]Value, len(p.Shared))
	for i, v := range p.Shared {
		values[i] = v.Initial
	}
	return values
}

func outOfRange(v *Variable, value Value) string {
	return fmt.Sprintf("%d is outside the range %d..%d of %s", value, v.Type.Min, v.Type.Max, v.Name)
}

func (m *machine) arguments(s *Statement, locals []Value) ([]Value, error) {
	values := make([]Value, len(s.Arguments))
	for i, e := range s.Arguments {
		if values[i] = m.evaluate(e, locals); !s.Procedure.Parameters[i].Type.Has(values[i]) {
			return nil, errors.New(outOfRange(s.Procedure.Parameters[i], values[i]))
		}
	}
	return values, nil
}

func (m *machine) evaluate(e *Expr, locals []Value) Value {
	switch e.Op {
	case Constant:
		return e.Value
	case Load:
		if e.Variable.Shared {
			return m.shared[e.Variable.Index]
		}
		return locals[e.Variable.Index]
	case Negate:
		return -m.evaluate(e.X, locals)
	case Not:
		return truth(m.evaluate(e.X, locals) == 0)
	}
	x, y := m.evaluate(e.X, locals), m.evaluate(e.Y, locals)
	switch e.Op {
	case Add:
		return x + y
	case Subtract:
		return x - y
	case Multiply:
		return x * y
	case And:
		return truth(x != 0 && y != 0)
	case Or:
		return truth(x != 0 || y != 0)
	case Equal:
		return truth(x == y)
	case NotEqual:
		return truth(x != y)
	case Less:
		return truth(x < y)
	case LessEqual:
		return truth(x <= y)
	case Greater:
		return truth(x > y)
	}
	return truth(x >= y)
}

func truth(b bool) Value {
	if b {
		return 1
	}
	return 0
}
