package threaded

import (
	"fmt"
	"strings"

	"github.com/reachsat/reachsat/frontends/program"
)

// Case is a program without recursion, whose threads are those of init, and a k.
type Case struct {
	*program.Program
	K int
}

// Promela returns one model for Spin of several cases, so that one compilation serves them all. The verifier
// takes the position of a case from the environment variable CASE. There can be 250 threads in all.
//
// A step is an atomic sequence, which starts a turn unless its thread also took the step before. A failure is a
// false assertion after which nothing moves, and so any cycle is an infinite run.
func Promela(cases []Case) string {
	m := &model{}
	m.print("byte which, holder = 255; bool failed; short shared[%d]", maxPromelaShared)
	m.print("#define MAY(k) (!failed && (holder == _pid || turns <= k))")
	m.print("#define TAKE turns = turns + (holder != _pid); holder = _pid")
	var starts strings.Builder
	for i, c := range cases {
		m.Case = c
		fmt.Fprintf(&starts, ":: which == %d ->", i)
		for _, v := range c.Shared {
			fmt.Fprintf(&starts, " shared[%d] = %d;", v.Index, v.Initial)
		}
		for j, start := range c.Init {
			fmt.Fprintf(&starts, " run t%d_%d();", i, j)
			m.thread(fmt.Sprintf("t%d_%d", i, j), start)
		}
		starts.WriteString("\n")
	}
	m.print("init { atomic { c_code { now.which = atoi(getenv(\"CASE\")); };\nif\n%sfi } }", &starts)
	return m.text.String()
}

const maxPromelaShared = 8

type model struct {
	Case
	text   strings.Builder
	labels int
}

// activation is a body that is written out in place.
type activation struct {
	*program.Procedure
	end string // the label after it
}

func (m *model) print(format string, args ...any) { fmt.Fprintf(&m.text, format+"\n", args...) }

func (m *model) thread(name string, start program.Start) {
	m.print("proctype %s() {\nbyte turns;", name)
	for _, p := range m.Procedures {
		for _, v := range p.Locals {
			initial := program.Value(0)
			if p == start.Procedure && v.Index < len(start.Arguments) {
				initial = start.Arguments[v.Index]
			}
			m.print("short %s = %d;", activation{Procedure: p}.name(v), initial)
		}
	}
	m.inline(start.Procedure)
	m.print("}")
}

func (m *model) inline(p *program.Procedure) {
	m.labels++
	a := activation{p, fmt.Sprint("return", m.labels)}
	for _, s := range p.Body {
		m.statement(a, s)
	}
	m.print("%s: skip;", a.end)
}

func (m *model) step(guard string, effect ...string) {
	m.print("atomic { MAY(%d) && %s -> TAKE; %s };", m.K, guard, strings.Join(effect, ""))
}

func (m *model) statement(a activation, s *program.Statement) {
	branch := func(guard string, block []*program.Statement) {
		m.print("::")
		m.step(guard)
		for _, inner := range block {
			m.statement(a, inner)
		}
	}
	switch yes, no := a.guards(s.Expr); {
	case s.Kind == program.If:
		m.print("if")
		branch(yes, s.Body)
		branch(no, s.Else)
		m.print("fi;")
	case s.Kind == program.While:
		m.print("do")
		branch(yes, s.Body)
		branch(no, nil)
		m.print("break od; skip;")
	case s.Kind == program.Await:
		m.step(yes)
	case s.Kind == program.Atomic && len(s.Body) > 0 && s.Body[0].Kind == program.Await:
		m.step(a.expression(s.Body[0].Expr), a.effect(s.Body[1:]...))
	default:
		if m.step("true", a.effect(s)); s.Kind == program.Call {
			m.inline(s.Procedure)
		}
	}
}

func (a activation) guards(e *program.Expr) (yes, no string) {
	if e == nil {
		return "true", "true"
	}
	return a.expression(e), "(!" + a.expression(e) + ")"
}

// effect spells what statements do within one step.
func (a activation) effect(block ...*program.Statement) (text string) {
	require := func(condition string) string {
		return fmt.Sprintf("if :: %s :: else -> assert(false); failed = true; goto %s fi; ", condition, a.end)
	}
	store := func(into activation, v *program.Variable, e *program.Expr) string {
		if e == nil {
			return fmt.Sprintf("%s = %d; do :: %[1]s < %[3]d -> %[1]s++ :: break od; skip; ", into.name(v), v.Type.Min, v.Type.Max)
		}
		value := a.expression(e)
		return require(fmt.Sprintf("%d <= %s && %[2]s <= %d", v.Type.Min, value, v.Type.Max)) + into.name(v) + " = " + value + "; "
	}
	for _, s := range block {
		switch s.Kind {
		case program.Assign, program.Declare:
			text += store(a, s.Variable, s.Expr)
		case program.Call:
			for i, e := range s.Arguments {
				text += store(activation{Procedure: s.Procedure}, s.Procedure.Parameters[i], e)
			}
		case program.Return:
			text += "goto " + a.end + "; "
		case program.Assert:
			text += require(a.expression(s.Expr))
		case program.Atomic:
			text += a.effect(s.Body...)
		case program.If:
			yes, no := a.guards(s.Expr)
			text += fmt.Sprintf("if :: %s -> %s :: %s -> %s fi; ", yes, a.effect(s.Body...), no, a.effect(s.Else...))
		}
	}
	return text + "skip; "
}

func (a activation) name(v *program.Variable) string {
	if v.Shared {
		return fmt.Sprintf("shared[%d]", v.Index)
	}
	return fmt.Sprintf("v%d_%d", a.Index, v.Index)
}

func (a activation) expression(e *program.Expr) string {
	operator := [...]string{
		program.Negate: "-", program.Add: "+", program.Subtract: "-", program.Multiply: "*",
		program.Not: "!", program.And: "&&", program.Or: "||", program.Equal: "==", program.NotEqual: "!=",
		program.Less: "<", program.LessEqual: "<=", program.Greater: ">", program.GreaterEqual: ">=",
	}[e.Op]
	switch {
	case e.Op == program.Constant:
		return fmt.Sprint(e.Value)
	case e.Op == program.Load:
		return a.name(e.Variable)
	case e.Y == nil:
		return "(" + operator + a.expression(e.X) + ")"
	}
	return "(" + a.expression(e.X) + " " + operator + " " + a.expression(e.Y) + ")"
}
