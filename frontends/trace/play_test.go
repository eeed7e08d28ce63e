package trace_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/oracle"
)

var allFeatures = petri.Features{OpenStart: true, Inhibitors: true, Assignments: true}

func drawSteps(t *rapid.T, transitions int, rounds int64, depth int) (steps trace.Steps) {
	for range rapid.IntRange(0, 3).Draw(t, "steps") {
		if depth > 0 && rapid.Bool().Draw(t, "loop") {
			steps = steps.Repeat(rapid.Int64Range(0, rounds).Draw(t, "rounds"), drawSteps(t, transitions, rounds, depth-1)...)
		} else if transitions > 0 {
			steps = append(steps, trace.Step{Transition: petri.Transition(rapid.IntRange(0, transitions-1).Draw(t, "step"))})
		}
	}
	return steps
}

// fireEach returns the marking after the steps that fire one by one, and how many those are.
func fireEach(net *petri.Net, m petri.Marking, steps trace.Trace) (petri.Marking, int) {
	for i, t := range steps {
		next := oracle.Fire(m, net.Transitions[t])
		if next == nil {
			return m, i
		}
		m = next
	}
	return m, len(steps)
}

func TestPlayAgreesWithSingleFirings(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net := oracle.CounterNet(t, allFeatures)
		for p := range net.Places {
			// Long loops need many tokens and distant inhibitors, to fail late.
			net.Places[p].Initial *= 1 + petri.Tokens(rapid.IntRange(0, 99).Draw(t, "scale"))
		}
		for _, transition := range net.Transitions {
			for i := range transition.Inhibit {
				transition.Inhibit[i].Weight *= 50
			}
		}
		steps := drawSteps(t, len(net.Transitions), 60, 2)
		run, err := trace.Play(t.Context(), net, nil, trace.Script{Steps: steps})
		if errors.Is(err, petri.ErrOverflow) && net.Assignments {
			t.Skip("a count doubles too often for the oracle")
		}
		flat := steps.Flat()
		want, fired := fireEach(net, net.InitialMarking(), flat)
		if !slices.Equal(run.Marking, want) || !slices.Equal(run.Steps.Flat(), flat[:fired]) {
			t.Fatalf("%s ends in %v after %s; want %v after %d firings", steps.Text(net), run.Marking, run.Steps.Text(net), want, fired)
		}
		if blocked, ok := errors.AsType[*trace.BlockedError](err); ok != (fired < len(flat)) || ok && blocked.Step != int64(fired) {
			t.Fatalf("%d of %d steps fire, but the error is %v", fired, len(flat), err)
		}
	})
}

func TestPlayHugeLoopsAndStarts(t *testing.T) {
	b := petri.NewBuilder("")
	p := b.Place("p", 1)
	b.Open(p, 4)
	b.Arc(petri.Out, b.Transition("add"), p, 1)
	b.Arc(petri.In, b.Transition("take"), p, 1)
	net, _ := b.Build()
	add, take := trace.Step{Transition: 0}, trace.Step{Transition: 1}
	var none trace.Steps
	for want, script := range map[string]trace.Script{
		"":                        {Steps: none.Repeat(math.MaxInt64, none.Repeat(1<<61, add).Repeat(1<<61, take)...)},
		petri.ErrOverflow.Error(): {Steps: none.Repeat(math.MaxInt64, add)},
		"step 2000000000006, take, is not enabled: place p is empty":                        {Start: petri.Marking{5}, Steps: none.Repeat(1e12, add).Repeat(math.MaxInt64, take)},
		"the initial marking is not one of the model's: place p cannot start with 6 tokens": {Start: petri.Marking{6}},
		"the initial marking is not one of the model's: place p cannot start with 0 tokens": {Start: petri.Marking{0}},
	} {
		if _, err := trace.Play(t.Context(), net, nil, script); (err == nil) != (want == "") || err != nil && err.Error() != want {
			t.Errorf("%s gives %v, want %q", script.Steps.Text(net), err, want)
		}
	}
}

// With many more rounds of each pump than of the next, the steps must still fire, and fill all pumped places.
func TestPumpedPlacesGrow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net, random := oracle.CounterNet(t, allFeatures), oracle.Random(t)
		var steps trace.Steps
		for m := net.InitialMarking(); len(steps) < 4; {
			var body trace.Steps
			for _, u := range random.Perm(len(net.Transitions)) {
				if next := oracle.Fire(m, net.Transitions[u]); next != nil && (body == nil || random.IntN(3) == 0) {
					m, body = next, append(body, trace.Step{Transition: petri.Transition(u)})
				}
			}
			steps = append(steps, trace.Step{Loop: &trace.Loop{Times: 1, Body: body, Pump: true}})
			if _, err := trace.Pumped(net, steps); err != nil {
				steps[len(steps)-1].Loop.Pump = random.IntN(8) == 0
			}
		}
		if random.IntN(2) == 0 {
			steps = trace.MarkPumps(net, steps)
			if _, err := trace.Pumped(net, steps); err != nil {
				t.Fatalf("%s is marked wrongly: %v", steps.Text(net), err)
			}
		}
		pumped, err := trace.Pumped(net, steps)
		if err != nil {
			return
		}
		const enough = 1000
		start, rounds := net.InitialMarking(), int64(enough)
		for _, step := range slices.Backward(steps) {
			if step.Loop.Pump {
				rounds *= enough
				step.Loop.Times = rounds
			}
		}
		atStart, _ := trace.Pumped(net, trace.Steps{{Loop: &trace.Loop{Times: 1, Body: steps}}})
		for p := range start {
			if atStart[p] {
				start[p] = petri.Tokens(rounds * enough)
			}
		}
		run, err := trace.Play(t.Context(), net, nil, trace.Script{Start: start, Steps: steps})
		for p, tokens := range run.Marking {
			if err != nil || pumped[p] && tokens < enough {
				t.Fatalf("%s pumps %v, but ends in %v: %v", steps.Text(net), pumped, run.Marking, err)
			}
		}
	})
}
