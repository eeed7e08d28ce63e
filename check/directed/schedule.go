package directed

import (
	"math/bits"
	"math/rand/v2"

	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/pace"
)

// guide says where the plans of a search come from.
type guide uint8

const (
	detours  guide = iota // optima of the relaxation, and the scout's ways to the columns that are stuck
	optima                // as they are: detours mislead where the target leaves no token to spare
	sketches              // of the scout alone, which are much cheaper
	guides
)

// schedule is what the attempts at one condition have used and learnt.
type schedule struct {
	random   *rand.Rand
	attempts [guides]uint
	spent    [guides]float64 // work, divided by the share of the guide
	tally
}

func newSchedule(condition *predicate.Condition) *schedule {
	n := len(condition.Nodes)
	return &schedule{random: rand.New(rand.NewPCG(1, 0)), tally: tally{make([]int, n), make([]int, n)}}
}

// next returns the guide that is furthest behind its share, and the length of its attempt relative to the shortest.
// Most searches succeed at once or not for a long time, so short attempts are frequent.
func (s *schedule) next() (next guide, length pace.Work) {
	for g := range guides {
		if s.spent[g] < s.spent[next] {
			next = g
		}
	}
	s.attempts[next]++
	return next, luby(s.attempts[next])
}

// record counts the work of an attempt at a box that pins some share of the rows to one value.
func (s *schedule) record(g guide, work pace.Work, pinned float64) {
	share := 1.0
	if g == optima {
		share = 0.5 + 12*pinned
	}
	s.spent[g] += float64(work) / share
}

// luby returns the nth of 1, 1, 2, 1, 1, 2, 4, 1... (Luby, Sinclair and Zuckerman, 1993).
func luby(n uint) pace.Work {
	for n&(n+1) != 0 {
		n -= 1<<(bits.Len(n)-1) - 1
	}
	return pace.Work(n+1) / 2
}
