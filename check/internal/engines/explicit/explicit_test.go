package explicit_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/bench/generate"
	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/check/internal/engines/explicit"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/internal/pace"
)

var features = petri.Features{Inhibitors: true, Assignments: true}

func TestAgainstBruteForce(t *testing.T) {
	enginetest.Run(t, enginetest.Subject{
		Open:     func(net *petri.Net, r engine.Resources) engine.Engine { return explicit.New(net, r) },
		Features: features, Finds: 0.97, Refutes: 1,
	})
}

func TestHuntsAgainstBruteForce(t *testing.T) {
	enginetest.Run(t, enginetest.Subject{
		Open:     func(net *petri.Net, r engine.Resources) engine.Engine { return explicit.New(net, r).OnlyHunting() },
		Features: features, Finds: 0.95, Refutes: 1,
	})
}

// board has an answer for each query that is settled, and hides some for a while.
type board struct {
	answers []*engine.Answer
	hidden  []bool
}

func newBoard(queries int) *board {
	return &board{make([]*engine.Answer, queries), make([]bool, queries)}
}

func (b *board) Open(query int) bool                     { return b.answers[query] == nil && !b.hidden[query] }
func (b *board) Settle(query int, answer *engine.Answer) { b.answers[query] = answer }

func TestSweepsThatAreInterruptedAndChanged(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, net := oracle.Random(t), oracle.CounterNet(t, features)
		g, e := oracle.Explore(net, 300), explicit.New(net, enginetest.Resources())
		var questions []enginetest.Question
		var queries []engine.Query
		for range 1 + r.IntN(8) {
			q := enginetest.Draw(r, g, false)
			questions, queries = append(questions, q), append(queries, engine.Query{Predicate: q.Predicate, Deadlock: q.Deadlock, Witnesses: 1})
		}
		b := newBoard(len(queries))
		for round := 4; round >= 0; round-- {
			work := pace.Millisecond
			if clear(b.hidden); round > 0 {
				work, b.hidden[r.IntN(len(queries))] = pace.Work(r.IntN(30))*pace.Microsecond, true
			}
			ctx, cancel := pace.Within(context.Background(), work)
			_ = e.Sweep(ctx, queries, b)
			cancel()
		}
		for i, q := range questions {
			first := slices.IndexFunc(g.States, func(s *oracle.State) bool { return q.Holds(s.Marking) })
			switch answer := b.answers[i]; {
			case answer == nil && !g.Complete:
			case answer == nil, len(answer.Witnesses) == 0 && first >= 0:
				t.Fatalf("%s: the answer is %v, and state %d is the first witness", q.Text, answer, first)
			case len(answer.Witnesses) > 0:
				w := answer.Witnesses[0]
				if !q.Holds(enginetest.End(t, net, w[0])) || first >= 0 && w.Steps() != int64(g.States[first].Depth) {
					t.Fatalf("%s: %v is not a shortest witness", q.Text, w)
				}
			}
		}
	})
}

// rings is so many independent pairs of places a and b, between which some tokens go round.
func rings(n, tokens int, target string) string {
	var vars, rules, start []string
	for i := range n {
		vars, start = append(vars, fmt.Sprintf("a%d b%[1]d", i)), append(start, fmt.Sprintf("a%d=%d, b%[1]d=0", i, tokens))
		rules = append(rules, fmt.Sprintf("a%d>=1 -> a%[1]d'=a%[1]d-1, b%[1]d'=b%[1]d+1; b%[1]d>=1 -> b%[1]d'=b%[1]d-1, a%[1]d'=a%[1]d+1;", i))
	}
	return fmt.Sprintf("vars %s\nrules %s\ninit %s\ntarget %s", strings.Join(vars, " "), strings.Join(rules, "\n"), strings.Join(start, ", "), target)
}

func TestHuntsNeedFewOfVeryManyStates(t *testing.T) {
	ringNet, tooMany := enginetest.Spec(t, rings(40, 9, "b7>=10, b9>=3"))
	_, allMoved := enginetest.Spec(t, rings(40, 9, "b7>=9, b9>=9, b30>=9, b31>=9"))
	shortest := allMoved
	shortest.Shortest = true
	philosophers, buffer := generate.Philosophers(60), generate.Buffer(100)
	for name, test := range map[string]struct {
		net   *petri.Net
		query engine.Query
		steps int64 // at most, or -1 for unreachable
	}{
		"beyond a bound": {ringNet, tooMany, -1},
		"far away":       {ringNet, allMoved, 100},
		"shortest":       {ringNet, shortest, 36},
		"no deadlock":    {buffer, enginetest.Deadlock(buffer), -1},
		"deep deadlock":  {philosophers, enginetest.Deadlock(philosophers), 1000},
	} {
		answer, err := explicit.New(test.net, enginetest.Resources()).OnlyHunting().Solve(enginetest.Within(t, 50*pace.Millisecond), test.query)
		switch {
		case err != nil || (len(answer.Witnesses) == 0) != (test.steps < 0):
			t.Errorf("%s: got %v, %v", name, answer, err)
		case test.steps >= 0:
			if w := answer.Witnesses[0]; w.Steps() > test.steps || !test.query.Predicate.HoldsIn(enginetest.End(t, test.net, w[0])) {
				t.Errorf("%s: the witness of %d steps is too long, or wrong", name, w.Steps())
			}
		}
	}
}

func TestMaximiseAmongVeryManyStates(t *testing.T) {
	net, _ := enginetest.Spec(t, rings(40, 9, "a0>=1"))
	sum := petri.Sum{{Place: 1, Weight: 2}, {Place: 41, Weight: 3}}
	known := enginetest.NewRange(t, net, sum)
	err := explicit.New(net, enginetest.Resources()).Maximise(enginetest.Within(t, 50*pace.Millisecond), sum, known)
	if err != nil || known.Reached != 45 || known.Ceiling != 45 {
		t.Errorf("got %d to %d, %v", known.Reached, known.Ceiling, err)
	}
}

func TestSweepGivesUp(t *testing.T) {
	for text, want := range map[string]string{
		"vars a b c rules a>=1 -> b'=b+1; init a=1, b=0, c=0 target c>=1":                   "place b is unbounded",
		"vars a b c rules a>=1 -> b'=b+4611686018427387903; init a=1, b=0, c=0 target c>=1": petri.ErrOverflow.Error(),
		rings(40, 9, "b7>=10"): memory.ErrLimit.Error(),
	} {
		net, query := enginetest.Spec(t, text)
		meter := memory.NewMeter(4 << 20)
		e := explicit.New(net, engine.Resources{Memory: meter})
		err := e.Sweep(enginetest.Within(t, pace.Second), []engine.Query{query}, newBoard(1))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		if errors.Is(err, memory.ErrLimit) && meter.Used() != 0 {
			t.Errorf("it keeps %d bytes that it cannot use", meter.Used())
		}
	}
}

func BenchmarkSweep(b *testing.B) {
	net, query := enginetest.Spec(b, rings(5, 15, "b3>=16"))
	ctx, work := pace.Measure(b.Context())
	for b.Loop() {
		if err := explicit.New(net, enginetest.Resources()).Sweep(ctx, []engine.Query{query}, newBoard(1)); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric((1<<20)*float64(b.N)/b.Elapsed().Seconds(), "states/s")
	b.ReportMetric(float64(work())/float64(b.N), "work/op")
}

func TestSimulationOfAConstantOverTwoStates(t *testing.T) {
	net := generate.MullerPipeline(2)
	query := engine.Query{Predicate: predicate.NewBuilder(net).Predicate(logic.False, 2), Witnesses: 1}
	answer, err := explicit.NewSimulation(net, engine.Resources{Memory: memory.NewMeter(0)}).Solve(t.Context(), query)
	if err != nil || len(answer.Witnesses) > 0 {
		t.Errorf("%v, %v", answer, err)
	}
}
