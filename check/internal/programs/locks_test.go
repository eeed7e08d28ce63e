package programs_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/internal/oracle/threaded"
	"github.com/reachsat/reachsat/internal/pace"
)

// disciplined draws a program whose threads mostly keep to a variable of their own, and touch the common ones under
// a lock. So many of its steps commute, and a few only seem to.
func disciplined(random *rand.Rand) *program.Program {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	text := "shared bool lock := 0 shared bool x := 0 shared bool y := 0 shared bool a := 0 shared bool b := 0 shared bool c := 0\n" +
		"init: spawn(pa), spawn(pb)" + pick("", ", spawn(pc)", ", spawn(pa)") + ";\n"
	for _, own := range []string{"a", "b", "c"} {
		statements := func(most int, variables ...string) string {
			var list []string
			for range random.IntN(most + 1) {
				v, test := pick(variables...), pick("", "!")+pick(variables...)
				list = append(list, pick(v+" := 1", v+" := 1", v+" := "+test, v+" := 1; "+v+" := 0", v+" := *", "await("+test+")",
					"assert(!"+v+")", "if ("+test+") { return }", "while ("+test+") { "+pick("", v+" := *", v+" := !"+v)+" }"))
			}
			return strings.Join(append(list, ""), "; ")
		}
		text += fmt.Sprintf("p%s() { %s atomic { await(!lock); lock := 1 } %s %s %s %s }\n", own,
			statements(1, own, own, "x"), statements(3, own, "x", "y"), pick("lock := 0;", "lock := 0;", "lock := 0;", ""),
			statements(2, own, own, own, "y"), pick("", "", "spawn(p"+own+")", "if ("+pick("x", "!x", "y", own)+") { spawn(p"+own+") }"))
	}
	return parse(pick("", wide) + text)
}

func TestStepsThatCommute(t *testing.T) {
	counts := map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		p, k := disciplined(random), 1+random.IntN(2)
		known := threaded.Explore(p, k, 1000)
		for _, property := range program.Properties() {
			got := verdict(t, p, k, property, 100*pace.Millisecond)
			if got == holds && known.Violated(property) || got == violated && known.Holds(property) {
				t.Fatalf("%s\n%v at k = %d: %s", p.File.Text, property, k, got)
			}
			counts[got]++
		}
	})
	if t.Log(counts); counts[unknown] > counts[holds]/10 {
		t.Error("too many stay open")
	}
}
