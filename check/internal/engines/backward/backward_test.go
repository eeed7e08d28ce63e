package backward_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/check/internal/engines/backward"
	"github.com/reachsat/reachsat/check/internal/regress"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

func TestAgainstBruteForce(t *testing.T) {
	enginetest.Run(t, enginetest.Subject{
		Open:         func(net *petri.Net, r engine.Resources) engine.Engine { return backward.New(net, r) },
		Features:     petri.Features{OpenStart: true, Assignments: true},
		UpwardClosed: true, Certifies: true, Finds: 0.95, Refutes: 0.95,
	})
}

const unreachable = -1

// shortest returns the length of a shortest witness.
func shortest(tb testing.TB, spec string, resources engine.Resources) (int64, error) {
	net, query := enginetest.Spec(tb, spec)
	query.Shortest = true
	e := backward.New(net, resources)
	defer e.Close()
	answer, err := e.Solve(tb.Context(), query)
	if err != nil || len(answer.Witnesses) == 0 {
		return unreachable, err
	}
	if end := enginetest.End(tb, net, answer.Witnesses[0][0]); !query.Predicate.HoldsIn(end) {
		tb.Fatalf("the witness ends in %v", end)
	}
	return answer.Witnesses[0].Steps(), nil
}

// pipeline moves tokens along some places, and asks for all of them at the end.
func pipeline(places, tokens int) string {
	var names, rules, start strings.Builder
	for p := 1; p < places; p++ {
		fmt.Fprintf(&names, " p%d", p)
		fmt.Fprintf(&start, ", p%d=0", p)
		fmt.Fprintf(&rules, "p%d>=1 -> p%[1]d'=p%[1]d-1, p%d'=p%[2]d+1;", p-1, p)
	}
	return fmt.Sprintf("vars p0%s rules %s init p0=%d%s target p%d>=%[3]d", &names, &rules, tokens, &start, places-1)
}

func TestCases(t *testing.T) {
	const broadcast = "vars idle ready done rules idle>=1 -> idle'=idle-1, ready'=ready+1; true -> done'=done+ready, ready'=0; "
	const zeroTest = "vars a b rules a=0 -> b'=b+1; init a=1, b=0 "
	for name, c := range map[string]struct {
		spec  string
		steps int64
		err   error
	}{
		"a pipeline":           {pipeline(5, 4), 16, nil},
		"an open start":        {broadcast + "init idle>=1, ready=0, done=0 target done>=5", 6, nil},
		"a transfer conserves": {broadcast + "init idle=4, ready=0, done=0 target done>=5", unreachable, nil},
		"the nearer disjunct":  {broadcast + "init idle=9, ready=0, done=0 target done>=5 ready>=2", 2, nil},
		"a constant":           {"vars a b rules a>=1 -> b'=3; init a=1, b=0 target b>=4", unreachable, nil},
		"despite a zero test":  {zeroTest + "target a>=2", unreachable, nil},
		"by a zero test":       {zeroTest + "target b>=1", unreachable, nil},
		"a spurious run":       {"vars a b rules a=1 -> b'=b+1; init a=2, b=0 target b>=1", unreachable, regress.ErrSpurious},
		"an overflow": {
			fmt.Sprintf("vars a b rules a>=%d -> a'=a-%[1]d, b'=b+1; init a>=1, b=0 target b>=2", petri.MaxTokens),
			unreachable, petri.ErrOverflow,
		},
	} {
		if steps, err := shortest(t, c.spec, enginetest.Resources()); steps != c.steps || !errors.Is(err, c.err) {
			t.Errorf("%s: %d steps, error %v", name, steps, err)
		}
	}
}

func TestAWideTransferTakesLinearWork(t *testing.T) {
	const ages = 17000 // too many for the analysis of pairs
	each := func(format string) string {
		var all strings.Builder
		for i := range ages {
			fmt.Fprintf(&all, format, i, (i+1)%ages)
		}
		return all.String()
	}
	net, query := enginetest.Spec(t, "vars idle owner"+each(" s%[1]d")+
		" rules idle>=1 -> idle'=idle-1, s0'=s0+owner+1, owner'=0;"+
		"idle>=1 -> idle'=idle+owner"+each("+s%[1]d")+"-1, owner'=1"+each(", s%[1]d'=0")+";"+
		each("s%[1]d>=1 -> s%[1]d'=s%[1]d-1, s%[2]d'=s%[2]d+1;")+
		"init idle>=1, owner=0"+each(", s%[1]d=0")+" target owner>=2"+each(" owner>=1, s%[1]d>=1"))
	e := backward.New(net, enginetest.Resources())
	defer e.Close()
	if answer, err := e.Solve(enginetest.Within(t, ages*10*pace.Microsecond), query); err != nil || len(answer.Witnesses) > 0 {
		t.Errorf("got %v, %v", answer, err)
	}
}

func TestMemoryLimit(t *testing.T) {
	resources := enginetest.Resources()
	resources.Memory = memory.NewMeter(1 << 16)
	if _, err := shortest(t, pipeline(10, 10), resources); !errors.Is(err, memory.ErrLimit) || resources.Memory.Exceeded() {
		t.Errorf("the error is %v, and %d bytes are left charged", err, resources.Memory.Used())
	}
}

func BenchmarkPipeline(b *testing.B) {
	for b.Loop() {
		if _, err := shortest(b, pipeline(10, 7), enginetest.Resources()); err != nil {
			b.Fatal(err)
		}
	}
}
