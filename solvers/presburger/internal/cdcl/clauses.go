package cdcl

import (
	"cmp"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// reason is the clause that implied a literal: twice its offset in the store or, for a binary clause,
// twice its other literal plus one.
type reason uint32

const noReason reason = 0

func binaryReason(other cnf.Lit) reason { return reason(other)<<1 | 1 }
func (r reason) binary() bool           { return r&1 != 0 }
func (r reason) offset() uint32         { return uint32(r >> 1) }

// watch stands for a long clause, which needs no visit while its blocker is true.
type watch struct {
	blocker cnf.Lit
	clause  reason
}

// clauseStore holds the long clauses, those of three or more literals, each after a header.
// The first two literals are watched, and the first is the one that the clause implies.
type clauseStore struct {
	words  []cnf.Lit
	learnt []reason
}

// The words of a header, by their distance from the first literal.
const (
	lengthWord   = 1
	searchedWord = 2 // where the last search for a watch ended
	glueWord     = 3
	headerWords  = 3
)

func (c *clauseStore) lits(r reason) []cnf.Lit {
	start := r.offset()
	return c.words[start : start+uint32(c.words[start-lengthWord])]
}

// glue returns the number of levels in a learnt clause (Audemard and Simon, 2009), and 0 for any other.
func (c *clauseStore) glue(r reason) uint32 { return uint32(c.words[r.offset()-glueWord]) }

// attach stores a clause of two or more literals, and returns it as the reason for the first.
func (s *Solver) attach(lits []cnf.Lit, glue uint32) reason {
	if len(lits) == 2 {
		s.binaries.push(lits[0], lits[1])
		s.binaries.push(lits[1], lits[0])
		return binaryReason(lits[1])
	}
	c := &s.clauses
	clause := reason(len(c.words)+headerWords) << 1
	c.words = append(append(memory.Reserve(s.meter, c.words, headerWords+len(lits)), cnf.Lit(glue), 2, cnf.Lit(len(lits))), lits...)
	if glue > 0 {
		c.learnt = append(c.learnt, clause)
	}
	s.watches.push(lits[0], watch{lits[1], clause})
	s.watches.push(lits[1], watch{lits[0], clause})
	return clause
}

// attachAdded attaches the clauses that came since the last search, all together so that no list grows twice.
// Nothing has been propagated since, so any two literals will do as watches.
func (s *Solver) attachAdded() {
	r := &s.required
	added, binaries, words := r.clauses[r.attached:], 0, 0
	for _, c := range added {
		if lits := r.lits[c.start:c.end]; len(lits) == 2 {
			s.binaries.expect(lits[0])
			s.binaries.expect(lits[1])
			binaries++
		} else {
			s.watches.expect(lits[0])
			s.watches.expect(lits[1])
			words += headerWords + len(lits)
		}
	}
	s.binaries.items = memory.Reserve(s.meter, s.binaries.items, 3*binaries)
	s.watches.items = memory.Reserve(s.meter, s.watches.items, 4*(len(added)-binaries))
	s.clauses.words = memory.Reserve(s.meter, s.clauses.words, words)
	for _, c := range added {
		s.attach(r.lits[c.start:c.end], 0)
	}
	r.attached = len(r.clauses)
}

// watchLatest moves to second place the literal of highest level among all but the first.
func (s *Solver) watchLatest(lits []cnf.Lit) {
	for i := 2; i < len(lits); i++ {
		if s.vars[lits[i].Var()].level > s.vars[lits[1].Var()].level {
			lits[1], lits[i] = lits[i], lits[1]
		}
	}
}

// keptGlue is the glue up to which a learnt clause stays for good.
const keptGlue = 2

// reduce drops the worse half of the learnt clauses, and those that are true for good. It runs at level 0,
// where no reason is read again, after propagation has ended.
func (s *Solver) reduce() {
	old := s.clauses
	s.work += watchWork * pace.Work(len(old.words)+len(s.truths))
	slices.SortFunc(old.learnt, func(a, b reason) int { return cmp.Or(cmp.Compare(old.glue(a), old.glue(b)), cmp.Compare(b, a)) })
	const dropped = ^cnf.Lit(0)
	for _, r := range old.learnt[len(old.learnt)/2:] {
		if old.glue(r) > keptGlue {
			old.words[r.offset()-glueWord] = dropped
		}
	}
	s.watches.reset()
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
