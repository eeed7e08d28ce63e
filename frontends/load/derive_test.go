package load_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/formula"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/oracle"
)

func condition(random *rand.Rand, depth int) string {
	if depth > 0 && random.IntN(4) > 0 {
		forms := []string{"(%s && %s)", "(%s || %s)", "!(%s && %s)"}
		return fmt.Sprintf(forms[random.IntN(len(forms))], condition(random, depth-1), condition(random, depth-1))
	}
	sums, relations := []string{"a", "b", "a - b", "2*a + b"}, []string{"=", "!=", "<", ">="}
	return fmt.Sprint(sums[random.IntN(len(sums))], " ", relations[random.IntN(len(relations))], " ", random.IntN(4))
}

// reaches searches a net with few markings. It reports whether the target is reachable, and whether that is sure.
func reaches(net *petri.Net, target *formula.Formula) (reachable, sure bool) {
	const limit = 1000
	p, seen := source.Must(target.Predicate(net)), map[string]bool{}
	for open := []petri.Marking{net.InitialMarking()}; len(open) > 0 && len(seen) < limit; open = open[1:] {
		if p.HoldsIn(open[0]) {
			return true, true
		}
		for t := range net.Transitions {
			if next, ok := successor(net, open[0], t); ok && !seen[fmt.Sprint(next)] {
				seen[fmt.Sprint(next)], open = true, append(open, next)
			}
		}
	}
	return false, len(seen) < limit
}

func successor(net *petri.Net, m petri.Marking, t int) (petri.Marking, bool) {
	next := append(petri.Marking{}, m...)
	for _, a := range net.Transitions[t].Pre {
		if next[a.Place] -= a.Weight; next[a.Place] < 0 {
			return nil, false
		}
	}
	for _, a := range net.Transitions[t].Post {
		next[a.Place] += a.Weight
	}
	return next, true
}

func TestTheTargetOfBalloonsSurvivesConversion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := oracle.Random(t)
		start, change := []int64{random.Int64N(3), random.Int64N(3)}, random.Int64N(3)
		text := fmt.Sprintf("counters a, b\ninit q (a=%d, b=%d)\nt: q -> q add (a=-1, b=%d)\ntarget q where %s\n", start[0], start[1], change, condition(random, 2))
		model, want := source.Must(load.Read(strings.NewReader(text), "in.vassb", "")), false
		for n := range start[0] + 1 {
			want = want || model.Balloons.Targets[0].Where.Holds([]int64{start[0] - n, start[1] + n*change})
		}
		for _, format := range []string{"spec", "pnml"} {
			conversion := source.Must(model.Convert(t.Context(), "out", format))
			var out strings.Builder
			if err := conversion.Write(&out); err != nil {
				t.Fatal(err)
			}
			again := source.Must(load.Read(strings.NewReader(out.String()), "out", format))
			if target, written := conversion.Target(); !written {
				again.Target = source.Must(formula.Read(&source.File{Text: target.Text()}))[0]
			}
			if got, sure := reaches(again.Net, again.Target); sure && got != want {
				t.Fatalf("%s\nreachable: %v, but not so in\n%s", text, want, &out)
			}
		}
	})
}
