package vassb_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
)

const pairs = preamble + `
	make: q -> q inflate full () + (x=1, y=1)*
	pour: q -> q deflate full -> half x into a
	pop:  q -> q burst half
	use:  q -> q add (a=-1)
	away: q -> r add ()
	target q where a % 2 = 1`

const (
	inflate = iota
	pour
	pop
	use
	away
)

func step(edge int, holds ...int64) vassb.Step {
	return vassb.Step{Edge: edge, Holds: semilinear.Of(holds...)}
}
func times(n int64, block ...vassb.Step) vassb.Step { return vassb.Step{Block: block, Times: n} }
func steps(all ...vassb.Step) []vassb.Step          { return all }

func TestReplay(t *testing.T) {
	s := source.Must(read(pairs))
	life := times(1, step(inflate, 1, 1), step(pour, 1, 1), step(pop, 0, 1))
	for _, c := range []struct {
		property   vassb.Property
		stem, loop []vassb.Step
		want       string
	}{
		{vassb.Reachability, steps(life), nil, ""},
		{vassb.Reachability, steps(times(1<<30+1, times(1<<30+1, life))), nil, ""},
		{vassb.Reachability, steps(times(1<<40, times(1<<40, life))), nil, "beyond 2^62"},
		{vassb.Reachability, steps(life, life), nil, "at no target"},
		{vassb.Reachability, steps(life, step(inflate)), nil, "ends with a balloon in state full"},
		{vassb.Reachability, steps(step(inflate, 1)), nil, "(x=1) is not in its set"},
		{vassb.Reachability, steps(step(inflate, 1, 1), step(pour, 2, 2)), nil, "the balloons in state full that hold (x=2, y=2) run out"},
		{vassb.Reachability, steps(times(99, life), times(100, step(use))), nil, "of 100 rounds: use cannot be taken"},
		{vassb.Reachability, steps(times(9, life), times(9, step(use), step(use), life)), nil, "counter a run out"},
		{vassb.Reachability, steps(step(away), life), nil, "make cannot be taken in state r"},
		{vassb.Reachability, steps(times(2, step(away))), nil, "starts in q and ends in r"},
		{vassb.Reachability, steps(times(0, life)), nil, "a repetition is empty"},
		{vassb.Reachability, steps(step(9)), nil, "not one of the system's"},
		{vassb.Reachability, steps(life), steps(life), "needs a loop exactly if"},
		{vassb.Termination, nil, nil, "needs a loop exactly if"},
		{vassb.Termination, nil, steps(life), ""},
		{vassb.Termination, nil, steps(step(away)), "the loop starts in q and ends in r"},
		{vassb.Termination, steps(life), steps(step(use)), "uses up the tokens of counter a"},
		{vassb.Termination, steps(step(inflate)), steps(step(pour), step(pop), step(inflate, 1, 1)), "uses up the balloons in state full that hold ()"},
		{vassb.FairTermination, nil, steps(life, life, step(use)), ""},
		{vassb.FairTermination, nil, steps(step(inflate), step(inflate), step(pour), step(pop)), ""},
		{vassb.FairTermination, steps(life, step(use)), steps(life), "never serves the tokens of counter a"},
		{vassb.FairTermination, steps(step(inflate)), steps(life, step(use)), "never serves the balloons in state full that hold ()"},
	} {
		_, err := vassb.Replay(t.Context(), s, c.property, vassb.Trace{Stem: c.stem, Loop: c.loop})
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v %v %v: got %v, want %q", c.property, c.stem, c.loop, err, c.want)
		}
	}
}

func TestRunNumbersBalloons(t *testing.T) {
	run, err := vassb.Replay(t.Context(), source.Must(read(pairs)), vassb.Reachability, vassb.Trace{Stem: steps(
		step(inflate, 1, 1), step(inflate, 3, 3), step(inflate, 1, 1), step(pour, 3, 3), step(pour, 1, 1), step(pop, 0, 3),
		times(1, step(pour, 1, 1)), step(pop, 0, 1), step(pop, 0, 1),
	)})
	if err != nil {
		t.Fatal(err)
	}
	var got string
	for _, e := range run.Stem {
		got += fmt.Sprint(e.Balloon, e.Changed, " ")
	}
	if want := "1 [] 2 [] 3 [] 2 [{0 3}] 1 [{0 4}] 2 [] 0 [{0 5}] 1 [] 0 [] "; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
