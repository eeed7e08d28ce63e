package balloons_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/balloons"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/internal/corpus"
	"github.com/reachsat/reachsat/internal/pace"
)

func read(t *testing.T, text string) *vassb.System {
	t.Helper()
	s, err := vassb.Read(&source.File{Name: "test.vassb", Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// frugal gives each entrant and each call of the engines a budget.
type frugal struct {
	engine.Workshop
	budget pace.Work
}

func (f frugal) Reach(ctx context.Context, net *petri.Net, p *predicate.Predicate, limit pace.Work) (engine.Finding, error) {
	if limit == 0 || limit > f.budget {
		limit = f.budget
	}
	if err := pace.Spend(ctx, limit/16); err != nil {
		return engine.Finding{}, err
	}
	return f.Workshop.Reach(ctx, net, p, limit)
}

func (f frugal) Race(ctx context.Context, entrants ...func(context.Context) error) (int, error) {
	limited := make([]func(context.Context) error, len(entrants))
	for i, entrant := range entrants {
		limited[i] = func(ctx context.Context) error {
			ctx, cancel := pace.Within(ctx, f.budget)
			defer cancel()
			return entrant(ctx)
		}
	}
	return f.Workshop.Race(ctx, limited...)
}

// decide sets no budget if that is 0.
func decide(ctx context.Context, options check.Options, budget pace.Work, s *vassb.System, p vassb.Property) (answer balloons.Answer, err error) {
	options.Threads = 1
	err = check.WithWorkshop(ctx, options, func(ctx context.Context, w engine.Workshop) (err error) {
		if budget > 0 {
			w = frugal{w, budget}
		}
		answer, err = balloons.Decide(ctx, w, s, p)
		return err
	})
	return answer, err
}

func expect(t *testing.T, options check.Options, s *vassb.System, p vassb.Property, violated bool) *vassb.Run {
	t.Helper()
	answer, err := decide(t.Context(), options, 0, s, p)
	if err != nil || (answer.Run != nil) != violated {
		t.Fatalf("%v: got %v, %v; want violated = %t", p, answer.Run, err, violated)
	}
	return answer.Run
}

func TestCorpus(t *testing.T) {
	for _, row := range corpus.Table(t, "vassb/expected.tsv") {
		t.Run(row["file"], func(t *testing.T) {
			s, violated := read(t, corpus.Text(t, "vassb/"+row["file"])), row["verdict"] == "violated"
			if run := expect(t, check.Options{}, s, vassb.Reachability, violated); violated && len(run.Stem) > 20 {
				t.Errorf("the trace has %d steps", len(run.Stem))
			}
			expect(t, check.Options{Solvers: []string{"presburger"}}, s, vassb.Reachability, violated)
			if violated { // numbers in bits prove nothing
				expect(t, check.Options{Solvers: []string{"gini"}, Bound: 1 << 17}, s, vassb.Reachability, true)
			}
		})
	}
}

// nested pours x from n balloons and then y from them in reverse, and uses each token at once. They wait in states
// of their own, so each needs a carrier. With one token more for the last, no balloon is left that could bring it.
func nested(n, last int) string {
	var text strings.Builder
	at := 0
	step := func(format string, args ...any) {
		fmt.Fprintf(&text, "t%d: q%d -> q%d %s\n", at, at, at+1, fmt.Sprintf(format, args...))
		at++
	}
	for i := range n {
		step("inflate s () + (x=1, y=1)*")
		step("deflate s -> w%d x into a", i)
		step("add (a=-1)")
	}
	for i := n - 1; i >= 0; i-- {
		step("deflate w%d -> e y into b", i)
		step("add (b=-%d)", 1+last*min(i, 1)*(i/(n-1)))
		step("burst e")
	}
	return fmt.Sprintf("counters a, b balloon counters x, y init q0\n%sback: q%d -> q0 add ()\ntarget q%d where a = 0 && b = 0", &text, at, at)
}

func TestCarriers(t *testing.T) {
	for _, n := range []int{2, 3, 5} {
		expect(t, check.Options{}, read(t, nested(n, 0)), vassb.Reachability, true)
		expect(t, check.Options{}, read(t, nested(n, 0)), vassb.FairTermination, true)
		expect(t, check.Options{}, read(t, strings.Replace(nested(n, 1), "back:", "//", 1)), vassb.Reachability, false)
	}
}

func TestTooManyTypes(t *testing.T) {
	text := "counters a, b balloon counters x0, x1, x2, x3, x4, x5, x6, x7 init q\n" +
		"make: q -> r inflate s () + (x0=2, x1=2, x2=2, x3=2, x4=2, x5=2, x6=2, x7=2)*  pop: r -> r burst s\n"
	for i := range 8 {
		text += fmt.Sprintf("pour%d: r -> r deflate s -> s x%d into a\n", i, i)
	}
	expect(t, check.Options{}, read(t, text+"target r where a = 1000"), vassb.Reachability, true)
	expect(t, check.Options{}, read(t, text+"target r where b = 1"), vassb.Reachability, false)
}

func TestOpenSaysWhatWasRuledOut(t *testing.T) {
	s := read(t, nested(12, 0))
	_, err := decide(t.Context(), check.Options{}, 20*pace.Millisecond, s, vassb.Reachability)
	if !errors.Is(err, pace.ErrSpent) || !strings.Contains(err.Error(), "no run to a target inflates at most") {
		t.Errorf("got %v", err)
	}
}

func TestInfiniteRuns(t *testing.T) {
	for _, c := range []struct {
		name, edges    string
		infinite, fair bool
	}{
		{"a balloon holds finitely much", `
			make: q -> r inflate s () + (x=1)*
			pour: r -> u deflate s -> e x into a
			use:  u -> u add (a=-1)`, false, false},
		{"each balloon pays for the next", `
			make: q -> r inflate s () + (x=1)*
			pour: r -> u deflate s -> e x into a
			pop:  u -> v burst e
			use:  v -> q add (a=-1000)`, true, true},
		{"balloons pile up unserved", `make: q -> q inflate s (x=1)`, true, false},
		{"an empty balloon is deflated for ever", `
			make: q -> r inflate s () + (x=1)*
			pour: r -> r deflate s -> s x into a`, true, true},
		{"its base is never used", `
			make: q -> r inflate s (x=1) + (x=1)*
			pour: r -> r deflate s -> s x into a`, true, false},
		{"what pays for the loop also fills a dead counter", `
			make: q -> r inflate s () + (x=1, y=1)*
			px:   r -> u deflate s -> h x into a
			py:   u -> v deflate h -> e y into b
			pop:  v -> w burst e
			use:  w -> q add (a=-1)`, true, false},
		{"only some periods are harmless", `
			make: q -> r inflate s () + (x=1, y=1)* + (x=2)*
			px:   r -> u deflate s -> h x into a
			py:   u -> v deflate h -> e y into b
			pop:  v -> w burst e
			use:  w -> q add (a=-1)`, true, true},
		{"the stem needs exactly 6 + 10", `
			make: q -> r inflate s () + (x=6)* + (x=10)*
			pour: r -> u deflate s -> e x into a
			pop:  u -> v burst e
			use:  v -> w add (a=-16)
			spin: w -> w add ()`, true, true},
		{"no balloon holds exactly 14", `
			make: q -> r inflate s () + (x=6)* + (x=10)*
			pour: r -> u deflate s -> e x into a
			pop:  u -> v burst e
			use:  v -> w add (a=-14)
			spin: w -> w add ()`, true, false},
		{"one balloon of a state can never be served", `
			bad:  q -> r inflate s (y=1)
			make: r -> u inflate s ()
			pour: u -> v deflate s -> e y into b
			pop:  v -> r burst e`, true, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := read(t, "counters a, b balloon counters x, y init q "+c.edges)
			expect(t, check.Options{}, s, vassb.Termination, c.infinite)
			expect(t, check.Options{}, s, vassb.FairTermination, c.fair)
		})
	}
}

func BenchmarkDecide(b *testing.B) {
	s, err := vassb.Read(&source.File{Text: nested(3, 0)})
	for err == nil && b.Loop() {
		_, err = decide(b.Context(), check.Options{}, 0, s, vassb.Reachability)
	}
	if err != nil {
		b.Fatal(err)
	}
}

func TestExamples(t *testing.T) {
	for _, c := range []struct {
		file     string
		property vassb.Property
		violated bool
	}{
		{"batches", vassb.Reachability, false},
		{"batches-cancelled", vassb.Reachability, true},
		{"retries", vassb.Termination, true},
		{"retries", vassb.FairTermination, false},
	} {
		text := source.Must(os.ReadFile("../../../examples/" + c.file + ".vassb"))
		if run := expect(t, check.Options{}, read(t, string(text)), c.property, c.violated); c.violated && len(run.Stem) > 20 {
			t.Errorf("%s: the trace has %d steps", c.file, len(run.Stem))
		}
	}
}
