package solvertest

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/solvers"
)

func testNothingDeclared(t *testing.T, backend solvers.Backend) {
	s := newSubject(t, backend)
	s.expect(cnf.Satisfiable)
	s.add()
	s.expect(cnf.Unsatisfiable)
}

// The first refutation needs a search, and the second must be remembered or found again.
func testAgainAfterRefutation(t *testing.T, backend solvers.Backend) {
	s := newSubject(t, backend)
	a, b, c, d := cnf.Var(1).Lit(), cnf.Var(2).Lit(), cnf.Var(3).Lit(), cnf.Var(4).Lit()
	s.declare(4)
	s.add(a, b)
	s.add(a, b.Not())
	s.add(a.Not(), b)
	s.expect(cnf.Unsatisfiable, c, b.Not())
	if backend.Cores && slices.Contains(s.solver.Core(), c) {
		t.Error("the core has a variable that is in no clause")
	}
	s.add(a.Not(), b.Not())
	s.expect(cnf.Unsatisfiable)
	s.add(c, d)
	s.expect(cnf.Unsatisfiable)
	s.expect(cnf.Unsatisfiable, c)
}

// The problem and its model are too long for a pipe's buffer, and the chain runs against the order of its clauses.
func testLongProblem(t *testing.T, backend solvers.Backend) {
	const length cnf.Var = 6000
	addChain := func(s *subject) {
		s.declare(length)
		for v := cnf.Var(1); v < length; v++ {
			s.add(v.Lit(), (v + 1).Lit().Not())
		}
	}
	s := newSubject(t, backend)
	addChain(s)
	s.expect(cnf.Satisfiable, length.Lit())
	s.expect(cnf.Unsatisfiable, length.Lit(), cnf.Var(1).Lit().Not())

	refutedEarly := newSubject(t, backend)
	refutedEarly.add()
	addChain(refutedEarly)
	refutedEarly.expect(cnf.Unsatisfiable)
}

// addPigeonhole says that one pigeon too many sits alone in the holes, unless the literal that it returns is true.
func (s *subject) addPigeonhole(holes int) (excused cnf.Lit) {
	first := s.told.Vars + 1
	sits := func(pigeon, hole int) cnf.Lit { return (first + cnf.Var(pigeon*holes+hole)).Lit() }
	excused = sits(holes+1, 0)
	s.declare(excused.Var())
	for pigeon := range holes + 1 {
		somewhere := []cnf.Lit{excused}
		for hole := range holes {
			somewhere = append(somewhere, sits(pigeon, hole))
			for other := range pigeon {
				s.add(sits(pigeon, hole).Not(), sits(other, hole).Not())
			}
		}
		s.add(somewhere...)
	}
	return excused
}

// addPlanted adds random clauses of three literals that a hidden assignment satisfies.
func (s *subject) addPlanted(random *rand.Rand, vars int) {
	hidden := make([]cnf.Lit, vars)
	for i := range hidden {
		hidden[i] = (s.told.Vars + cnf.Var(i+1)).Lit() ^ cnf.Lit(random.IntN(2))
	}
	s.declare(s.told.Vars + cnf.Var(vars))
	for range 4 * vars {
		s.add(hidden[random.IntN(vars)], hidden[random.IntN(vars)].Not(), hidden[random.IntN(vars)]^cnf.Lit(random.IntN(2)))
	}
}

// A solver that ignores its context hangs here: no resolution proof for so many pigeons ends in a lifetime.
func testInterruption(t *testing.T, backend solvers.Backend) {
	const holes = 20
	s := newSubject(t, backend)
	excused := s.addPigeonhole(holes)
	for range 2 {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		got, err := s.solver.Solve(ctx, excused.Not())
		cancel()
		if got != cnf.Unknown || !errors.Is(err, context.DeadlineExceeded) {
			s.judge(got, err, cnf.Unsatisfiable, nil)
		}
		s.expect(cnf.Satisfiable, excused)
	}
	s.expect(cnf.Unsatisfiable, excused, cnf.Var(1).Lit(), cnf.Var(1+holes).Lit())
}

// These problems take enough conflicts to show solvers that share state.
func testSeveralAtOnce(t *testing.T, backend solvers.Backend) {
	var running sync.WaitGroup
	for seed := range uint64(4) {
		running.Go(func() {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				s := newSubject(t, backend)
				s.addPlanted(rand.New(rand.NewPCG(seed, 0)), 100)
				s.expect(cnf.Satisfiable)
				excused := s.addPigeonhole(5)
				s.expect(cnf.Unsatisfiable, excused.Not())
				s.expect(cnf.Satisfiable)
			})
		})
	}
	running.Wait()
}
