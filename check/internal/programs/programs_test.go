package programs_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/programs"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/corpus"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/oracle/threaded"
	"github.com/reachsat/reachsat/internal/pace"
)

const (
	holds    = "holds"
	violated = "violated"
	unknown  = "unknown"
)

// failer is a test of either kind.
type failer interface {
	Context() context.Context
	Fatalf(string, ...any)
}

func parse(text string) *program.Program {
	return source.Must(program.Parse(&source.File{Name: "test.prog", Text: text}))
}

func read(path string) *program.Program { return parse(string(source.Must(os.ReadFile(path)))) }

// within lends a workshop until so much work is done in it.
func within(ctx context.Context, limit pace.Work, work func(context.Context, engine.Workshop) error) error {
	return check.WithWorkshop(ctx, check.Options{Threads: 1}, func(ctx context.Context, w engine.Workshop) (err error) {
		ended := false
		_, fault := w.Race(ctx,
			func(ctx context.Context) error { err, ended = work(ctx, w), true; return nil },
			func(ctx context.Context) error {
				for ; limit > 0 && !ended; limit -= pace.Millisecond {
					_ = pace.Spend(ctx, pace.Millisecond)
				}
				return nil
			})
		if errors.Is(err, context.Canceled) {
			err = errors.Join(err, pace.ErrSpent)
		}
		return errors.Join(err, fault)
	})
}

// verdict fails if a witness does not replay.
func verdict(t failer, p *program.Program, k int, property program.Property, limit pace.Work) string {
	var answer programs.Answer
	err := within(t.Context(), limit, func(ctx context.Context, w engine.Workshop) (err error) {
		answer, err = programs.Decide(ctx, w, p, k, property)
		return err
	})
	switch {
	case errors.Is(err, pace.ErrSpent):
		return unknown
	case err != nil:
		t.Fatalf("%s\n%v at k = %d: %v", p.File.Text, property, k, err)
	case answer.Run != nil:
		return violated
	}
	return holds
}

func TestCorpus(t *testing.T) {
	for _, row := range corpus.Table(t, "programs/expected.tsv") {
		p := read(corpus.Path(t, "programs/"+row["file"]))
		for _, property := range program.Properties() {
			if property.String() != row["property"] {
				continue
			}
			k := source.Must(strconv.Atoi(row["k"]))
			if got := verdict(t, p, k, property, pace.Second); got != row["verdict"] {
				t.Errorf("%v: %s", row, got)
			}
			if settled := agree(t, p, k, property, row["verdict"], 100*pace.Millisecond); settled < 4 {
				t.Errorf("%v: only %d of its models settle it", row, settled)
			}
		}
	}
}

func TestSuite(t *testing.T) {
	if testing.Short() {
		t.Skip("takes some seconds")
	}
	const suite = "../../../examples/programs/suite"
	table := strings.TrimSpace(string(source.Must(os.ReadFile(filepath.Join(suite, "expected.tsv")))))
	for _, row := range strings.Split(table, "\n")[1:] {
		fields := strings.Split(row, "\t")
		p := read(filepath.Join(suite, fields[0]))
		for i, property := range program.Properties() {
			if got := verdict(t, p, source.Must(strconv.Atoi(fields[1])), property, 10*pace.Second); got != fields[2+i] {
				t.Errorf("%s: %v: %s", fields[0], property, got)
			}
		}
	}
}

// wide changes no verdict, but has the configurations enumerated if they are few.
const wide = "shared int[0..9999] unused := 0\n"

// crowded adds threads that are never ready, and use up the classes of a census, so that the others must share some.
func crowded(p *program.Program) *program.Program {
	idlers := repeated(460, "", func(i int) string { return fmt.Sprintf("spawn(idler, %d), ", i) })
	return parse(strings.Replace(p.File.Text, "init:", "init: "+idlers, 1) + "\nidler(int[0..999] n) { await(n < 0) }")
}

func TestAgainstBruteForce(t *testing.T) {
	counts, total := map[string]int{}, 0
	rapid.Check(t, func(t *rapid.T) {
		p, k := threaded.Random(rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), threaded.Shape{})
		if rapid.Bool().Draw(t, "wide") {
			p = parse(wide + p.File.Text)
		}
		known := threaded.Explore(p, k, 500)
		if rapid.IntRange(0, 9).Draw(t, "crowded") == 5 {
			p = crowded(p)
		}
		for _, property := range program.Properties() {
			got := verdict(t, p, k, property, 100*pace.Millisecond)
			if got == holds && known.Violated(property) || got == violated && known.Holds(property) {
				t.Fatalf("%s\n%v at k = %d: %s", p.File.Text, property, k, got)
			}
			counts[got]++
			total++
		}
	})
	if counts[unknown] > total/50 {
		t.Errorf("too many stay open: %v", counts)
	}
}

func TestWhatWasRuledOut(t *testing.T) {
	// The failure needs more frames than there is work for.
	p := parse(`shared bool x := 0
		init: spawn(f, 0);
		f(int[0..2000] n) { assert(n < 2000); if * { f(n + 1); x := 0 } else { f(n + 1); x := 1 } }`)
	err := within(t.Context(), 20*pace.Millisecond, func(ctx context.Context, w engine.Workshop) error {
		_, err := programs.Decide(ctx, w, p, 0, program.Assertions)
		return err
	})
	if err == nil || !strings.Contains(err.Error(), "recursive calls on a stack violates it") {
		t.Errorf("got %v", err)
	}
}

func TestLimits(t *testing.T) {
	p := parse(`shared int[0..1000000000] x := 0  init: spawn(f); f() { x := * }`)
	decide := func(k int) error {
		return check.WithWorkshop(t.Context(), check.Options{Threads: 1, Memory: 1 << 22}, func(ctx context.Context, w engine.Workshop) error {
			_, err := programs.Decide(ctx, w, p, k, program.Assertions)
			return err
		})
	}
	if err := decide(1); !errors.Is(err, memory.ErrLimit) {
		t.Errorf("a billion states: %v", err)
	}
	if err := decide(-1); err == nil || !strings.Contains(err.Error(), "negative") {
		t.Errorf("k = -1: %v", err)
	}
}
