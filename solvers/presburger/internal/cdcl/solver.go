// Package cdcl is a conflict-driven SAT solver in the manner of MiniSat (Eén and Sörensson, 2003) that
// consults a theory as it searches. It knows no arithmetic.
package cdcl

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// Theory gives some variables a meaning. Its methods may read the solver's trail, add variables, and call Imply.
type Theory interface {
	// Propagate takes in the new part of the trail. If that is not consistent, it returns literals of the trail
	// that cannot all be true. Unless it has extended the trail, it then has a candidate model.
	Propagate(ctx context.Context) (conflict []cnf.Lit, consistent bool, err error)

	// Retract forgets all but the first n literals of the trail.
	Retract(n int)

	// Suggest returns the literal of an unassigned variable that suits the candidate model, 0 if either does,
	// or Neither. A variable that gets Neither has no value in the model.
	Suggest(v cnf.Var) cnf.Lit

	// Improve is called when the trail and the suggestions satisfy every clause. It may move to a candidate model
	// that it likes better, a finite number of times.
	Improve(ctx context.Context) (moved bool, err error)

	// Refine is called when Improve has not moved. It accepts the candidate model by
	// returning 0 and leaving the trail alone. Otherwise it extends the trail, or returns a literal to decide.
	Refine(ctx context.Context) (split cnf.Lit, err error)

	// Work returns the work that it has not reported yet, and leaves that to the caller.
	Work() pace.Work

	// Bytes returns the memory that it holds, roughly.
	Bytes() int64
}

// Neither is the suggestion for a variable when both its literals are false in the candidate model.
const Neither cnf.Lit = 1

type truth int8

const (
	unassigned truth = iota
	isTrue
	isFalse
)

type varInfo struct {
	level  int32
	reason reason
}

// Solver implements solvers.SAT. Between calls of Solve, its trail has only what holds for good.
type Solver struct {
	Limit int64 // on Bytes, or 0

	meter   *memory.Meter
	work    pace.Work // not reported yet
	theory  Theory    // nil if there is none
	refuted bool

	clauses  clauseStore
	watches  lists[watch]   // by the literal whose falsehood they wait for
	binaries lists[cnf.Lit] // by literal: the other literals of its binary clauses
	required requirements
	guesses  []guess // by variable
	round    uint64

	truths     []truth   // by literal
	vars       []varInfo // by variable
	phases     []cnf.Lit // by variable: the literal that was true last
	trail      []cnf.Lit
	levels     []int // where each decision level starts in the trail
	propagated int   // of the trail

	order    queue
	analysis analysis
	schedule schedule

	model []cnf.Lit // by variable
	core  []cnf.Lit
	added []cnf.Lit // scratch space
}

// New returns a solver without variables.
func New() *Solver {
	m := memory.NewMeter(0)
	s := &Solver{meter: m, watches: lists[watch]{meter: m}, binaries: lists[cnf.Lit]{meter: m}}
	s.NewVar() // variable 0 does not exist
	return s
}

// Attach makes the solver consult a theory from now on.
func (s *Solver) Attach(t Theory) { s.theory = t }

// NewVar adds a variable.
func (s *Solver) NewVar() cnf.Var {
	v := cnf.Var(len(s.vars))
	s.Declare(v)
	return v
}

// Declare says that the variables 1 to n exist.
func (s *Solver) Declare(n cnf.Var) {
	m, first, vars, lits := s.meter, cnf.Var(len(s.vars)), int(n)+1, 2*int(n)+2
	s.vars, s.phases, s.guesses = memory.Extend(m, s.vars, vars), memory.Extend(m, s.phases, vars), memory.Extend(m, s.guesses, vars)
	s.analysis.marks, s.truths = memory.Extend(m, s.analysis.marks, vars), memory.Extend(m, s.truths, lits)
	s.watches.spans, s.binaries.spans = memory.Extend(m, s.watches.spans, lits), memory.Extend(m, s.binaries.spans, lits)
	s.required.latest = memory.Extend(m, s.required.latest, lits)
	s.order.grow(m, n)
	for v := first; v <= n; v++ {
		s.phases[v] = v.Lit().Not()
		s.work += newWork
	}
}

// Add adds a clause for good.
func (s *Solver) Add(clause []cnf.Lit) {
	s.added = append(s.added[:0], clause...)
	slices.Sort(s.added)
	s.work += newWork + resolveWork*pace.Work(len(clause))
	open := s.added[:0]
	for _, l := range s.added {
		switch last := len(open) - 1; {
		case s.True(l) || last >= 0 && open[last] == l.Not():
			return
		case s.truths[l] == unassigned && (last < 0 || open[last] != l):
			open = append(open, l)
		}
	}
	switch len(open) {
	case 0:
		s.refuted = true
	case 1:
		s.assign(open[0], noReason)
	default:
		if at := slices.Index(open, clause[0]); at > 0 {
			open[0], open[at] = open[at], open[0]
		}
		s.required.add(s.meter, open)
	}
}

// Trail returns the true literals in the order of their assignment. They must not be changed.
func (s *Solver) Trail() []cnf.Lit { return s.trail }

// True reports whether a literal is on the trail.
func (s *Solver) True(l cnf.Lit) bool { return s.truths[l] == isTrue }

// Assigned reports whether a literal or its negation is on the trail.
func (s *Solver) Assigned(l cnf.Lit) bool { return s.truths[l] != unassigned }

// Imply puts an unassigned literal on the trail, as a consequence of some that are there.
func (s *Solver) Imply(l cnf.Lit, premises ...cnf.Lit) {
	if len(premises) == 1 {
		s.assign(l, binaryReason(premises[0].Not()))
		return
	}
	if s.level() == 0 {
		s.assign(l, noReason)
		return
	}
	s.added = append(s.added[:0], l)
	for _, p := range premises {
		s.added = append(s.added, p.Not())
	}
	if len(premises) == 0 { // above level 0, a literal without a reason would pass for a decision
		s.added = append(s.added, s.trail[len(s.trail)-1].Not())
	}
	s.watchLatest(s.added)
	s.assign(l, s.attach(s.added, uint32(len(s.added))))
}

// Value reads the model of a Satisfiable outcome.
func (s *Solver) Value(l cnf.Lit) bool { return s.model[l.Var()] == l }

// Core returns some of the assumptions that suffice for an Unsatisfiable outcome.
func (s *Solver) Core() []cnf.Lit { return s.core }

// Bytes returns the memory that the solver and its theory hold, roughly.
func (s *Solver) Bytes() int64 {
	bytes := s.meter.Used() + 20*int64(len(s.vars))
	if s.theory != nil {
		bytes += s.theory.Bytes()
	}
	return bytes
}

// Close does nothing: the solver holds only memory.
func (s *Solver) Close() error { return nil }

func (s *Solver) level() int32 { return int32(len(s.levels)) }

func (s *Solver) assign(l cnf.Lit, why reason) {
	s.truths[l], s.truths[l.Not()] = isTrue, isFalse
	s.vars[l.Var()] = varInfo{s.level(), why}
	s.trail = append(s.trail, l)
	s.work += assignWork
}

func (s *Solver) backtrack(level int32) {
	if s.level() <= level {
		return
	}
	keep := s.levels[level]
	for _, l := range s.trail[keep:] {
		s.truths[l], s.truths[l.Not()] = unassigned, unassigned
		s.phases[l.Var()] = l
		s.order.release(l.Var())
	}
	s.trail, s.levels, s.propagated = s.trail[:keep], s.levels[:level], min(s.propagated, keep)
	if s.theory != nil {
		s.theory.Retract(keep)
	}
}
