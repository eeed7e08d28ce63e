package cdcl

import (
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/internal/pace"
)

// propagate assigns the unit literals, and returns a clause that is false or nil.
// The binary clauses of a literal go first: they are cheaper, and give shorter reasons.
func (s *Solver) propagate() []cnf.Lit {
	truths := s.truths
	for s.propagated < len(s.trail) {
		falsified := s.trail[s.propagated].Not()
		s.propagated++
		others := s.binaries.of(falsified)
		s.work += binaryWork * pace.Work(len(others))
		for _, l := range others {
			if truth := truths[l]; truth == unassigned {
				s.assign(l, binaryReason(falsified))
			} else if truth == isFalse {
				return append(s.added[:0], l, falsified)
			}
		}
		if at := &s.watches.spans[falsified]; at.start < at.end {
			if conflict := s.visit(falsified, at); conflict != nil {
				return conflict
			}
		}
	}
	return nil
}

// visit finds other watches for the long clauses of a literal that has become false.
func (s *Solver) visit(falsified cnf.Lit, at *span) (conflict []cnf.Lit) {
	truths, words := s.truths, s.clauses.words
	items, kept, next, end := s.watches.items, at.start, at.start, at.end
	s.work += watchWork * pace.Work(end-next)
	for ; next < end && conflict == nil; next++ {
		w := items[next]
		if truths[w.blocker] != isTrue {
			start := w.clause.offset()
			if w.blocker = words[start] ^ words[start+1] ^ falsified; truths[w.blocker] != isTrue {
				lits := s.clauses.lits(w.clause)
				lits[0], lits[1] = w.blocker, falsified
				switch j := notFalse(lits, int(words[start-searchedWord]), truths); {
				case j > 0:
					lits[1], lits[j], words[start-searchedWord] = lits[j], falsified, cnf.Lit(j)
					s.watches.push(lits[1], w)
					items = s.watches.items
					continue
				case truths[w.blocker] == isFalse:
					conflict = lits
				default:
					s.assign(w.blocker, w.clause)
				}
			}
		}
		items[kept] = w
		kept++
	}
	if next < end {
		kept += uint32(copy(items[kept:], items[next:end]))
	}
	at.end = kept
	return conflict
}

// notFalse returns the position of an unwatched literal that is not false, or 0. It starts where the last search
// ended, since starting over would take quadratic time (Gent, 2013).
func notFalse(lits []cnf.Lit, from int, truths []truth) int {
	for j := from; j < len(lits); j++ {
		if truths[lits[j]] != isFalse {
			return j
		}
	}
	for j := 2; j < from; j++ {
		if truths[lits[j]] != isFalse {
			return j
		}
	}
	return 0
}
