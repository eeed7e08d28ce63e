package cdcl

import (
	"cmp"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/internal/pace"
)

// reason is the clause that implied a literal: twice its offset in the store or, for a binary clause,
// twice its other literal plus one.
type reason uint32

const noReason reason = 0

func binaryReason(other cnf.Lit) reason { return reason(other)<<1 | 1 }
func (r reason) binary() bool           { return r&1 != 0 }

// watch stands for a clause, which needs no visit while its blocker is true.
type watch struct {
	blocker cnf.Lit
	clause  reason // as the reason for the blocker, if the clause is binary
}

// clauseStore holds the clauses of three or more literals, each after a header of its length and its glue.
// The first two literals are watched, and the first is the one that the clause implies.
type clauseStore struct {
	words  []cnf.Lit
	learnt []reason
}

const headerWords = 2

func (c *clauseStore) lits(r reason) []cnf.Lit {
	start := r >> 1
	return c.words[start : start+reason(c.words[start-2])]
}

// glue returns the number of levels in a learnt clause (Audemard and Simon, 2009), and 0 for any other.
func (c *clauseStore) glue(r reason) uint32 { return uint32(c.words[r>>1-1]) }

// attach stores a clause of two or more literals, and returns it as the reason for the first.
func (s *Solver) attach(lits []cnf.Lit, glue uint32) reason {
	first, second := binaryReason(lits[0]), binaryReason(lits[1])
	if c := &s.clauses; len(lits) > 2 {
		first = reason(len(c.words)+headerWords) << 1
		second = first
		c.words = append(append(c.words, cnf.Lit(len(lits)), cnf.Lit(glue)), lits...)
		if glue > 0 {
			c.learnt = append(c.learnt, first)
		}
	}
	s.watches[lits[0]] = append(s.watches[lits[0]], watch{lits[1], first})
	s.watches[lits[1]] = append(s.watches[lits[1]], watch{lits[0], second})
	return second
}

// watchLatest moves to second place the literal of highest level among all but the first.
func (s *Solver) watchLatest(lits []cnf.Lit) {
	for i := 2; i < len(lits); i++ {
		if s.vars[lits[i].Var()].level > s.vars[lits[1].Var()].level {
			lits[1], lits[i] = lits[i], lits[1]
		}
	}
}

// propagate assigns the unit literals, and returns a clause that is false or nil.
func (s *Solver) propagate() []cnf.Lit {
	truths := s.truths
	for s.propagated < len(s.trail) {
		falsified := s.trail[s.propagated].Not()
		s.propagated++
		watches, kept := s.watches[falsified], 0
		s.work += watchWork * pace.Work(len(watches))
	visits:
		for i, w := range watches {
			if truths[w.blocker] != isTrue && !w.clause.binary() {
				lits := s.clauses.lits(w.clause)
				w.blocker = lits[0] ^ lits[1] ^ falsified
				if truths[w.blocker] != isTrue {
					lits[0], lits[1] = w.blocker, falsified
					for j := 2; j < len(lits); j++ {
						if l := lits[j]; truths[l] != isFalse {
							lits[1], lits[j] = l, falsified
							s.watches[l] = append(s.watches[l], w)
							continue visits
						}
					}
				}
			}
			watches[kept] = w
			kept++
			switch truths[w.blocker] {
			case unassigned:
				s.assign(w.blocker, w.clause)
			case isFalse:
				s.watches[falsified] = append(watches[:kept], watches[i+1:]...)
				if w.clause.binary() {
					return append(s.added[:0], w.blocker, falsified)
				}
				return s.clauses.lits(w.clause)
			}
		}
		s.watches[falsified] = watches[:kept]
	}
	return nil
}

// keptGlue is the glue up to which a learnt clause stays for good.
const keptGlue = 2

// reduce drops the worse half of the learnt clauses, and those that are true for good. It runs at level 0,
// where no reason is read again, after propagation has ended.
func (s *Solver) reduce() {
	old := s.clauses
	s.work += watchWork * pace.Work(len(old.words)+len(s.watches))
	slices.SortFunc(old.learnt, func(a, b reason) int { return cmp.Or(cmp.Compare(old.glue(a), old.glue(b)), cmp.Compare(b, a)) })
	const dropped = ^cnf.Lit(0)
	for _, r := range old.learnt[len(old.learnt)/2:] {
		if old.glue(r) > keptGlue {
			old.words[r>>1-1] = dropped
		}
	}
	for l, watches := range s.watches {
		s.watches[l] = slices.DeleteFunc(watches, func(w watch) bool { return !w.clause.binary() })
	}
	s.clauses = clauseStore{words: old.words[:0], learnt: old.learnt[:0]}
	for at := 0; at < len(old.words); {
		r := reason(at+headerWords) << 1
		lits, glue := old.lits(r), old.glue(r)
		at += headerWords + len(lits)
		if glue == uint32(dropped) || slices.ContainsFunc(lits, s.True) {
			continue
		}
		// Only a lemma of the theory can have fewer than two open literals, and it can be spared.
		if s.added = slices.DeleteFunc(append(s.added[:0], lits...), s.Assigned); len(s.added) >= 2 {
			s.attach(s.added, glue)
		}
	}
}
