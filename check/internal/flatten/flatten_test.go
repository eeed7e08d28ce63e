package flatten_test

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check/internal/flatten"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/oracle"
)

// Along a run of the flat net, the flat predicate is what the original one is in the lifted runs.
func TestRunsAndAtomsCorrespond(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := oracle.Random(t)
		g := oracle.Explore(oracle.Net(t, oracle.Shape{STG: true, Wild: r.IntN(3) == 0}), 300)
		high, consistent := g.InitialLevels()
		if !g.Complete || !consistent {
			return
		}
		net, initial := g.Net, make(petri.Code, len(high))
		for s := range high {
			initial[s] = map[bool]petri.Level{false: petri.Low, true: petri.High}[high[s]]
		}
		b, step := predicate.NewBuilder(net), petri.Transition(r.IntN(len(net.Transitions)))
		goal, at := petri.Transition(r.IntN(len(net.Transitions))), predicate.Moment{State: 1, After: step}
		root := b.Graph.Xor(b.High(predicate.In(0), 0), b.Graph.And(b.Enabled(predicate.In(1), step), b.Excited(at, goal)))
		flat, err := flatten.New(t.Context(), net, b.Predicate(root, 2), initial)
		if errors.Is(err, flatten.ErrManyDummies) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		m := flat.Net.InitialMarking()
		for run := (trace.Trace{}); len(run) < 30; {
			scripts := flat.Lift(run.Steps())
			first, second := g.Follow(scripts[0].Steps.Flat()), g.Follow(scripts[1].Steps.Flat())
			if want := high[0] != first.Inverted[0] != (second.Next[step] != nil && g.Excited(second.Next[step], goal)); flat.Predicate.HoldsIn(m) != want {
				t.Fatalf("after %v the predicate should be %t", scripts, want)
			}
			enabled := slices.DeleteFunc(r.Perm(len(flat.Net.Transitions)), func(u int) bool { return !flat.Net.Enabled(m, petri.Transition(u)) })
			if len(enabled) != len(first.Next)+len(second.Next) {
				t.Fatalf("after %v there are %d steps", scripts, len(enabled))
			} else if len(enabled) == 0 {
				break
			}
			run = append(run, petri.Transition(enabled[0]))
			flat.Net.Fire(m, run[len(run)-1])
		}
	})
}

func TestStepWithNoRivalWithdrawsNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := oracle.Random(t)
		g := oracle.Explore(oracle.Net(t, oracle.Shape{STG: true, Wild: r.IntN(3) == 0}), 100)
		for i := 0; g.Complete && i < 10; i++ {
			b, n := predicate.NewBuilder(g.Net), len(g.Net.Transitions)
			step, goal := petri.Transition(r.IntN(n)), petri.Transition(r.IntN(n))
			withdrawn := b.Graph.And(b.Excited(predicate.In(0), goal), b.Excited(predicate.Moment{After: step}, goal).Not())
			conflict, simpler, err := flatten.Unrivalled(g.Net, b.Predicate(withdrawn, 1))
			if err != nil {
				t.Fatal(err)
			} else if conflict == nil {
				continue
			}
			proven := simpler.Root == logic.False && !slices.ContainsFunc(g.States, func(s *oracle.State) bool { return conflict.HoldsIn(s.Marking) })
			if proven && slices.ContainsFunc(g.States, func(s *oracle.State) bool {
				return s.Next[step] != nil && g.Excited(s, goal) && !g.Excited(s.Next[step], goal)
			}) {
				t.Fatalf("t%d withdraws t%d", step, goal)
			}
		}
	})
}
