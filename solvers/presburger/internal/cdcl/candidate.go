package cdcl

import (
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// requirements are the clauses that were added, each with the literal that came first in front. In a Tseitin
// encoding that is the negation of the gate that the clause defines. Only the order of the search rests on this.
type requirements struct {
	lits     []cnf.Lit
	clauses  []requirement
	latest   []int32 // by literal: one more than the index of the last clause that has it in front
	attached int     // how many of the clauses the search has
	cursor   int     // an index into clauses
	units    int     // how long the trail was when the satisfied clauses were last dropped
}

type requirement struct {
	start, end int32
	previous   int32 // as in latest
}

func (r *requirements) add(m *memory.Meter, clause []cnf.Lit) {
	start := int32(len(r.lits))
	r.lits = append(memory.Reserve(m, r.lits, len(clause)), clause...)
	r.clauses = append(memory.Reserve(m, r.clauses, 1), requirement{start, int32(len(r.lits)), r.latest[r.lits[start]]})
	r.latest[r.lits[start]] = int32(len(r.clauses))
}

// dropSatisfied forgets the requirements that hold for good, once there are enough new units to repay that.
func (s *Solver) dropSatisfied() {
	r := &s.required
	if s.theory == nil || len(s.trail)-r.units <= len(r.clauses)/64 {
		return
	}
	lits, clauses := r.lits, r.clauses
	for _, c := range clauses {
		r.latest[lits[c.start]] = 0
	}
	r.lits, r.clauses, r.cursor, r.units = lits[:0], clauses[:0], 0, len(s.trail)
	for _, c := range clauses {
		if clause := lits[c.start:c.end]; !slices.ContainsFunc(clause, s.True) {
			r.add(s.meter, clause)
		}
	}
	r.attached = len(r.clauses)
	s.work += readWork * pace.Work(len(lits))
}

// guess is the candidate of an unassigned variable, for one round.
type guess struct {
	lit   cnf.Lit
	round uint64
}

// candidate returns the literal of a variable that would be true if the search ended here. A gate keeps its phase
// only while its definition holds, so that those of past questions ask nothing of the theory.
func (s *Solver) candidate(v cnf.Var) cnf.Lit {
	switch l := v.Lit(); s.truths[l] {
	case isTrue:
		return l
	case isFalse:
		return l.Not()
	}
	g := &s.guesses[v]
	if g.round != s.round {
		if *g = (guess{s.suggestion(v), s.round}); g.lit == 0 {
			if g.lit = s.phases[v]; !s.ready(g.lit) {
				g.lit = g.lit.Not()
			}
		}
	}
	return g.lit
}

func (s *Solver) suggestion(v cnf.Var) cnf.Lit {
	if s.theory == nil {
		return 0
	}
	return s.theory.Suggest(v)
}

// ready reports whether the candidates satisfy the definition of a literal.
func (s *Solver) ready(l cnf.Lit) bool {
	r := &s.required
	for i := r.latest[l.Not()]; i != 0; i = r.clauses[i-1].previous {
		if c := r.clauses[i-1]; !s.satisfied(r.lits[c.start+1 : c.end]) {
			return false
		}
	}
	return true
}

func (s *Solver) satisfied(clause []cnf.Lit) bool {
	s.work += readWork * pace.Work(len(clause))
	for _, l := range clause {
		if s.truths[l] == isTrue {
			return true
		}
	}
	for _, l := range clause {
		if s.candidate(l.Var()) == l {
			return true
		}
	}
	return false
}

// needed returns a literal that mends a clause which the candidates leave false, or 0 if there is no such clause.
// The theory is thus asked for no more than the clauses need.
func (s *Solver) needed() cnf.Lit {
	r := &s.required
	for range r.clauses {
		if r.cursor == len(r.clauses) {
			r.cursor = 0
		}
		c := r.clauses[r.cursor]
		if r.cursor++; !s.satisfied(r.lits[c.start:c.end]) {
			return s.mend(r.lits[c.start:c.end])
		}
	}
	return 0
}

// mend picks of the unassigned literals of a clause the last to be in a conflict, but first those that the theory does not oppose,
// and of those first the ready ones.
func (s *Solver) mend(clause []cnf.Lit) (best cnf.Lit) {
	bestRank := -1
	for _, l := range clause {
		if s.Assigned(l) {
			continue
		}
		rank := 0
		if s.theory.Suggest(l.Var()) == 0 {
			if rank++; s.ready(l) {
				rank++
			}
		}
		if rank > bestRank || rank == bestRank && s.order.hotter(l.Var(), best.Var()) {
			best, bestRank = l, rank
		}
	}
	return best
}
