// Package schedule turns numbers of firings, such as a solution of the state equation, into a run.
package schedule

import (
	"context"
	"errors"
	"slices"

	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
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
	if start == nil {
		start = net.InitialMarking()
	}
	if len(s.support) == 0 {
		return nil, nil
	}
	if err := pace.Spend(ctx, pace.Work(5*(len(start)+len(counts))+50*len(s.support))); err != nil {
		return nil, err
	}
	if slices.Min(counts) < 0 || s.starved(start) {
		return nil, ErrNoRun
	}
	s.game = game.Part(net, func(t petri.Transition) bool { return counts[t] > 0 })
	s.state = s.game.Start(start)
	if err := pace.Spend(ctx, pace.Work(s.game.Cost())); err != nil {
		return nil, err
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

// starved reports whether some transition needs a place that the others can never mark: an empty siphon,
// which is the usual flaw of a solution of the state equation.
func (s *scheduler) starved(start petri.Marking) bool {
	marked, missing := make([]bool, len(start)), make([]int32, len(s.counts))
	var ready []petri.Transition
	for _, t := range s.support {
		for _, a := range s.net.Transitions[t].Pre {
			if start[a.Place] == 0 {
				missing[t]++
			}
		}
		if missing[t] == 0 {
			ready = append(ready, t)
		}
	}
	mark := func(p petri.Place) {
		if start[p] > 0 || marked[p] {
			return
		}
		marked[p] = true
		for _, t := range s.net.Places[p].Consumers {
			if missing[t]--; missing[t] == 0 {
				ready = append(ready, t)
			}
		}
	}
	for i := 0; i < len(ready); i++ {
		info := &s.net.Transitions[ready[i]]
		for _, a := range info.Out {
			mark(a.Place)
		}
		for _, a := range info.Assign {
			mark(a.Place)
		}
	}
	return len(ready) < len(s.support)
}
