package program

import (
	"fmt"
)

// store is the values that a statement sees, by [Variable.Index].
type store struct{ shared, locals []Value }

func (p *Program) initial() []Value {
	values := make([]Value, len(p.Shared))
	for i, v := range p.Shared {
		values[i] = v.Initial
	}
	return values
}

func (st store) cell(v *Variable) *Value {
	if v.Shared {
		return &st.shared[v.Index]
	}
	return &st.locals[v.Index]
}

func outOfRange(v *Variable, value Value) error {
	return fmt.Errorf("%d is outside the range %d..%d of %s", value, v.Type.Min, v.Type.Max, v.Name)
}

// start evaluates the arguments of a call or a spawn.
func (st store) start(s *Statement) (Start, error) {
	values := make([]Value, len(s.Arguments))
	for i, e := range s.Arguments {
		if values[i] = st.evaluate(e); !s.Procedure.Parameters[i].Type.Has(values[i]) {
			return Start{}, outOfRange(s.Procedure.Parameters[i], values[i])
		}
	}
	return Start{s.Procedure, values}, nil
}

// blocks reports whether a statement is, or starts with, an await whose condition is false.
func (st store) blocks(s *Statement) bool {
	if s != nil && s.Kind == Atomic && len(s.Body) > 0 {
		s = s.Body[0]
	}
	return s != nil && s.Kind == Await && st.evaluate(s.Expr) == 0
}

func (st store) evaluate(e *Expr) Value {
	switch e.Op {
	case Constant:
		return e.Value
	case Load:
		return *st.cell(e.Variable)
	case Negate:
		return -st.evaluate(e.X)
	case Not:
		return truth(st.evaluate(e.X) == 0)
	}
	x, y := st.evaluate(e.X), st.evaluate(e.Y)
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
