package directed

import (
	"context"
	"errors"
	"math/bits"
	"math/rand/v2"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// guide says where the plans of a search come from.
type guide uint8

const (
	detours  guide = iota // optima of the relaxation, and the scout's ways to the columns that are stuck
	sketches              // of the scout alone, which are much cheaper
	optima                // as they are: detours mislead where the target leaves no token to spare
	guides
)

// schedule shares the work on one condition among the guides, and keeps what outlasts an interruption.
type schedule struct {
	condition *predicate.Condition
	random    *rand.Rand
	attempts  [guides]uint
	tally
}

func newSchedule(condition *predicate.Condition) *schedule {
	n := len(condition.Nodes)
	return &schedule{condition: condition, random: rand.New(rand.NewPCG(1, 0)), tally: tally{make([]int, n), make([]int, n)}}
}

const (
	// headStart is the work, for each entry of the matrix, that the first guide does before others are set up.
	headStart = pace.Microsecond / 2

	// hopeless is the number of attempts in a row that may end with nothing left to search.
	hopeless = 64
)

func (s *schedule) run(ctx context.Context, x *matrix, meter *memory.Meter) (*engine.Answer, error) {
	ctx, spent := pace.Measure(ctx)
	var hunts [guides]*hunt
	var used [guides]float64 // work, divided by the share
	used[detours] = -float64(headStart) * float64(100+x.entries) / detours.share(0)
	for failures := 0; failures < hopeless; {
		g := detours
		for other := range guides {
			if used[other] < used[g] {
				g = other
			}
		}
		if hunts[g] == nil {
			hunts[g] = newHunt(x, s, g, meter)
		}
		before, begins := spent(), hunts[g].search == nil
		answer, err := hunts[g].advance(ctx, spent)
		work, pinned := float64(spent()-before), hunts[g].pinned
		if used[g] += work / g.share(pinned); g == detours && begins && hunts[optima] == nil {
			used[optima] += work / optima.share(pinned) // it would have to do the same before it is of any use
		}
		switch {
		case errors.Is(err, errNoWay):
			failures++
		case errors.Is(err, errStalled):
			failures = 0
		case err != nil || answer != nil:
			return answer, err
		}
	}
	return nil, errNoWay
}

// share returns the weight of a guide for a box that pins some part of the rows to one value.
func (g guide) share(pinned float64) float64 {
	return [guides]float64{detours: 4, sketches: 1, optima: 1 + 40*pinned*pinned}[g]
}

// luby returns the nth of 1, 1, 2, 1, 1, 2, 4, 1... (Luby, Sinclair and Zuckerman, 1993).
func luby(n uint) pace.Work {
	for n&(n+1) != 0 {
		n -= 1<<(bits.Len(n)-1) - 1
	}
	return pace.Work(n+1) / 2
}
