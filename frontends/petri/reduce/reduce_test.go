package reduce

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/oracle"
)

const maxStates = 150

// chain is reductions of which each takes the net of the one before.
type chain []*Reduction

func (c chain) lift(script trace.Script) trace.Script {
	for _, r := range slices.Backward(c) {
		script = r.Lift(script)
	}
	return script
}

// trial is a net, what is asked of it, and what has become of both.
type trial struct {
	*rapid.T
	random    *rand.Rand
	graph     *oracle.Graph
	questions []enginetest.Question
	sums      []petri.Sum

	chain     chain
	net       *petri.Net
	wishes    Wishes
	constants []petri.Tokens
	deadlock  *predicate.Predicate // once it is no longer native
}

func TestAgainstBruteForce(t *testing.T) {
	fired, trials := map[string]int{}, 0
	rapid.Check(t, func(t *rapid.T) {
		c := drawTrial(t)
		for range 1 + c.random.IntN(3)/2 {
			c.reduce(fired)
		}
		c.compare()
		trials++
	})
	t.Log(fired)
	for _, rule := range slices.Concat(rules()...) {
		if fired[rule.name] < trials/500 {
			t.Errorf("rule %s changed only %d of %d nets", rule.name, fired[rule.name], trials)
		}
	}
}

func drawTrial(t *rapid.T) *trial {
	c := &trial{T: t, random: oracle.Random(t)}
	r := c.random
	switch r.IntN(8) {
	case 0:
		c.net = oracle.Net(t, oracle.Shape{STG: r.IntN(2) == 0})
	case 1, 2:
		c.net = oracle.CounterNet(t, petri.Features{OpenStart: true, Inhibitors: true, Assignments: true})
	default:
		c.net = drawNet(t, r)
	}
	c.graph = oracle.Explore(c.net, maxStates)
	c.wishes = Wishes{Deadlock: r.IntN(3) == 0, Shortest: r.IntN(8) == 0, EveryState: r.IntN(12) == 0, Safe: r.IntN(6) == 0}
	for range []int{0, 1, 1, 1, 2}[r.IntN(5)] {
		q := drawQuestion(r, c.graph)
		c.questions, c.wishes.Predicates = append(c.questions, q), append(c.wishes.Predicates, q.Predicate)
		t.Log(q.Text)
	}
	if r.IntN(4) == 0 || len(c.questions) == 0 && !c.wishes.Deadlock {
		c.sums, c.constants = []petri.Sum{drawSum(r, c.net, 1, 1, 2)}, []petri.Tokens{0}
		c.wishes.Sums = slices.Clone(c.sums)
	}
	t.Logf("%+v", c.wishes)
	return c
}

// reduce adds a reduction. It often leaves rules out or shuffles them, so that none can hide the fault of another.
func (c *trial) reduce(fired map[string]int) {
	tiers := rules()
	if c.random.IntN(2) == 0 {
		all := slices.Concat(tiers...)
		c.random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		tiers = [][]rule{all[c.random.IntN(len(all)):]}
	}
	for _, tier := range tiers {
		for i, rule := range tier {
			tier[i].apply = func(r *reducer) {
				before := r.progress
				if rule.apply(r); r.progress != before {
					fired[rule.name]++
					c.Log(rule.name)
				}
			}
		}
	}
	wishes := c.wishes
	if c.deadlock != nil {
		wishes.Deadlock, wishes.Predicates = false, append(slices.Clone(wishes.Predicates), c.deadlock)
	}
	r, err := reduce(context.Background(), c.net, wishes, tiers, maxMerges)
	if err != nil {
		c.Fatal(err)
	}
	if c.random.IntN(16) == 0 {
		r = Close(c.net)
		c.wishes.Shortest, c.wishes.EveryState = c.wishes.Shortest && !c.net.OpenStart, c.wishes.EveryState && !c.net.OpenStart
	}
	c.chain, c.net = append(c.chain, r), r.Net
	c.Log(oracle.Describe(c.net))
	for i, p := range c.wishes.Predicates {
		c.wishes.Predicates[i] = r.Predicate(p)
	}
	c.wishes.Sums = slices.Clone(c.wishes.Sums)
	for i, s := range c.wishes.Sums {
		var constant petri.Tokens
		c.wishes.Sums[i], constant = r.Sum(s)
		c.constants[i] += constant
	}
	if c.deadlock != nil {
		c.deadlock = r.Predicate(c.deadlock)
	} else if p, native := r.Deadlock(); c.wishes.Deadlock && !native {
		c.deadlock = p
	}
}

func dead(net *petri.Net) func(petri.Marking) bool {
	return func(m petri.Marking) bool {
		return !slices.ContainsFunc(net.Transitions, func(t petri.TransitionInfo) bool { return oracle.Fire(m, t) != nil })
	}
}

func (c *trial) compare() {
	exact := c.wishes.Shortest || c.wishes.EveryState
	if c.net.OpenStart && !exact {
		c.Fatal("the start is still open")
	}
	small := explore(c.net)
	for i, q := range c.questions {
		c.compareQuestion(small, q.Text, q.Holds, c.wishes.Predicates[i].HoldsIn)
	}
	if c.deadlock != nil {
		c.compareQuestion(small, "deadlock", dead(c.graph.Net), c.deadlock.HoldsIn)
	} else if c.wishes.Deadlock {
		c.compareQuestion(small, "deadlock", dead(c.graph.Net), dead(c.net))
	}
	for i, sum := range c.sums {
		for k := range petri.Tokens(6) {
			c.compareQuestion(small, fmt.Sprint(sum, "=", k), func(m petri.Marking) bool { return value(sum, m) == k },
				func(m petri.Marking) bool { return value(c.wishes.Sums[i], m)+c.constants[i] == k })
		}
		c.compareBound(small, i)
		c.comparePumps(small, sum, c.wishes.Sums[i])
	}
	if c.wishes.EveryState && c.graph.Complete && !c.graph.Net.STG && len(small.scripts) != len(c.graph.States) {
		c.Fatalf("%d markings have become %d", len(c.graph.States), len(small.scripts))
	}
	unsafe := func(m petri.Marking) bool { return len(m) > 0 && slices.Max(m) > 1 }
	if c.wishes.Safe && c.graph.Complete && c.graph.Net.Features == (petri.Features{}) && slices.ContainsFunc(small.markings, unsafe) &&
		!slices.ContainsFunc(c.graph.States, func(s *oracle.State) bool { return unsafe(s.Marking) }) {
		c.Fatal("a safe net has become unsafe")
	}
}

// compareBound translates a comparison of a sum, which was not wished as a predicate.
func (c *trial) compareBound(small *space, i int) {
	b := predicate.NewBuilder(c.graph.Net)
	before := b.Predicate(b.AtLeast(predicate.In(0), c.sums[i], petri.Tokens(c.random.IntN(5))).NotIf(c.random.IntN(3) == 0), 1)
	after := before
	for _, r := range c.chain {
		after = r.Predicate(after)
	}
	c.compareQuestion(small, "a comparison of the sum", before.HoldsIn, after.HoldsIn)
}

func value(sum petri.Sum, m petri.Marking) petri.Tokens {
	total, _ := sum.Plus(m, 0)
	return total
}

func (c *trial) compareQuestion(small *space, text string, before, after func(petri.Marking) bool) {
	var witnesses []trace.Script
	for i, m := range small.markings {
		if after(m) {
			witnesses = append(witnesses, small.scripts[i])
		}
	}
	first := slices.IndexFunc(c.graph.States, func(s *oracle.State) bool { return before(s.Marking) })
	if first >= 0 && witnesses == nil && small.complete {
		c.Fatalf("%s: lost the witness %v", text, c.graph.States[first].Marking)
	}
	if witnesses == nil {
		return
	}
	if c.wishes.Shortest && first >= 0 && !c.net.OpenStart && witnesses[0].Steps.Len() > int64(c.graph.States[first].Depth) {
		c.Fatalf("%s: lost the shortest witness", text)
	}
	for _, script := range []trace.Script{witnesses[0], witnesses[c.random.IntN(len(witnesses))]} {
		script.Steps = roll(script.Steps)
		lifted, end := c.replay(script)
		if !before(end) {
			c.Fatalf("%s: %v is lifted to %v, which ends in %v", text, script.Steps.Flat(), lifted.Steps.Flat(), end)
		}
		if c.wishes.Shortest && lifted.Steps.Len() != script.Steps.Len() {
			c.Fatalf("%s: lifting changed the length", text)
		}
	}
}

func (c *trial) replay(script trace.Script) (trace.Script, petri.Marking) {
	lifted := c.chain.lift(script)
	run, err := trace.Play(context.Background(), c.graph.Net, nil, lifted)
	if err != nil {
		c.Fatalf("%v is lifted to %v from %v: %v", script.Steps.Flat(), lifted.Steps.Flat(), lifted.Start, err)
	}
	return lifted, run.Marking
}

// comparePumps cuts runs into pieces and calls some pumps. If that shows the sum unbounded, so must the lifted run.
func (c *trial) comparePumps(small *space, before, after petri.Sum) {
	shows := func(net *petri.Net, steps trace.Steps, sum petri.Sum) bool {
		pumped, err := trace.Pumped(net, steps)
		return err == nil && slices.ContainsFunc(sum, func(a petri.Arc) bool { return pumped[a.Place] })
	}
	for try := 0; try < 20 && !small.complete; try++ {
		script := small.scripts[c.random.IntN(len(small.scripts))]
		var steps trace.Steps
		for rest := script.Steps; len(rest) > 0; {
			n := min(1+c.random.IntN(3), len(rest))
			pump := append(slices.Clip(steps), trace.Step{Loop: &trace.Loop{Times: 1, Body: rest[:n], Pump: true}})
			if _, err := trace.Pumped(c.net, pump); err == nil && c.random.IntN(2) == 0 {
				steps = pump
			} else {
				steps = append(steps, rest[:n]...)
			}
			rest = rest[n:]
		}
		if shows(c.net, steps, after) {
			if lifted, _ := c.replay(trace.Script{Start: script.Start, Steps: steps}); !shows(c.graph.Net, lifted.Steps, before) {
				c.Fatalf("%v pumps, and %v does not", steps.Flat(), lifted.Steps.Flat())
			}
		}
	}
}
