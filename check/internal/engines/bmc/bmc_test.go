package bmc_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/check/internal/engines/bmc"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/gini"
)

func TestAgainstBruteForce(t *testing.T) {
	enginetest.Run(t, enginetest.Subject{
		Open: func(net *petri.Net, resources engine.Resources) engine.Engine {
			resources.Bound = 5
			return bmc.New(net, resources)
		},
		Features: petri.Features{OpenStart: true, Inhibitors: true, Assignments: true},
		Finds:    0.9,
	})
}

func solve(t testing.TB, text string, bound int64, shortest bool, backends ...solvers.Backend) (firings int64, err error) {
	net, query := enginetest.Spec(t, text)
	resources := enginetest.Resources(backends...)
	resources.Bound = bound
	e := bmc.New(net, resources)
	defer e.Close()
	query.Shortest = shortest
	answer, err := e.Solve(t.Context(), query)
	if err != nil {
		return 0, err
	}
	script := answer.Witnesses[0][0]
	if !query.Predicate.HoldsIn(enginetest.End(t, net, script)) {
		t.Fatalf("%v misses the target", script)
	}
	return script.Steps.Len(), nil
}

const lock = `vars idle lock busy done rules
	busy>=1 -> busy'=busy-1, lock'=lock+1, done'=done+1;
	idle>=1, lock>=1 -> idle'=idle-1, lock'=lock-1, busy'=busy+1;
	init idle=1000000, lock=1, busy=0, done=0 target done>=1000000`

// chain passes tokens along some places, with its rules in reverse.
func chain(places int, tokens int64) string {
	var names, rules, start []string
	for p := range places {
		names, start = append(names, fmt.Sprint("p", p)), append(start, fmt.Sprintf("p%d=0", p))
		rules = append(rules, fmt.Sprintf("p%d>=1 -> p%[1]d'=p%[1]d-1, p%d'=p%[2]d+1;", p, p+1))
	}
	slices.Reverse(rules)
	start[0] = fmt.Sprint("p0=", tokens)
	return fmt.Sprintf("vars %s rules %s init %s target p%d>=%d", strings.Join(names, " "), strings.Join(rules[1:], "\n"), strings.Join(start, ","), places-1, tokens)
}

func TestOneLayerGoesFar(t *testing.T) {
	for name, text := range map[string]string{
		"a chain":         chain(200, 1),
		"a crowded chain": chain(50, 1<<61),
		"a lock":          lock,
		"a semaphore":     strings.Replace(lock, "lock=1,", "lock=3,", 1),
		"an open start":   strings.Replace(lock, "idle=1000000", "idle>=1", 1),
		"a lock by a zero test": `vars busy done rules
			busy=0 -> busy'=busy+1; busy>=1 -> busy'=busy-1, done'=done+1;
			init busy=0, done=0 target done=1000000`,
		"two branches": `vars lock a b c x y rules
			lock>=1 -> lock'=lock-1, a'=a+1; a>=1 -> a'=a-1, b'=b+1, x'=x+1; a>=1 -> a'=a-1, c'=c+1;
			c>=1 -> c'=c-1, b'=b+1, y'=y+2; b>=1 -> b'=b-1, lock'=lock+1;
			init lock=1, a=0, b=0, c=0, x=0, y=0 target x=700001, y=500000`,
		"a handshake": `vars p ready empty full c busy done rules
			p>=1 -> p'=p-1, ready'=ready+1; ready>=1, empty>=1 -> ready'=ready-1, empty'=empty-1, full'=full+1, p'=p+1;
			full>=1, c>=1 -> full'=full-1, c'=c-1, empty'=empty+1, busy'=busy+1; busy>=1 -> busy'=busy-1, c'=c+1, done'=done+1;
			init p=1, ready=0, empty=1, full=0, c=1, busy=0, done=0 target done>=1000000`,
		"weights": `vars lock a b done rules
			lock>=1 -> lock'=lock-1, a'=a+3; a>=1 -> a'=a-1, b'=b+1; b>=3 -> b'=b-3, lock'=lock+1, done'=done+1;
			init lock=1, a=0, b=0, done=0 target done>=1000000`,
		"a second phase": `vars one two lock busy pool done rules
			one>=1 -> pool'=pool+1; one>=1 -> one'=one-1, two'=two+1, lock'=lock+2;
			two>=1, lock>=1, pool>=1 -> lock'=lock-1, pool'=pool-1, busy'=busy+1; busy>=1 -> busy'=busy-1, lock'=lock+1, done'=done+1;
			init one=1, two=0, lock=0, busy=0, pool=0, done=0 target done>=1000000`,
		"a pump and a transfer": `vars x y rules x>=1 -> x'=x+1; x>=5 -> y'=y+x, x'=0; init x=1, y=0 target y=123456789`,
	} {
		if _, err := solve(t, text, 1, false); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestShortest(t *testing.T) {
	for name, c := range map[string]struct {
		text    string
		firings int64
	}{
		"by the state equation": {lock, 2_000_000},
		"by single steps": {`vars key x rules true -> key'=key+1; key>=2 -> x'=x+3; true -> x'=x+1;
			init key=0, x=0 target x>=9`, 5},
		"a start is free": {`vars x y rules x>=1 -> x'=x-1, y'=y+1; x>=900 -> y'=y+10; init x>=1, y=0 target y>=10`, 1},
	} {
		if firings, err := solve(t, c.text, 0, true); firings != c.firings {
			t.Errorf("%s: %d firings, %v", name, firings, err)
		}
	}
}

func TestItGivesUp(t *testing.T) {
	doubling := `vars x rules x>=1 -> x'=x+x; init x=1 target x=16`
	for want, c := range map[string]struct {
		text  string
		bound int64
	}{
		"bound of 3 layers":    {doubling, 3},
		"bound of 1024 layers": {`vars x y rules x>=1 -> x'=x-1, y'=y+1; init x=1, y=0 target y>=2`, 0},
		"beyond 2^62":          {`vars x y rules true -> x'=x+4611686018427387903, y'=y+1; init x=0, y=0 target y>=2`, 2},
	} {
		if _, err := solve(t, c.text, c.bound, false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := solve(t, doubling, 4, false); err != nil {
		t.Error(err)
	}
}

func TestASolverWithoutNumbersGoesDeeper(t *testing.T) {
	if _, err := solve(t, `vars x rules true -> x'=x+1; init x=0 target x=40`, 0, false, gini.Backend()); err != nil {
		t.Error(err)
	}
}

func TestMemoryLimit(t *testing.T) {
	net, query := enginetest.Spec(t, chain(200, 1))
	resources := enginetest.Resources()
	resources.Memory = memory.NewMeter(4000)
	e := bmc.New(net, resources)
	if _, err := e.Solve(t.Context(), query); !errors.Is(err, memory.ErrLimit) {
		t.Errorf("got %v", err)
	}
	if e.Close(); resources.Memory.Used() != 0 {
		t.Errorf("%d bytes are still charged", resources.Memory.Used())
	}
}

func BenchmarkLayer(b *testing.B) {
	for _, tokens := range []int64{1, 1000} {
		net, query := enginetest.Spec(b, chain(1000, tokens))
		b.Run(fmt.Sprint(tokens, " tokens"), func(b *testing.B) {
			for b.Loop() {
				if _, err := bmc.New(net, enginetest.Resources()).Solve(b.Context(), query); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
