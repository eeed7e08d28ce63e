package check_test

import (
	"context"
	"errors"
	"io"
	"math"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/reachsat/reachsat/bench/generate"
	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/source"
)

func expectUnknown(t *testing.T, r check.Result, reason string) {
	t.Helper()
	if r.Verdict != check.Unknown || !strings.Contains(r.Reason, reason) {
		t.Errorf("%s is %v (%s), want unknown (%s)", r.Property.Name, r.Verdict, r.Reason, reason)
	}
}

func TestWitnessLeavesOutUnrelatedSteps(t *testing.T) {
	net := generate.Philosophers(20)
	r := one(t, net, reachText(t, `$P"eats3" & $P"waits9"`), check.Options{Engine: "prefix"})
	if got := r.Witnesses[0].Runs[0].Steps.Names(net); len(got) != 3 {
		t.Errorf("the trace is %v", got)
	}
}

// Asking for two witnesses keeps stubborn sets from making short work of these nets.
func TestLimitsGiveUnknown(t *testing.T) {
	net, deadlock := generate.SharedFlags(60), named(t, "deadlock-freeness")
	for _, engine := range []string{"prefix", "explicit"} {
		expectUnknown(t, one(t, net, deadlock, check.Options{Engine: engine, NoReduce: true, Witnesses: 2, Memory: 8 << 20}), "memory limit")

		ctx, cancel := context.WithTimeoutCause(t.Context(), 50*time.Millisecond, errors.New("too late"))
		results, err := check.All(ctx, net, []check.Property{deadlock, deadlock, deadlock}, check.Options{Engine: engine, NoReduce: true, Witnesses: 2})
		if cancel(); err != nil || len(results) != 3 {
			t.Fatalf("%d results, %v", len(results), err)
		}
		for _, r := range results {
			expectUnknown(t, r, "too late")
		}
	}
}

func TestHardPropertyDoesNotStarveTheNext(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	var verdicts []check.Verdict
	properties := []check.Property{named(t, "deadlock-freeness"), reachText(t, `$P"full1"`)}
	err := check.Run(ctx, generate.Buffer(200), properties, check.Options{Engine: "explicit", Witnesses: 2}, func(r check.Result) {
		verdicts = append(verdicts, r.Verdict)
		cancel()
	})
	if want := []check.Verdict{check.Violated, check.Unknown}; err != nil || !reflect.DeepEqual(verdicts, want) {
		t.Errorf("got %v, %v, want %v", verdicts, err, want)
	}
}

func TestOtherEnginesOvertakeAnEndlessPrefix(t *testing.T) {
	for threads := 1; threads <= 2; threads++ {
		r := one(t, generate.SharedFlags(60), reachText(t, `$P"up3" & $P"up7"`), check.Options{Threads: threads, NoReduce: true})
		if expectVerdict(t, r, check.Violated); r.Engine == "prefix" {
			t.Errorf("settled by %s", r.Engine)
		}
	}
}

func TestListingThatIsCutShortIsStillViolated(t *testing.T) {
	r := one(t, generate.Buffer(60), reachText(t, "true"), check.Options{Engine: "explicit", Witnesses: math.MaxInt, Memory: 1 << 20})
	if expectVerdict(t, r, check.Violated); !strings.Contains(r.Reason, "memory limit") {
		t.Errorf("%d witnesses, and the reason %q", len(r.Witnesses), r.Reason)
	}
}

func TestInterruptionKeepsTheWitnessesSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	calls := 0
	options := check.Options{Engine: "prefix", Witnesses: math.MaxInt, DumpQueries: func(string, func(io.Writer) error) error {
		if calls++; calls == 4 {
			cancel()
		}
		return nil
	}}
	results, err := check.All(ctx, generate.Buffer(20), []check.Property{reachText(t, "true")}, options)
	if err != nil || results[0].Verdict != check.Violated || len(results[0].Witnesses) != 3 || !strings.Contains(results[0].Reason, "canceled") {
		t.Errorf("got %+v, %v", results, err)
	}
}

func TestOwnConsistencyTextFindsAnInconsistency(t *testing.T) {
	net := stg(t, ".inputs a b;.graph;a+ b+;b+ a+/1;a+/1 a+;.marking {<a+/1,a+>}")
	standard, _ := check.FindStandard("consistency")
	for _, text := range []string{standard.Text(), `exists e in EVENTS s.t. is_plus e { $S e & @e }`} {
		expectVerdict(t, one(t, net, reachText(t, text), check.Options{}), check.Violated)
	}
	expectUnknown(t, one(t, net, reachText(t, `$S"a" & $P"<a+,b+>" & $P"<b+,a+/1>"`), check.Options{}), "inconsistent")
}

func TestUnboundedNet(t *testing.T) {
	net := stg(t, ".dummy t;.graph;a t;t a c;.marking {a}")
	expectUnknown(t, one(t, net, named(t, "deadlock-freeness"), check.Options{Engine: "explicit", NoReduce: true}), "place c is unbounded")
	expectVerdict(t, one(t, net, named(t, "deadlock-freeness"), check.Options{}), check.Holds)
	r := one(t, net, reachText(t, `tokens P"c" = 70000`), check.Options{})
	if expectVerdict(t, r, check.Violated); steps(r.Witnesses[0]) != 70000 {
		t.Errorf("%d steps", steps(r.Witnesses[0]))
	}
}

// The markings with one code differ only in how much fuel is left.
func TestUSCNeverHoldsByIgnoringCounts(t *testing.T) {
	net := stg(t, ".inputs a;.graph;fuel a+(2);a+ a-;a- a+;.marking {fuel=3 <a-,a+>}")
	expectUnknown(t, one(t, net, named(t, "usc"), check.Options{}), "not safe")
}

func TestWhatAnEngineCannotDoIsUnknown(t *testing.T) {
	safe := stg(t, ".inputs a;.graph;a+ a-;a- a+;.marking {<a-,a+>}")
	expectUnknown(t, one(t, safe, reachText(t, "$E 0"), check.Options{Engine: "explicit"}), "needs the prefix engine")

	unsafe := stg(t, ".dummy t;.graph;a t;t b;.marking {a=2}")
	expectUnknown(t, one(t, unsafe, named(t, "deadlock-freeness"), check.Options{Engine: "prefix", NoReduce: true}), "not safe")
	expectUnknown(t, one(t, unsafe, reachText(t, "card EVENTS > 0"), check.Options{}), "not safe")

	inconsistent := stg(t, ".inputs a b;.graph;a+ b+;b+ a+/1;a+/1 a+;.marking {<a+/1,a+>}")
	for _, text := range []string{`$S"a"`, `is_init S"a"`} {
		expectUnknown(t, one(t, inconsistent, reachText(t, text), check.Options{}), "inconsistent")
	}
}

func TestFaultsComeBeforeAnyResult(t *testing.T) {
	properties := []check.Property{named(t, "deadlock-freeness"), reachText(t, `$P"fork9"`)}
	results, err := check.All(t.Context(), generate.Philosophers(2), properties, check.Options{})
	if _, ok := errors.AsType[*source.Diagnostic](err); !ok || results != nil {
		t.Errorf("got %v, %v", results, err)
	}
}

func TestPrintedTextsCheckLikeTheirNames(t *testing.T) {
	for _, file := range []string{"vme.g", "arbiter.g"} {
		model, err := load.File("../examples/"+file, "")
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range check.Standards() {
			if s.Text() == "" || s.Name == "mutex-protocol" { // these files have no mutex
				continue
			}
			want := one(t, model.Net, named(t, s.Name), check.Options{}).Verdict
			expectVerdict(t, one(t, model.Net, reachText(t, s.Text()), check.Options{}), want)
		}
	}
}

func TestConcurrentCallsAgree(t *testing.T) {
	net, property := generate.Philosophers(30), named(t, "deadlock-freeness")
	witnesses := make([][]check.Witness, 4)
	var calls sync.WaitGroup
	for i := range witnesses {
		calls.Go(func() {
			results, err := check.All(t.Context(), net, []check.Property{property}, check.Options{Threads: 1})
			if err != nil {
				t.Error(err)
				return
			}
			witnesses[i] = results[0].Witnesses
		})
	}
	calls.Wait()
	for _, w := range witnesses {
		if len(w) != 1 || !reflect.DeepEqual(w, witnesses[0]) {
			t.Errorf("got %v and %v", w, witnesses[0])
		}
	}
}

func TestPlainNetHasNoLevelsToSearchFor(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if code, err := check.InitialCode(ended, generate.SharedFlags(40), check.Options{}); err != nil || len(code) > 0 {
		t.Errorf("got %v, %v", code, err)
	}
}
