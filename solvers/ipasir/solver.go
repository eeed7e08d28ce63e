//go:build ipasir

package ipasir

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/solvers"
)

// The results of ipasir_solve, other than 0 for an interruption.
const (
	satisfiable   = 10
	unsatisfiable = 20
)

// terminateCallback is made once, because a process can make only so many callbacks.
var terminateCallback = sync.OnceValue(func() uintptr {
	return purego.NewCallback(func(stop *atomic.Bool) uintptr {
		if stop.Load() {
			return 1
		}
		return 0
	})
})

// solver copies each model and core at once, as a library may abort when asked for one in the wrong state.
type solver struct {
	*library
	handle    uintptr
	mentioned cnf.Var // the largest variable that the library has seen

	stop   *atomic.Bool // the library holds its address
	pinner runtime.Pinner

	model cnf.Answer
	core  []cnf.Lit
}

func newSolver(path string) (solvers.SAT, error) {
	l, err := load(path)
	if err != nil {
		return nil, err
	}
	s := &solver{library: l, handle: l.init.call(), stop: new(atomic.Bool)}
	if s.handle == 0 {
		return nil, errors.New("ipasir_init failed")
	}
	s.pinner.Pin(s.stop)
	s.setTerminate.call(s.handle, uintptr(unsafe.Pointer(s.stop)), terminateCallback())
	return s, nil
}

// pass calls a function that takes a literal, where both it and the result are 32-bit integers.
func (s *solver) pass(f function, l cnf.Lit) int32 {
	s.mentioned = max(s.mentioned, l.Var())
	signed := int32(l.Var())
	if l.Negated() {
		signed = -signed
	}
	return int32(f.call(s.handle, uintptr(signed)))
}

// Declare has nothing to do: IPASIR makes a variable when it is first used.
func (s *solver) Declare(cnf.Var) {}

func (s *solver) Add(clause []cnf.Lit) {
	for _, l := range clause {
		s.pass(s.add, l)
	}
	s.pass(s.add, 0)
}

func (s *solver) Solve(ctx context.Context, assumptions ...cnf.Lit) (cnf.Outcome, error) {
	if ctx.Err() != nil {
		return cnf.Unknown, context.Cause(ctx)
	}
	for _, l := range assumptions {
		s.pass(s.assume, l)
	}
	switch s.search(ctx) {
	case satisfiable:
		s.model.Values = append(s.model.Values[:0], false)
		for v := cnf.Var(1); v <= s.mentioned; v++ {
			s.model.Values = append(s.model.Values, s.pass(s.val, v.Lit()) > 0)
		}
		return cnf.Satisfiable, nil
	case unsatisfiable:
		s.core = nil
		for _, l := range assumptions {
			if s.pass(s.failed, l) != 0 {
				s.core = append(s.core, l)
			}
		}
		return cnf.Unsatisfiable, nil
	}
	if ctx.Err() != nil {
		return cnf.Unknown, context.Cause(ctx)
	}
	return cnf.Unknown, errors.New("it gave no answer")
}

func (s *solver) search(ctx context.Context) int32 {
	raised := make(chan struct{})
	interruption := context.AfterFunc(ctx, func() {
		s.stop.Store(true)
		close(raised)
	})
	result := int32(s.solve.call(s.handle))
	if !interruption() {
		<-raised // or it could stop the next call
		s.stop.Store(false)
	}
	return result
}

func (s *solver) Value(l cnf.Lit) bool { return s.model.Value(l) }
func (s *solver) Core() []cnf.Lit      { return s.core }

func (s *solver) Close() error {
	if s.handle != 0 {
		s.release.call(s.handle)
		s.pinner.Unpin()
		s.handle = 0
	}
	return nil
}
