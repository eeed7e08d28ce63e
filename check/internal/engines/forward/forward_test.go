package forward_test

import (
	"fmt"
	"testing"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/check/internal/engines/forward"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

func open(net *petri.Net, r engine.Resources) engine.Engine { return forward.New(net, r) }

func TestCoverabilityAgainstBruteForce(t *testing.T) {
	enginetest.Run(t, enginetest.Subject{Open: open, UpwardClosed: true, Finds: 0.97, Refutes: 0.9})
}

func TestAnyQuestionAgainstBruteForce(t *testing.T) {
	enginetest.Run(t, enginetest.Subject{
		Open: open, Features: petri.Features{OpenStart: true, Inhibitors: true, Assignments: true}, Finds: 0.7, Refutes: 0.5,
	})
}

// mill has three pumps in a row, each of which needs a thousand rounds of the one before. It cannot go back.
const mill = `vars s1 s2 s3 half x y z never rules
	s1>=1 -> s1'=s1-1, half'=half+1;  half>=1 -> half'=half-1, s1'=s1+1, x'=x+1;  s1>=1 -> s1'=s1-1, s2'=s2+1;
	s2>=1, x>=1000 -> x'=x-1000, y'=y+1;  s2>=1 -> s2'=s2-1, s3'=s3+1;
	s3>=1, y>=1000 -> y'=y-1000, z'=z+1;  s1>=1, z>=1 -> never'=never+1;
	init s1=1, s2=0, s3=0, half=0, x=0, y=0, z=0, never=0 target `

func TestSolve(t *testing.T) {
	const unreachable, failure = -1, -2
	for text, want := range map[string]int64{
		mill + "z>=1000":             2_001_001_002,
		mill + "z>=1, x>=5":          2_001_013,
		mill + "never>=1":            unreachable,
		mill + "s2>=1, z>=1":         unreachable,
		mill + "never>=1, x=0":       unreachable,
		mill + "y>=2, s3=0":          4003,
		mill + "z>=1000000000000000": failure,
		"vars a b rules a>=3 -> a'=a-3, b'=b+1; init a>=1, b=0 target b>=50": 50,
		// The inhibitor must not be pumped over.
		"vars a b c rules a=0 -> a'=a+1, b'=b+1; b>=2 -> c'=c+1; init a=0, b=0, c=0 target c>=1": unreachable,
	} {
		net, query := enginetest.Spec(t, text)
		answer, err := open(net, enginetest.Resources()).Solve(t.Context(), query)
		got := int64(unreachable)
		if err != nil {
			got = failure
		} else if len(answer.Witnesses) > 0 {
			if got = answer.Witnesses[0].Steps(); !query.Predicate.HoldsIn(enginetest.End(t, net, answer.Witnesses[0][0])) {
				t.Errorf("%s: the witness misses", text)
			}
		}
		if got != want {
			t.Errorf("%s: got %d, %v, want %d", text, got, err, want)
		}
	}
}

func TestMaximise(t *testing.T) {
	net, _ := enginetest.Spec(t, mill+"z>=1")
	e := forward.New(net, enginetest.Resources())
	for name, want := range map[string]petri.Tokens{"z": petri.Unlimited, "x": petri.Unlimited, "s3": 1, "never": 0} {
		p, _ := net.PlaceNamed(name)
		sum := petri.Sum{{Place: p, Weight: 1}}
		known := enginetest.NewRange(t, net, sum)
		if err := e.Maximise(t.Context(), sum, known); err != nil || known.Reached != want || known.Ceiling != want {
			t.Errorf("%s: got %d to %d, %v, want %d", name, known.Reached, known.Ceiling, err, want)
		}
	}
}

// ring has tokens that go round three places, and one that may grow.
func ring(tokens int, source string) string {
	return fmt.Sprintf(`vars a b c x rules a>=1 -> a'=a-1, b'=b+1; b>=1 -> b'=b-1, c'=c+1; c>=1 -> c'=c-1, a'=a+1; %s
		init a=%d, b=0, c=0, x=0 target b>=%[2]d, c>=1`, source, tokens)
}

func TestLeavesABoundedNetToOthers(t *testing.T) {
	net, query := enginetest.Spec(t, ring(100_000, ""))
	ctx, work := pace.Measure(t.Context())
	resources := enginetest.Resources()
	if _, err := open(net, resources).Solve(ctx, query); err == nil || work() > pace.Millisecond || resources.Memory.Used() != 0 {
		t.Errorf("got %v after %d work, with %d bytes held", err, work(), resources.Memory.Used())
	}
}

func BenchmarkExhaustion(b *testing.B) {
	net, query := enginetest.Spec(b, ring(5000, "a>=1 -> x'=x+1; x>=1, b>=1 -> x'=x-1, b'=b-1, a'=a+1;"))
	ctx, work := pace.Measure(b.Context())
	for b.Loop() {
		if answer, err := open(net, enginetest.Resources()).Solve(ctx, query); err != nil || len(answer.Witnesses) > 0 {
			b.Fatal(answer, err)
		}
	}
	b.ReportMetric(float64(work())/float64(b.N), "work/op")
}
