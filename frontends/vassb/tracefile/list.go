package tracefile

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// maxListed is the length of the longest list that has its balloons worked out, a step at a time.
const maxListed = 1 << 22

// readList takes a list in which the names leave no choice of what a balloon holds, or of which is meant.
func readList(file *source.File, s *vassb.System) (steps []vassb.Step, err error) {
	names := petri.NewBuilder("")
	for _, e := range s.Edges {
		names.Transition(e.Name)
	}
	err = source.Attempt(func() {
		listed := source.Must(trace.Read(file, source.Must(names.Build())))[0].Steps
		l := &lister{file: file, system: s, kinds: make([][]kind, len(s.BalloonStates))}
		steps = l.appendSteps(nil, listed)
	})
	return steps, err
}

type lister struct {
	file   *source.File
	system *vassb.System
	kinds  [][]kind // by balloon state
	work   int
}

// kind counts the balloons that hold the same.
type kind struct {
	holds semilinear.Vector
	count int
}

func (l *lister) appendSteps(steps []vassb.Step, listed trace.Steps) []vassb.Step {
	for _, item := range listed {
		if l.work++; l.work > maxListed {
			l.tooLong()
		}
		switch loop := item.Loop; {
		case loop == nil:
			steps = append(steps, vassb.Step{Edge: int(item.Transition), Holds: l.balloon(l.system.Edges[item.Transition])})
		case l.usesBalloons(loop.Body):
			if loop.Times > int64((maxListed-l.work)/max(len(loop.Body), 1)) {
				l.tooLong()
			}
			steps = slices.Grow(steps, int(loop.Times)*len(loop.Body))
			for range loop.Times {
				steps = l.appendSteps(steps, loop.Body)
			}
		default:
			steps = append(steps, vassb.Step{Block: l.appendSteps(nil, loop.Body), Times: loop.Times})
		}
	}
	return steps
}

func (l *lister) tooLong() {
	source.Abort(l.file.Whole("a list that uses balloons can have %d steps at most", maxListed))
}

func (l *lister) usesBalloons(steps trace.Steps) bool {
	for t := range steps.Mentioned() {
		if l.system.Edges[t].Action != vassb.Add {
			return true
		}
	}
	return false
}

// balloon returns what the balloon of an edge holds. If there is none, it leaves that for the replay to find.
func (l *lister) balloon(e vassb.Edge) (holds semilinear.Vector) {
	const advice = "so the name does not say enough; give the trace as 'check --json' does"
	switch e.Action {
	case vassb.Add:
	case vassb.Inflate:
		holds = e.Contents[0].Base
		if slices.ContainsFunc(e.Contents, func(set semilinear.Linear) bool { return len(set.Periods) > 0 || !slices.Equal(set.Base, holds) }) {
			source.Abort(l.file.Whole("%s can fill a balloon in several ways, %s", e.Name, advice))
		}
		l.add(e.After, holds)
	default:
		kinds := l.kinds[e.Before]
		if len(kinds) == 0 {
			return nil
		} else if len(kinds) > 1 {
			source.Abort(l.file.Whole("%s can take balloons that hold different things, %s", e.Name, advice))
		}
		if holds = kinds[0].holds; kinds[0].count == 1 {
			l.kinds[e.Before] = nil
		}
		if kinds[0].count--; e.Action == vassb.Deflate {
			l.add(e.After, holds.Without(e.Source))
		}
	}
	return holds
}

// add need not tell more than two kinds apart, since nothing can be taken from a state that has two.
func (l *lister) add(state vassb.BalloonState, holds semilinear.Vector) {
	if kinds := l.kinds[state]; len(kinds) > 0 && slices.Equal(kinds[0].holds, holds) {
		kinds[0].count++
	} else if len(kinds) < 2 {
		l.kinds[state] = append(kinds, kind{holds, 1})
	}
}
