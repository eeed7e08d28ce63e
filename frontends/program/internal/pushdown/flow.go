package pushdown

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/internal/digraph"
)

// point is what the text says about a statement.
type point struct {
	owner     *program.Procedure
	next      *program.Statement // nil at the end of the body
	inAtomic  bool
	recursive bool                // a call that can lead to a call of the owner
	touches   []*program.Variable // the shared variables that its step reads or writes
	writes    Variables
	live      []bool // by local: it may be read from here on before it is written
}

// flow has a point for each statement.
type flow []point

func newFlow(p *program.Program, budget *Budget) flow {
	f := make(flow, len(p.Statements))
	for _, procedure := range p.Procedures {
		f.link(procedure.Body, point{owner: procedure})
	}
	callees := make([][]int, len(p.Procedures))
	for _, s := range slices.Backward(p.Statements) {
		at := &f[s.Index]
		budget.Use(200, 100+len(at.owner.Locals))
		at.live = make([]bool, len(at.owner.Locals))
		at.writes = variables(s.Variable)
		for _, v := range append(operands(s), s.Variable) {
			if v != nil && v.Shared {
				at.touches = append(at.touches, v)
			}
		}
		if s.Kind == program.Call {
			callees[at.owner.Index] = append(callees[at.owner.Index], s.Procedure.Index)
		} else if s.Kind == program.Atomic || at.inAtomic {
			for _, inner := range slices.Concat(s.Body, s.Else) {
				at.touches, at.writes = append(at.touches, f[inner.Index].touches...), at.writes|f[inner.Index].writes
			}
		}
	}
	component := digraph.Components(callees)
	for _, s := range p.Statements {
		f[s.Index].recursive = s.Kind == program.Call && component[s.Procedure.Index] == component[f[s.Index].owner.Index]
	}
	for changed := true; changed; {
		changed = f.spreadLiveness(p, budget)
	}
	return f
}

// link sets the points of a block, given that of its last statement.
func (f flow) link(block []*program.Statement, at point) {
	for _, s := range slices.Backward(block) {
		f[s.Index] = at
		inner := at
		inner.inAtomic = at.inAtomic || s.Kind == program.Atomic
		if s.Kind == program.While {
			inner.next = s
		}
		f.link(s.Body, inner)
		f.link(s.Else, inner)
		at.next = s
	}
}

func branches(s *program.Statement) bool { return s.Kind == program.If || s.Kind == program.While }

// after returns the statement that follows another, for a value of its condition. Without one, the value is true.
func (f flow) after(s *program.Statement, condition bool) *program.Statement {
	switch {
	case s.Kind == program.Return:
		return nil
	case condition && len(s.Body) > 0:
		return s.Body[0]
	case condition && s.Kind == program.While:
		return s
	case !condition && len(s.Else) > 0:
		return s.Else[0]
	}
	return f[s.Index].next
}

// spreadLiveness makes one backward pass, and reports whether that changed anything.
func (f flow) spreadLiveness(p *program.Program, budget *Budget) (changed bool) {
	for _, s := range slices.Backward(p.Statements) {
		read := operands(s)
		for _, v := range s.Scope {
			budget.Use(10, 0)
			liveAfter := func(condition bool) bool {
				next := f.after(s, condition)
				return next != nil && f[next.Index].live[v.Index]
			}
			if !f[s.Index].live[v.Index] && (slices.Contains(read, v) || v != s.Variable && (liveAfter(true) || liveAfter(false))) {
				f[s.Index].live[v.Index], changed = true, true
			}
		}
	}
	return changed
}

// operands returns the variables that a statement reads, apart from its blocks.
func operands(s *program.Statement) []*program.Variable {
	return loads(append(slices.Clone(s.Arguments), s.Expr)...)
}

// loads returns the variables in some expressions, which may be nil.
func loads(expressions ...*program.Expr) (read []*program.Variable) {
	for open := slices.Clip(expressions); len(open) > 0; open = open[1:] {
		if e := open[0]; e != nil && e.Op == program.Load {
			read = append(read, e.Variable)
		} else if e != nil {
			open = append(open, e.X, e.Y)
		}
	}
	return read
}
