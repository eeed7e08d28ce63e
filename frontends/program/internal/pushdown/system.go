// Package pushdown presents the threads of a program as a pushdown system, which it builds on demand:
// the control states are the values of the shared variables, and the stack symbols are frames.
//
// It reads the syntax of a program, and must not use its interpreter. It knows nothing of pools, turns or nets.
package pushdown

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/program"
)

// State numbers the values of the shared variables, from [Initial] on.
type State int32

// Initial is the state in which the program starts.
const Initial State = 0

// Frame numbers a statement that is next, together with the values of the locals.
type Frame int32

// NoFrame stands where a frame is optional.
const NoFrame Frame = -1

// Head is all that the next step of a thread depends on.
type Head struct {
	State State
	Frame Frame
}

// System is the pushdown system of a program. The methods that add to it may only be called within its budget.
type System struct {
	program  *program.Program
	budget   *Budget
	flow     flow
	keepDead bool

	states   [][]program.Value
	frames   []frame
	stateIDs map[string]State
	frameIDs map[string]Frame
	steps    map[Head][]Step
	key      []byte
}

type frame struct {
	procedure *program.Procedure
	at        *program.Statement // nil for a thread with an empty body
	locals    []program.Value
}

// New returns the system of a program. Unless it is to keep dead locals, frames that differ only in those are one.
func New(p *program.Program, budget *Budget, keepDead bool) *System {
	s := &System{
		program: p, budget: budget, flow: newFlow(p, budget), keepDead: keepDead,
		stateIDs: map[string]State{}, frameIDs: map[string]Frame{}, steps: map[Head][]Step{},
	}
	initial := make([]program.Value, len(p.Shared))
	for i, v := range p.Shared {
		initial[i] = v.Initial
	}
	s.state(initial)
	return s
}

// pack returns a key that is valid until the next call.
func (s *System) pack(tag int, values []program.Value) []byte {
	s.key = binary.AppendVarint(s.key[:0], int64(tag))
	for _, v := range values {
		s.key = binary.AppendVarint(s.key, v)
	}
	return s.key
}

// state keeps the values.
func (s *System) state(values []program.Value) State {
	id, known := s.stateIDs[string(s.pack(0, values))]
	if !known {
		s.budget.Use(300, 80+10*len(values))
		id, s.states = State(len(s.states)), append(s.states, values)
		s.stateIDs[string(s.key)] = id
	}
	return id
}

func (s *System) intern(f frame) Frame {
	tag := ^f.procedure.Index
	if f.at != nil {
		tag = f.at.Index
	}
	id, known := s.frameIDs[string(s.pack(tag, f.locals))]
	if !known {
		s.budget.Use(300, 100+10*len(f.locals))
		id, s.frames = Frame(len(s.frames)), append(s.frames, f)
		s.frameIDs[string(s.key)] = id
	}
	return id
}

// frame returns the frame at a statement, or none at the end of a body.
func (s *System) frame(at *program.Statement, locals []program.Value) Frame {
	if at == nil {
		return NoFrame
	}
	here := &s.flow[at.Index]
	kept := make([]program.Value, len(here.live))
	for _, v := range at.Scope {
		if s.keepDead || here.live[v.Index] {
			kept[v.Index] = locals[v.Index]
		}
	}
	return s.intern(frame{here.owner, at, kept})
}

// Entry returns the frame of a new thread. It keeps even dead arguments, by which a schedule names the thread.
func (s *System) Entry(start program.Start) Frame {
	f := frame{procedure: start.Procedure, locals: make([]program.Value, len(start.Procedure.Locals))}
	if copy(f.locals, start.Arguments); len(start.Procedure.Body) > 0 {
		f.at = start.Procedure.Body[0]
	}
	return s.intern(f)
}

// Start is the inverse of [System.Entry].
func (s *System) Start(f Frame) program.Start {
	p := s.frames[f].procedure
	return program.Start{Procedure: p, Arguments: slices.Clip(s.frames[f].locals[:len(p.Parameters)])}
}

// Statement returns the next one of a frame, or nil for a thread with an empty body.
func (s *System) Statement(f Frame) *program.Statement { return s.frames[f].at }

// Merge returns the state that is like inside on some variables, and like outside on the others.
func (s *System) Merge(outside, inside State, variables []bool) State {
	s.budget.Use(100, 0)
	values := slices.Clone(s.states[outside])
	for i, taken := range variables {
		if taken {
			values[i] = s.states[inside][i]
		}
	}
	return s.state(values)
}

// StateName spells a state with letters, digits and underscores.
func (s *System) StateName(id State) string { return spell("s", s.states[id]) }

// FrameName spells a frame likewise: its procedure, line, column and locals.
func (s *System) FrameName(id Frame) string {
	f := s.frames[id]
	if f.at == nil {
		return spell(f.procedure.Name, f.locals)
	}
	return spell(fmt.Sprintf("%s_L%dc%d", f.procedure.Name, f.at.Position.Line, f.at.Position.Column), f.locals)
}

func spell(name string, values []program.Value) string {
	for _, v := range values {
		name += strings.Replace(fmt.Sprint("_", v), "-", "m", 1)
	}
	return name
}
