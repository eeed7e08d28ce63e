package pushdown

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/program"
)

// Step is a rule of the system. It replaces the top frame with Top above Below. A frame with nothing left to do is
// never on the stack, so Top is NoFrame after a return, and Below is NoFrame but for a call with something after it.
type Step struct {
	State      State
	Top, Below Frame
	Fails      bool // and then only Choices count
	Spawns     []Frame
	Choices    []program.Value
}

// Move returns the step as part of a schedule.
func (s *Step) Move() program.Move { return program.Move{Choices: s.Choices} }

// Steps returns the steps from a head, which must not be changed. There are none if it is not ready.
func (s *System) Steps(h Head) []Step {
	steps, known := s.steps[h]
	if s.budget.Use(40, 0); known {
		return steps
	}
	if f := s.frames[h.Frame]; f.at == nil {
		steps = []Step{{State: h.State, Top: NoFrame, Below: NoFrame}}
	} else if s.Ready(h) {
		s.execute(f.at, effect{shared: s.states[h.State], locals: f.locals}, &steps)
	}
	s.budget.Use(100, 48)
	s.steps[h] = steps
	return steps
}

// effect is a step under way. Its slices are shared, and so copied before a change.
type effect struct {
	shared, locals, choices []program.Value
	spawns                  []Frame
}

// execute adds the steps that go on from a statement.
func (s *System) execute(at *program.Statement, e effect, steps *[]Step) {
	var choices program.Type
	switch {
	case at.Expr != nil:
		s.apply(at, e, e.value(at.Expr), steps)
		return
	case at.Kind == program.Assign || at.Kind == program.Declare:
		choices = at.Variable.Type
	case branches(at):
		choices.Max = 1
	default:
		s.apply(at, e, 1, steps)
		return
	}
	before := slices.Clip(e.choices)
	for v := choices.Min; ; v++ {
		e.choices = append(before, v) //nolint:gocritic // before is clipped, so that each choice gets its own copy
		if s.apply(at, e, v, steps); v == choices.Max {
			return
		}
	}
}

// apply is execute for a known value of the statement's expression.
func (s *System) apply(at *program.Statement, e effect, value program.Value, steps *[]Step) {
	s.budget.Use(300, 80)
	start, fits := e.arguments(at)
	if !fits || at.Kind == program.Assert && value == 0 || at.Variable != nil && !at.Variable.Type.Has(value) {
		*steps = append(*steps, Step{Fails: true, Choices: e.choices})
		return
	}
	switch {
	case at.Kind == program.Spawn:
		e.spawns = append(slices.Clip(e.spawns), s.Entry(start))
	case at.Variable == nil:
	case at.Variable.Shared:
		e.shared = slices.Clone(e.shared)
		e.shared[at.Variable.Index] = value
	default:
		e.locals = slices.Clone(e.locals)
		e.locals[at.Variable.Index] = value
	}
	next := s.flow.after(at, value != 0)
	if next != nil && s.flow[next.Index].inAtomic {
		s.execute(next, e, steps)
		return
	}
	step := Step{State: s.state(e.shared), Top: s.frame(next, e.locals), Below: NoFrame, Spawns: e.spawns, Choices: e.choices}
	if at.Kind == program.Call && len(at.Procedure.Body) > 0 {
		step.Top, step.Below = s.frame(at.Procedure.Body[0], start.Arguments), step.Top
	}
	*steps = append(*steps, step)
}

// arguments returns what a statement calls or spawns, if anything, and whether the arguments are in range.
func (e *effect) arguments(at *program.Statement) (start program.Start, fits bool) {
	start.Procedure = at.Procedure
	for i, argument := range at.Arguments {
		start.Arguments = append(start.Arguments, e.value(argument))
		if !at.Procedure.Parameters[i].Type.Has(start.Arguments[i]) {
			return start, false
		}
	}
	return start, true
}

// value evaluates an expression. The interpreter that checks witnesses has its own code for that, on purpose.
func (e *effect) value(x *program.Expr) program.Value {
	var holds bool
	switch x.Op {
	case program.Constant:
		return x.Value
	case program.Load:
		if x.Variable.Shared {
			return e.shared[x.Variable.Index]
		}
		return e.locals[x.Variable.Index]
	case program.Negate:
		return -e.value(x.X)
	case program.Add:
		return e.value(x.X) + e.value(x.Y)
	case program.Subtract:
		return e.value(x.X) - e.value(x.Y)
	case program.Multiply:
		return e.value(x.X) * e.value(x.Y)
	case program.Not:
		holds = e.value(x.X) == 0
	case program.And:
		holds = e.value(x.X) != 0 && e.value(x.Y) != 0
	case program.Or:
		holds = e.value(x.X) != 0 || e.value(x.Y) != 0
	case program.Equal, program.NotEqual:
		holds = (e.value(x.X) == e.value(x.Y)) == (x.Op == program.Equal)
	case program.Less, program.GreaterEqual:
		holds = (e.value(x.X) < e.value(x.Y)) == (x.Op == program.Less)
	case program.Greater, program.LessEqual:
		holds = (e.value(x.X) > e.value(x.Y)) == (x.Op == program.Greater)
	}
	if holds {
		return 1
	}
	return 0
}
