package threaded

import (
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/frontends/program"
)

// table numbers values by their keys.
type table[T any] struct {
	items []T
	ids   map[string]int
}

func (t *table[T]) id(key string, item T) int {
	id, known := t.ids[key]
	if !known {
		if id = len(t.items); id == 0 {
			t.ids = map[string]int{}
		}
		t.ids[key], t.items = id, append(t.items, item)
	}
	return id
}

// frame is what a procedure has left to do.
type frame struct {
	procedure *program.Procedure
	todo      []*program.Statement
	locals    []program.Value
}

// head is a shared state and a top frame.
type head struct{ shared, frame int }

// outcome is one way in which a step can go.
type outcome struct {
	choices []program.Value
	failed  bool
	shared  int
	frames  []int // that replace the top one, the new top last
	spawned []int
}

// semantics tabulates the steps of a program.
type semantics struct {
	shared   table[[]program.Value]
	frames   table[frame]
	outcomes map[head][]outcome
}

func (s *semantics) sharedID(values []program.Value) int {
	return s.shared.id(fmt.Sprint(values), values)
}

func (s *semantics) frameID(f frame) int {
	scope, place := f.procedure.Parameters, make([]int, len(f.todo))
	if len(f.todo) > 0 {
		scope = f.todo[0].Scope
	}
	for i, statement := range f.todo {
		place[i] = statement.Index
	}
	live := make([]program.Value, len(f.procedure.Locals))
	for _, v := range scope {
		live[v.Index] = f.locals[v.Index]
	}
	f.locals = live
	return s.frames.id(fmt.Sprint(f.procedure.Index, place, live), f)
}

func (s *semantics) entry(p *program.Procedure, arguments []program.Value) int {
	return s.frameID(frame{p, p.Body, arguments})
}

// steps returns every outcome of a step, and so none if the thread is blocked.
func (s *semantics) steps(h head) []outcome {
	outcomes, known := s.outcomes[h]
	if known {
		return outcomes
	}
	f := s.frames.items[h.frame]
	n := min(1, len(f.todo))
	start := world{shared: s.shared.items[h.shared], locals: f.locals, todo: f.todo[n:]}
	s.run(start, f.todo[:n], false, func(w world) {
		o := outcome{choices: w.choices, failed: w.failed, shared: s.sharedID(w.shared), spawned: w.spawned}
		if len(w.todo) > 0 {
			o.frames = []int{s.frameID(frame{f.procedure, w.todo, w.locals})}
		}
		o.frames = append(o.frames, w.called...)
		outcomes = append(outcomes, o)
	})
	s.outcomes[h] = outcomes
	return outcomes
}

// world is a step under way. Its slices are never changed in place.
type world struct {
	shared, locals, choices []program.Value
	todo                    []*program.Statement // after the step
	spawned, called         []int
	failed                  bool
}

// run executes statements as part of one step, and yields each world in which that can end.
func (s *semantics) run(w world, now []*program.Statement, atomic bool, yield func(world)) {
	if len(now) == 0 || w.failed {
		yield(w)
		return
	}
	st, rest := now[0], now[1:]
	switch st.Kind {
	case program.Atomic:
		rest, atomic = st.Body, true
	case program.Return:
		rest, w.todo = nil, nil
	case program.Await:
		if w.value(st.Expr) == 0 {
			return
		}
	case program.Assert:
		w.failed = w.value(st.Expr) == 0
	case program.Spawn, program.Call:
		s.pass(&w, st)
	case program.Assign, program.Declare:
		w.each(st.Expr, st.Variable.Type, func(w world, v program.Value) { s.run(w.set(st.Variable, v), rest, atomic, yield) })
		return
	case program.If, program.While:
		w.each(st.Expr, program.Type{Max: 1}, func(w world, v program.Value) {
			branch := st.Else
			if v != 0 {
				branch = st.Body
			}
			if atomic {
				s.run(w, slices.Concat(branch, rest), true, yield)
				return
			} else if v != 0 && st.Kind == program.While {
				branch = slices.Concat(branch, now)
			}
			w.todo = slices.Concat(branch, w.todo)
			yield(w)
		})
		return
	}
	s.run(w, rest, atomic, yield)
}

func (s *semantics) pass(w *world, st *program.Statement) {
	var arguments []program.Value
	for i, e := range st.Arguments {
		arguments = append(arguments, w.value(e))
		w.failed = w.failed || !st.Procedure.Parameters[i].Type.Has(arguments[i])
	}
	if entry := s.entry(st.Procedure, arguments); st.Kind == program.Spawn {
		w.spawned = append(slices.Clip(w.spawned), entry)
	} else if len(st.Procedure.Body) > 0 {
		w.called = []int{entry}
	}
}

func (w world) each(e *program.Expr, t program.Type, yield func(world, program.Value)) {
	if e != nil {
		yield(w, w.value(e))
		return
	}
	for v, before := t.Min, slices.Clip(w.choices); v <= t.Max; v++ {
		w.choices = append(before, v) //nolint:gocritic // each world gets its own list
		yield(w, v)
	}
}

func (w world) set(variable *program.Variable, v program.Value) world {
	switch {
	case !variable.Type.Has(v):
		w.failed = true
	case variable.Shared:
		w.shared = slices.Clone(w.shared)
		w.shared[variable.Index] = v
	default:
		w.locals = slices.Clone(w.locals)
		w.locals[variable.Index] = v
	}
	return w
}

func (w world) value(e *program.Expr) program.Value {
	switch {
	case e == nil:
		return 0
	case e.Op == program.Constant:
		return e.Value
	case e.Op == program.Load && e.Variable.Shared:
		return w.shared[e.Variable.Index]
	case e.Op == program.Load:
		return w.locals[e.Variable.Index]
	}
	x, y := w.value(e.X), w.value(e.Y)
	if e.Op < program.Not {
		return [...]program.Value{program.Negate: -x, program.Add: x + y, program.Subtract: x - y, program.Multiply: x * y}[e.Op]
	}
	if [...]bool{
		program.Not: x == 0, program.And: x != 0 && y != 0, program.Or: x != 0 || y != 0,
		program.Equal: x == y, program.NotEqual: x != y,
		program.Less: x < y, program.LessEqual: x <= y, program.Greater: x > y, program.GreaterEqual: x >= y,
	}[e.Op] {
		return 1
	}
	return 0
}
