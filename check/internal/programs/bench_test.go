package programs_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/programs"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/program/threads"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/memory"
)

func decide(tb testing.TB, p *program.Program, k int, property program.Property) (answer programs.Answer) {
	err := check.WithWorkshop(tb.Context(), check.Options{Threads: 1}, func(ctx context.Context, w engine.Workshop) (err error) {
		answer, err = programs.Decide(ctx, w, p, k, property)
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return answer
}

// server returns a program that starts workers of some kinds until it is stopped. Each copies a flag under a lock
// and changes another outside it, and one kind does so recursively. Every combination of the flags occurs.
func server(flags, kinds int) *program.Program {
	var b strings.Builder
	b.WriteString("shared bool lock := 0 shared bool inside := 0 shared bool stop := 0\n")
	for i := range flags {
		fmt.Fprintf(&b, "shared bool f%d := 0\n", i)
	}
	b.WriteString("init: spawn(main), spawn(stopper);\nstopper() { atomic { await(!lock); stop := 1 } }\nmain() { if (!stop) {\n")
	for i := range kinds {
		fmt.Fprintf(&b, "if * { spawn(w%d); spawn(main); return }\n", i)
	}
	b.WriteString("atomic {")
	for i := range flags {
		fmt.Fprintf(&b, " f%d := *", i)
	}
	b.WriteString("} spawn(main) } }\n")
	for i := range kinds {
		fmt.Fprintf(&b, "w%d() {\n", i)
		if i == 0 {
			b.WriteString("if * { w0() }\n")
		}
		fmt.Fprintf(&b, `atomic { await(!lock); lock := 1 } assert(!inside); inside := 1
			local bool seen := f%d; inside := 0; lock := 0; f%d := !seen }`, i%flags, (i+1)%flags)
	}
	return parse(b.String())
}

// BenchmarkGrowth varies k, the flags and the kinds of worker, one at a time.
// Assertions and fair termination hold, and so are proved, while termination is refuted.
func BenchmarkGrowth(b *testing.B) {
	for _, size := range []struct{ k, flags, kinds int }{
		{2, 2, 2},
		{0, 2, 2}, {1, 2, 2}, {4, 2, 2}, {8, 2, 2}, {16, 2, 2},
		{2, 3, 2}, {2, 4, 2}, {2, 5, 2}, {2, 6, 2},
		{2, 2, 4}, {2, 2, 8}, {2, 2, 16}, {2, 2, 32},
	} {
		p := server(size.flags, size.kinds)
		for _, property := range program.Properties() {
			b.Run(fmt.Sprintf("k=%d/flags=%d/kinds=%d/%v", size.k, size.flags, size.kinds, property), func(b *testing.B) {
				for b.Loop() {
					if answer := decide(b, p, size.k, property); (answer.Run != nil) != (property == program.Termination) {
						b.Fatal("wrong verdict")
					}
				}
				model := source.Must(threads.Build(b.Context(), memory.NewMeter(0), p, size.k, property, threads.Precision{Beyond: threads.Forget}))
				b.ReportMetric(float64(len(model.Net.Transitions)), "transitions")
			})
		}
	}
}
