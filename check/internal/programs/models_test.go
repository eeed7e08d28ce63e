package programs_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/balloons"
	"github.com/reachsat/reachsat/check/internal/lasso"
	"github.com/reachsat/reachsat/check/internal/programs"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/program/threads"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/oracle/threaded"
	"github.com/reachsat/reachsat/internal/pace"
)

// recursive draws a program in which a thread recurses, and what it does on the way down and up matters to the others.
func recursive(random *rand.Rand) *program.Program {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	test := func() string { return pick("x", "!x", "y", "!y", "x = y", "x != y") }
	simple := func() string { return pick("x := !x", "x := !x", "x := 1", "x := 0", "y := x", "y := 1") }
	statement := func() string {
		return pick("", "", simple(), simple(), "spawn(a)", "spawn(b)", "spawn(a)", "await("+test()+")", "if ("+test()+") { spawn(b) }")
	}
	last := func(self string) string {
		return pick("", "assert("+test()+")", "while ("+test()+") { }", "if ("+test()+") { spawn("+self+") }", statement())
	}
	task := func() string {
		return pick(simple(), "atomic { if (x) { y := 1 } x := 1 }", "atomic { if (!x) { y := 1 } x := 0 }", "atomic { await("+test()+"); "+simple()+" }")
	}
	return parse(fmt.Sprintf(`%s shared bool x := 0 shared bool y := 0 init: spawn(main), spawn(other);
		main() { f(); %s }
		f() { if %s { %s
			f(); %s
			%s } else { %s } }
		a() { %s } b() { %s } other() { %s }`,
		pick("", "", wide), last("main"), pick("*", "*", "*", "("+test()+")"), statement(), statement(), pick("", "", "", "f()", "skip"),
		pick(statement(), statement(), "if ("+test()+") { if * { f(); "+statement()+" } }"),
		task(), task(), last("other")))
}

// modelVerdict says whether a net has a violation.
func modelVerdict(ctx context.Context, w engine.Workshop, model *threads.Model) (bool, error) {
	if model.Goal != nil {
		if found, err := w.Reach(ctx, model.Net, model.Goal, 0); err != nil || found.Run != nil {
			return true, err
		}
	}
	if model.Loops == nil {
		return false, nil
	}
	found, err := lasso.Find(ctx, w, *model.Loops)
	return found.Lasso != nil, err
}

// convertedVerdict says whether the target of the written system is reachable.
func convertedVerdict(ctx context.Context, w engine.Workshop, p *program.Program, k int, property program.Property) (bool, error) {
	system, err := threads.ToVASSB(ctx, memory.NewMeter(0), p, k, property)
	if err != nil {
		return false, err
	}
	var text strings.Builder
	if err := vassb.Write(&text, system); err != nil {
		return false, err
	}
	if system, err = vassb.Read(&source.File{Name: "converted.vassb", Text: text.String()}); err != nil {
		return false, err
	}
	found, err := balloons.Decide(ctx, w, system, vassb.Reachability)
	return found.Run != nil, err
}

// agree compares each treatment of stacks, and the converted system, with a verdict. It returns how many settled.
func agree(t failer, p *program.Program, k int, property program.Property, want string, limit pace.Work) (settled int) {
	compare := func(name string, exact bool, decide func(context.Context, engine.Workshop) (bool, error)) {
		var violates bool
		err := within(t.Context(), limit, func(ctx context.Context, w engine.Workshop) (err error) {
			violates, err = decide(ctx, w)
			return err
		})
		if errors.Is(err, pace.ErrSpent) {
			return
		}
		if settled++; err != nil || !violates && want == violated || exact && violates && want == holds {
			t.Fatalf("%s\n%v at k = %d is %q, but %s says %v, %v", p.File.Text, property, k, want, name, violates, err)
		}
	}
	for _, beyond := range []threads.Treatment{threads.Forget, threads.Count, threads.Summarise} {
		compare(fmt.Sprint("treatment ", beyond), beyond == threads.Summarise, func(ctx context.Context, w engine.Workshop) (bool, error) {
			model, err := threads.Build(ctx, memory.NewMeter(0), p, k, property, threads.Precision{Beyond: beyond})
			if err != nil {
				return false, err
			}
			return modelVerdict(ctx, w, model)
		})
	}
	compare("the converted system", true, func(ctx context.Context, w engine.Workshop) (bool, error) {
		return convertedVerdict(ctx, w, p, k, property)
	})
	return settled
}

func TestModelsOfRecursionAgree(t *testing.T) {
	settled, asked := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		p, k, property := recursive(random), random.IntN(3), program.Properties()[random.IntN(3)]
		want := verdict(t, p, k, property, 10*pace.Millisecond)
		if want == holds && threaded.Explore(p, k, 300).Violated(property) {
			t.Fatalf("%s\n%v at k = %d does not hold", p.File.Text, property, k)
		}
		settled, asked = settled+agree(t, p, k, property, want, 3*pace.Millisecond), asked+4
	})
	if t.Logf("%d of %d settled", settled, asked); settled < asked/2 {
		t.Error("that is too few")
	}
}

func TestModelsOfCasesAgree(t *testing.T) {
	for _, c := range cases {
		for i, property := range program.Properties() {
			want := map[byte]string{'h': holds, 'v': violated}[c.verdicts[i]]
			if settled := agree(t, parse(c.text), c.k, property, want, 100*pace.Millisecond); settled < 3 {
				t.Errorf("%s: %v: only %d settled", c.name, property, settled)
			}
		}
	}
}

// Only a long construction takes samples, so the other tests see none.
func TestSamplesHaveOnlyRealRuns(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, k := threaded.Random(rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), threaded.Shape{})
		precision := threads.Precision{Depth: 1, KeepDead: true, Sample: rapid.IntRange(1, 31).Draw(t, "sample")}
		known := threaded.Explore(p, k, 300)
		for _, property := range program.Properties() {
			err := within(t.Context(), 100*pace.Millisecond, func(ctx context.Context, w engine.Workshop) error {
				run, err := programs.Sample(ctx, w, p, k, property, precision)
				if run != nil && known.Holds(property) {
					return errors.New("it is violated")
				}
				return err
			})
			if err != nil && !errors.Is(err, pace.ErrSpent) {
				t.Fatalf("%s\n%v at k = %d: %v", p.File.Text, property, k, err)
			}
		}
	})
}
