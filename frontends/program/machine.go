package program

import (
	"encoding/binary"
	"errors"
)

// machine executes single steps, straight from the syntax tree.
type machine struct {
	after []*Statement // by Statement.Index: where control goes once it is complete; nil ends the body
}

func newMachine(p *Program) *machine {
	m := &machine{after: make([]*Statement, len(p.Statements))}
	for _, procedure := range p.Procedures {
		m.link(procedure.Body, nil)
	}
	return m
}

func (m *machine) link(block []*Statement, end *Statement) {
	for i, s := range block {
		next := first(block[i+1:], end)
		if m.after[s.Index] = next; s.Kind == While {
			next = s
		}
		m.link(s.Body, next)
		m.link(s.Else, next)
	}
}

func first(block []*Statement, otherwise *Statement) *Statement {
	if len(block) == 0 {
		return otherwise
	}
	return block[0]
}

// frame is a procedure under way.
type frame struct {
	procedure *Procedure
	at        *Statement // its next step; nil if it has none
	locals    []Value    // those out of scope are stale
}

func (s Start) frame() frame {
	f := frame{s.Procedure, first(s.Procedure.Body, nil), make([]Value, len(s.Procedure.Locals))}
	copy(f.locals, s.Arguments)
	return f
}

// key is the same for frames that stand at the same place with the same locals in scope.
func (f frame) key() string {
	values, scope := []Value{Value(f.procedure.Index), -1}, f.procedure.Parameters
	if f.at != nil {
		values[1], scope = Value(f.at.Index), f.at.Scope
	}
	for _, v := range scope {
		values = append(values, f.locals[v.Index])
	}
	return pack(values)
}

func pack(values []Value) string {
	bytes := make([]byte, 0, 32)
	for _, v := range values {
		bytes = binary.AppendVarint(bytes, v)
	}
	return string(bytes)
}

// action is one step under way, and then what it did.
type action struct {
	store
	choose func(Type) Value

	holds   bool // the condition of an if or a while did
	changes []Change
	spawned []Start
	callee  Start      // if its Procedure is set, that runs before the frame goes on
	failed  *Statement // if not nil, the run ends here, for a cause
	cause   error
}

// step takes the next step of a frame that is not blocked, and changes it and the shared values in place.
func (m *machine) step(shared []Value, f *frame, choose func(Type) Value) *action {
	a, s := &action{store: store{shared, f.locals}, choose: choose}, f.at
	if s == nil {
		return a
	}
	switch f.at = m.after[s.Index]; s.Kind {
	case If, While:
		if a.holds = a.value(s.Expr, Type{0, 1}) != 0; !a.holds {
			f.at = first(s.Else, f.at)
		} else if s.Kind == If {
			f.at = first(s.Body, f.at)
		} else {
			f.at = first(s.Body, s)
		}
	default:
		if !a.execute(s) {
			f.at = nil
		}
	}
	return a
}

func (a *action) value(e *Expr, t Type) Value {
	if e == nil {
		return a.choose(t)
	}
	return a.evaluate(e)
}

// execute runs statements that hold no loop, and reports whether the frame goes on after them.
func (a *action) execute(block ...*Statement) bool {
	for _, s := range block {
		switch s.Kind {
		case Return:
			return false
		case Atomic, If:
			inner := s.Body
			if s.Kind == If && a.value(s.Expr, Type{0, 1}) == 0 {
				inner = s.Else
			}
			if !a.execute(inner...) {
				return false
			}
		default:
			if a.cause = a.simple(s); a.cause != nil {
				a.failed = s
				return false
			}
		}
	}
	return true
}

func (a *action) simple(s *Statement) (err error) {
	switch s.Kind {
	case Assign, Declare:
		value, cell := a.value(s.Expr, s.Variable.Type), a.cell(s.Variable)
		if !s.Variable.Type.Has(value) {
			return outOfRange(s.Variable, value)
		} else if *cell != value || s.Kind == Declare || s.Expr == nil {
			a.changes = append(a.changes, Change{s.Variable, value})
		}
		*cell = value
	case Assert:
		if a.evaluate(s.Expr) == 0 {
			return errors.New("the assertion fails")
		}
	case Call:
		a.callee, err = a.start(s)
	case Spawn:
		var start Start
		if start, err = a.start(s); err == nil {
			a.spawned = append(a.spawned, start)
		}
	}
	return err
}
