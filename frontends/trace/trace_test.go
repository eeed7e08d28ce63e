package trace_test

import (
	"testing"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
)

func TestReplayNamesTheObstacle(t *testing.T) {
	b := petri.NewBuilder("")
	p := b.Place("p", 1)
	b.Arc(petri.In, b.Transition("take"), p, 1)
	b.Arc(petri.Read, b.Transition("read"), p, 2)
	b.Arc(petri.Inhibit, b.Transition("wait"), p, 1)
	net, _ := b.Build()
	for want, steps := range map[string]trace.Trace{
		"step 3, take, is not enabled: place p is empty":                          {0, 2, 0},
		"step 1, read, is not enabled: it needs 2 tokens on place p, which has 1": {1},
		"step 1, wait, is not enabled: place p inhibits it":                       {2},
	} {
		if run, err := trace.Replay(net, nil, steps); err == nil || err.Error() != want || len(run.Steps) != len(steps)-1 {
			t.Errorf("%v gives %v after %v", steps, err, run.Steps)
		}
	}
}
