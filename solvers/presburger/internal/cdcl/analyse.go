package cdcl

import (
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/internal/pace"
)

type mark uint8

const (
	unseen    mark = iota
	seen           // in the learnt clause, or implied by what is
	essential      // not implied by the learnt clause
)

// analysis is the scratch space of conflict analysis.
type analysis struct {
	marks  []mark // by variable
	marked []cnf.Var
	learnt []cnf.Lit
	levels []uint64 // by level: the last conflict whose learnt clause had it
}

func (a *analysis) set(v cnf.Var, m mark) {
	a.marks[v] = m
	a.marked = append(a.marked, v)
}

func (a *analysis) clear() {
	for _, v := range a.marked {
		a.marks[v] = unseen
	}
	a.marked = a.marked[:0]
}

// antecedents returns the false literals that implied a variable's value, using the buffer if there is only one.
func (s *Solver) antecedents(v cnf.Var, buffer *[1]cnf.Lit) []cnf.Lit {
	r := s.vars[v].reason
	if r.binary() {
		buffer[0] = cnf.Lit(r >> 1)
		return buffer[:]
	}
	lits := s.clauses.lits(r)[1:]
	s.work += readWork * pace.Work(len(lits))
	return lits
}

// learn resolves a false clause up to its first unique implication point, jumps back and asserts the result.
func (s *Solver) learn(conflict []cnf.Lit) {
	top := int32(0)
	for _, l := range conflict {
		top = max(top, s.vars[l.Var()].level)
	}
	if s.refuted = top == 0; s.refuted {
		return
	}
	s.backtrack(top) // a theory may find a conflict late
	a := &s.analysis
	a.learnt = append(a.learnt[:0], 0)
	var buffer [1]cnf.Lit
	for open, at := 0, len(s.trail); ; conflict = s.antecedents(s.trail[at].Var(), &buffer) {
		for _, l := range conflict {
			if v := l.Var(); a.marks[v] == unseen && s.vars[v].level > 0 {
				a.set(v, seen)
				if s.vars[v].level == top {
					open++
				} else {
					a.learnt = append(a.learnt, l)
				}
			}
		}
		for at--; a.marks[s.trail[at].Var()] == unseen; {
			at--
		}
		if open--; open == 0 {
			a.learnt[0] = s.trail[at].Not()
			break
		}
	}
	s.order.bump(a.marked)
	glue := s.shorten()
	s.work += bumpWork * pace.Work(len(a.marked))
	a.clear()
	s.schedule.note(glue)
	if len(a.learnt) == 1 {
		s.backtrack(0)
		s.assign(a.learnt[0], noReason)
		return
	}
	s.watchLatest(a.learnt)
	s.backtrack(s.vars[a.learnt[1].Var()].level)
	s.assign(a.learnt[0], s.attach(a.learnt, glue))
}

// shorten drops the literals of the learnt clause that the others imply, and returns its glue.
func (s *Solver) shorten() (glue uint32) {
	a := &s.analysis
	a.levels = append(a.levels, make([]uint64, max(0, len(s.levels)+1-len(a.levels)))...)
	stamp := s.schedule.conflicts + 1
	for _, l := range a.learnt {
		if level := s.vars[l.Var()].level; a.levels[level] != stamp {
			a.levels[level] = stamp
			glue++
		}
	}
	kept := a.learnt[:1]
	for _, l := range a.learnt[1:] {
		if !s.redundant(l.Var(), stamp, 0) {
			kept = append(kept, l)
		}
	}
	a.learnt = kept
	return glue
}

// maxDepth limits the recursion of redundant, which rarely succeeds from deeper down.
const maxDepth = 200

func (s *Solver) redundant(v cnf.Var, stamp uint64, depth int) bool {
	a := &s.analysis
	if s.vars[v].reason == noReason || a.levels[s.vars[v].level] != stamp || depth > maxDepth {
		return false
	}
	var buffer [1]cnf.Lit
	for _, l := range s.antecedents(v, &buffer) {
		switch u := l.Var(); {
		case a.marks[u] == seen || s.vars[u].level == 0:
		case a.marks[u] == unseen && s.redundant(u, stamp, depth+1):
			a.set(u, seen)
		default:
			a.set(u, essential)
			return false
		}
	}
	return true
}

// findCore collects a false assumption and the decisions behind that, which are all assumptions.
func (s *Solver) findCore(failed cnf.Lit) {
	s.core = []cnf.Lit{failed}
	a := &s.analysis
	a.set(failed.Var(), seen)
	var buffer [1]cnf.Lit
	for at := len(s.trail) - 1; at >= 0 && s.vars[s.trail[at].Var()].level > 0; at-- {
		switch v := s.trail[at].Var(); {
		case a.marks[v] == unseen:
		case s.vars[v].reason == noReason:
			s.core = append(s.core, s.trail[at])
		default:
			for _, l := range s.antecedents(v, &buffer) {
				a.set(l.Var(), seen)
			}
		}
	}
	a.clear()
}
