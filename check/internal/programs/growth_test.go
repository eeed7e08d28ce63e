package programs_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/internal/pace"
)

// repeated joins the texts of the numbers below some limit.
func repeated(limit int, separator string, text func(int) string) string {
	parts := make([]string, limit)
	for i := range parts {
		parts[i] = text(i)
	}
	return strings.Join(parts, separator)
}

// None of these has a net that could be built with so little work.
func TestManyStatesNeedNoNet(t *testing.T) {
	const n = 40
	flags := repeated(n, " ", func(i int) string { return fmt.Sprintf("shared bool f%d := 0", i) })
	ring := func(body string) string {
		return flags + " init: " + repeated(n, ", ", func(i int) string { return fmt.Sprintf("spawn(t%d)", i) }) + ";" +
			repeated(n, "\n", func(i int) string {
				return strings.NewReplacer("mine", fmt.Sprint("f", i), "next", fmt.Sprint("f", (i+1)%n), "self", fmt.Sprint("t", i)).Replace("self() {" + body + "}")
			})
	}
	for _, c := range []struct {
		text     string
		property program.Property
		want     string
	}{
		{ring("local int[0..3] i := 0; while (i < 3) { mine := !next; i := i + 1 }"), program.Termination, holds},
		{ring("while * { mine := !next }"), program.FairTermination, holds},
		{ring("while * { mine := !next }"), program.Termination, violated},
		{ring("mine := 1; if (next) { mine := 0; spawn(self); return } mine := 0"), program.FairTermination, violated},
		{ring("mine := 1; assert(!(" + repeated(n, " && ", func(i int) string { return fmt.Sprint("f", i) }) + ")); mine := 0"), program.Assertions, violated},
	} {
		if got := verdict(t, parse(c.text), 2, c.property, 300*pace.Millisecond); got != c.want {
			t.Errorf("%s\n%v: %s", c.text[strings.LastIndex(c.text, "\n"):], c.property, got)
		}
	}
}
