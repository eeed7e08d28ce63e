package stubborn_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/check/internal/stubborn"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/oracle"
)

// stepsTo returns the least number of steps to a goal from each marking of a complete graph that has a way there.
func stepsTo(g *oracle.Graph, goal func(petri.Marking) bool) map[string]int {
	steps := map[string]int{}
	var level []string
	before := map[string][]string{}
	for _, s := range g.States {
		key := oracle.Key(s.Marking, nil)
		for _, t := range g.Net.Transitions {
			if next := oracle.Fire(s.Marking, t); next != nil {
				before[oracle.Key(next, nil)] = append(before[oracle.Key(next, nil)], key)
			}
		}
		if goal(s.Marking) {
			steps[key], level = 0, append(level, key)
		}
	}
	for ; len(level) > 0; level = level[1:] {
		for _, key := range before[level[0]] {
			if _, known := steps[key]; !known {
				steps[key], level = steps[level[0]]+1, append(level, key)
			}
		}
	}
	return steps
}

func TestEverySetHasAStepThatLeadsNearer(t *testing.T) {
	spared := 0
	rapid.Check(t, func(t *rapid.T) {
		r, net := oracle.Random(t), oracle.CounterNet(t, petri.Features{Inhibitors: true})
		if r.IntN(2) == 0 {
			net = oracle.Net(t, oracle.Shape{Wild: r.IntN(2) == 0, Inhibitors: r.IntN(2) == 0})
		}
		g := oracle.Explore(net, 150)
		if !g.Complete {
			return
		}
		q, compiled := enginetest.Draw(r, g, false), game.New(net)
		condition, err := q.Predicate.Condition()
		if err != nil {
			t.Fatal(err)
		}
		state, gauge := compiled.Start(nil), game.NewGauge(condition, net.InitialMarking())
		chooser := stubborn.NewIndex(compiled).For(condition, gauge)
		if q.Deadlock {
			chooser = stubborn.NewIndex(compiled).ForDeadlock()
		}
		steps := stepsTo(g, q.Holds)
		for _, s := range g.States {
			left := steps[oracle.Key(s.Marking, nil)]
			if left == 0 {
				continue
			}
			gauge.Update(s.Marking, state.MoveTo(s.Marking))
			chosen := chooser.Choose(s.Marking, slices.Clone(state.Enabled()))
			spared += len(state.Enabled()) - len(chosen)
			if !slices.ContainsFunc(chosen, func(u petri.Transition) bool {
				after, known := steps[oracle.Key(oracle.Fire(s.Marking, net.Transitions[u]), nil)]
				return known && after == left-1
			}) {
				t.Fatalf("%s is %d steps from %v, but not by %v", q.Text, left, s.Marking, chosen)
			}
		}
	})
	if spared == 0 {
		t.Error("no transition was ever spared")
	}
}
