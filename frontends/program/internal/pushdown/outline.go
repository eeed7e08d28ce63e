package pushdown

import (
	"math"
	"slices"

	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/internal/digraph"
)

// maxOutline limits the frames of an outline, beyond one for each statement, to what takes some 30 ms.
const maxOutline = 1 << 16

// unknown is the value of a local that comes from a shared variable or a free choice. No expression can have it.
const unknown = math.MinInt64

// outline is the graph of the frames that can follow one another whatever the shared variables hold. A call or
// a spawn leads both to the new frame and to the next statement. The end of a body has no frame.
type outline struct {
	*System
	next   [][]Frame
	needs  []int      // by frame: how many of the next ones must end for it to
	spawns [][2]Frame // the edges from a spawn to the new thread
}

// AlwaysEnds reports whether the locals alone show that a program has no infinite k-bounded run, for any k.
//
// That is so if no frame can lead to itself. If the run is to be fair, it is enough that no spawn can, and that
// from each frame some choices at the conditions * lead to its end: then no endless turn is fair, each thread
// takes finitely many steps, and there are finitely many threads (König's lemma).
func AlwaysEnds(p *program.Program, budget *Budget, fair bool) bool {
	o := &outline{System: New(p, budget, false)}
	for _, start := range p.Init {
		o.begin(start)
	}
	for len(o.next) < len(o.frames) {
		if len(o.frames) > maxOutline+len(p.Statements) {
			return false
		}
		o.expand(Frame(len(o.next)), fair)
	}
	component := digraph.Components(o.next)
	return o.allEnd() && !slices.ContainsFunc(o.spawns, func(e [2]Frame) bool { return component[e[0]] == component[e[1]] })
}

func (o *outline) begin(start program.Start) Frame {
	if len(start.Procedure.Body) == 0 {
		return NoFrame
	}
	return o.frame(start.Procedure.Body[0], start.Arguments)
}

func (o *outline) expand(f Frame, fair bool) {
	o.budget.Use(300, 64)
	at, next := o.frames[f].at, o.successors(f)
	need := len(next)
	if fair && branches(at) && at.Expr == nil {
		need = 1
	}
	inner := slices.DeleteFunc(next, func(to Frame) bool { return to == NoFrame })
	o.next, o.needs = append(o.next, inner), append(o.needs, need-(len(next)-len(inner)))
}

// successors takes each await and assertion to pass. There are none if a known value is out of range.
func (o *outline) successors(f Frame) (next []Frame) {
	at, locals := o.frames[f].at, o.frames[f].locals
	value := guess(at.Expr, locals)
	switch {
	case branches(at) && value == unknown:
		next = append(next, o.frame(o.flow.after(at, false), locals))
	case branches(at):
		return []Frame{o.frame(o.flow.after(at, value != 0), locals)}
	case at.Variable != nil && !at.Variable.Shared:
		if value != unknown && !at.Variable.Type.Has(value) {
			return nil
		}
		locals = slices.Clone(locals)
		locals[at.Variable.Index] = value
	case at.Procedure != nil:
		start := program.Start{Procedure: at.Procedure}
		for i, argument := range at.Arguments {
			if value = guess(argument, locals); value != unknown && !at.Procedure.Parameters[i].Type.Has(value) {
				return nil
			}
			start.Arguments = append(start.Arguments, value)
		}
		if next = append(next, o.begin(start)); at.Kind == program.Spawn && next[0] != NoFrame {
			o.spawns = append(o.spawns, [2]Frame{f, next[0]})
		}
	}
	return append(next, o.frame(o.flow.after(at, true), locals))
}

// guess returns the value of an expression, unless that is unknown.
func guess(x *program.Expr, locals []program.Value) program.Value {
	if x == nil || slices.ContainsFunc(loads(x), func(v *program.Variable) bool { return v.Shared || locals[v.Index] == unknown }) {
		return unknown
	}
	return (&effect{locals: locals}).value(x)
}

// allEnd works backwards from the frames that need no other to end.
func (o *outline) allEnd() bool {
	before := make([][]Frame, len(o.next))
	var ending []Frame
	for f, next := range o.next {
		for _, to := range next {
			before[to] = append(before[to], Frame(f))
		}
		if o.needs[f] <= 0 {
			ending = append(ending, Frame(f))
		}
	}
	for i := 0; i < len(ending); i++ {
		for _, f := range before[ending[i]] {
			if o.needs[f]--; o.needs[f] == 0 {
				ending = append(ending, f)
			}
		}
	}
	return len(ending) == len(o.next)
}
