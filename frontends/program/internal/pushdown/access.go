package pushdown

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/program"
)

// Variables is a set of shared variables. Beyond the first 64 they share bits, so sets may seem to meet that do not.
type Variables uint64

func variables(list ...*program.Variable) (set Variables) {
	for _, v := range list {
		if v != nil && v.Shared {
			set |= 1 << (v.Index % 64)
		}
	}
	return set
}

// Access is what some steps may do to the shared variables.
type Access struct{ Touches, Writes Variables }

// With returns the access of the steps of both.
func (a Access) With(b Access) Access { return Access{a.Touches | b.Touches, a.Writes | b.Writes} }

// Commutes reports whether neither writes what the other touches.
func (a Access) Commutes(b Access) bool { return a.Touches&b.Writes|a.Writes&b.Touches == 0 }

// Access returns that of the step of a frame. An assertion that is known not to fail has none.
func (s *System) Access(f Frame, mayFail bool) Access {
	at := s.frames[f].at
	if at == nil || at.Kind == program.Assert && !mayFail {
		return Access{}
	}
	return Access{variables(s.flow[at.Index].touches...), s.flow[at.Index].writes}
}

// Awaited returns the variables on which it depends whether any thread is ready.
func (s *System) Awaited() (set Variables) {
	for _, statement := range s.program.Statements {
		if statement.Kind == program.Await {
			set |= variables(operands(statement)...)
		}
	}
	return set
}

func (s *System) guard(f Frame) *program.Expr {
	at := s.frames[f].at
	if at != nil && at.Kind == program.Atomic && len(at.Body) > 0 {
		at = at.Body[0]
	}
	if at == nil || at.Kind != program.Await {
		return nil
	}
	return at.Expr
}

// Awaits reports whether the step of a frame is guarded by an await.
func (s *System) Awaits(f Frame) bool { return s.guard(f) != nil }

// Ready reports whether there is a step from a head.
func (s *System) Ready(h Head) bool {
	guard := s.guard(h.Frame)
	return guard == nil || (&effect{shared: s.states[h.State], locals: s.frames[h.Frame].locals}).value(guard) != 0
}

// Recurses reports whether the step of a frame is a call that can lead to a call of the frame's own procedure.
func (s *System) Recurses(f Frame) bool {
	at := s.frames[f].at
	return at != nil && s.flow[at.Index].recursive
}

// Private reports whether the step of a frame neither touches a shared variable nor waits nor fails,
// and is no loop or recursion. Such steps commute with those of other threads, and only finitely many can follow one another.
func (s *System) Private(f Frame) bool {
	at := s.frames[f].at
	return at == nil || len(s.flow[at.Index].touches) == 0 && at.Kind != program.While && !s.Recurses(f) && !s.Awaits(f) &&
		!slices.ContainsFunc(s.Steps(Head{Initial, f}), func(step Step) bool { return step.Fails })
}

// Footprint returns, by index, the shared variables that a thread can touch once it is in a frame,
// and whether its stack can grow without bound, as far as the text shows.
func (s *System) Footprint(f Frame) (touched []bool, deepens bool) {
	touched = make([]bool, len(s.program.Shared))
	called := map[*program.Procedure]bool{s.frames[f].procedure: true}
	for size := 0; size < len(called); {
		size = len(called)
		for _, statement := range s.program.Statements {
			s.budget.Use(20, 0)
			at := &s.flow[statement.Index]
			if !called[at.owner] {
				continue
			}
			for _, v := range at.touches {
				touched[v.Index] = true
			}
			if statement.Kind == program.Call {
				called[statement.Procedure], deepens = true, deepens || at.recursive && at.next != nil
			}
		}
	}
	return touched, deepens
}
