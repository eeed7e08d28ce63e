// Package schedule turns numbers of firings, such as a solution of the state equation, into a run.
// It knows no engine, and calls no solver.
package schedule

import (
	"context"
	"errors"
	"slices"

	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/structure"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
)

// ErrNoRun says that no order was found. There may be one all the same, unless the counts are small.
var ErrNoRun = errors.New("no run was found that fires each transition as often as the solution says")

// Find returns steps that fire each transition exactly counts[t] times from a marking, or from the initial one
// for nil. It reports its work to package pace, and gives up with [ErrNoRun] within a second, mostly far sooner.
func Find(ctx context.Context, net *petri.Net, start petri.Marking, counts []int64) (trace.Steps, error) {
	s := &scheduler{ctx: ctx, net: net, counts: counts, left: make([]int64, len(counts))}
	for t, count := range counts {
		if count != 0 {
			s.support = append(s.support, petri.Transition(t))
		}
	}
	if len(s.support) == 0 {
		return nil, nil
	}
	if slices.Min(counts) < 0 {
		return nil, ErrNoRun
	}
	s.game = game.Part(net, func(t petri.Transition) bool { return counts[t] > 0 })
	s.state = s.game.Start(start)
	if err := pace.Spend(ctx, 2*pace.Work(s.game.Cost())); err != nil {
		return nil, err
	}
	if s.hopeless() {
		return nil, ErrNoRun
	}
	steps, err := s.inRounds()
	if errors.Is(err, ErrNoRun) {
		return s.search()
	}
	return steps, err
}

// scheduler has a state in which the transitions with no firings left are banned.
type scheduler struct {
	ctx     context.Context
	net     *petri.Net
	game    *game.Game
	state   *game.State
	support []petri.Transition // those with a count

	forwards, backwards *structure.Signs // backwards is nil if the end is not known
	end                 petri.Marking

	counts, left []int64
	unfinished   int // transitions with firings left
}

func (s *scheduler) restart() {
	s.state.Reset()
	for _, t := range s.support {
		s.count(t, s.left[t]-s.counts[t])
	}
}

// count records some firings, or takes them back if negative.
func (s *scheduler) count(t petri.Transition, fired int64) {
	if s.left[t] == 0 {
		s.unfinished++
		s.state.Allow(t)
	}
	if s.left[t] -= fired; s.left[t] == 0 {
		s.unfinished--
		s.state.Ban(t)
	}
}

// hopeless sets up the sign analysis, and reports whether the counts fail it at once. That is the usual flaw of a
// solution of the state equation, and of a wrong turn.
func (s *scheduler) hopeless() bool {
	s.restart()
	s.forwards = structure.NewSigns(s.net, s.support, structure.Forwards)
	if s.end = s.lastMarking(); s.end != nil {
		s.backwards = structure.NewSigns(s.net, s.support, structure.Backwards)
	}
	return s.starves(true)
}

// starves reports whether some transition with firings left cannot fire from here, or lead to the end.
func (s *scheduler) starves(backwardsToo bool) bool {
	return s.forwards.Starves(s.state.Marking(), s.left) || backwardsToo && s.backwards != nil && s.backwards.Starves(s.end, s.left)
}

// lastMarking returns where every order ends, or nil if assignments or large numbers leave that unknown.
func (s *scheduler) lastMarking() petri.Marking {
	end, known := slices.Clone(s.state.Marking()), !s.net.Assignments
	for _, t := range s.support {
		for _, a := range s.game.Effect(t) {
			if known = known && s.counts[t] <= int64(petri.MaxTokens); !known {
				return nil
			}
			end[a.Place], known = petri.MulAdd(petri.Tokens(s.counts[t]), a.Weight, end[a.Place])
		}
	}
	if !known {
		return nil
	}
	return end
}
