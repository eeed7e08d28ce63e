package check_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/formula"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/oracle"
)

func readFormulas(t tester, text string) (properties []check.Property) {
	t.Helper()
	read, err := formula.Read(&source.File{Name: "test", Text: text})
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range read {
		properties = append(properties, check.Formula(text, f))
	}
	return properties
}

func boundOf(t tester, places ...string) check.Property {
	t.Helper()
	return readFormulas(t, fmt.Sprintf(`<property-set><property><id>bound of %v</id><formula><place-bound><place>%s</place></place-bound></formula></property></property-set>`,
		places, strings.Join(places, "</place><place>")))[0]
}

// expectation is a property with what brute force says of it in a complete graph.
type expectation struct {
	check.Property
	holds bool
	value petri.Tokens
}

func drawExpectations(t *rapid.T, r *rand.Rand, g *oracle.Graph) (all []expectation) {
	net := g.Net
	some := func(test func(*oracle.State) bool) bool { return slices.ContainsFunc(g.States, test) }
	live, stable := true, false
	for tr := range petri.Transition(len(net.Transitions)) {
		live = live && some(func(s *oracle.State) bool { return s.Next[tr] != nil })
	}
	for p := range net.Places {
		stable = stable || !some(func(s *oracle.State) bool { return s.Marking[p] != g.States[0].Marking[p] })
	}
	for range 1 + r.IntN(5) {
		p, q, n := r.IntN(len(net.Places)), r.IntN(len(net.Places)), petri.Tokens(r.IntN(4))
		test := func(s *oracle.State) bool { return s.Marking[p] >= s.Marking[q]+n }
		switch r.IntN(8) {
		case 0:
			all = append(all, expectation{Property: named(t, "quasi-liveness"), holds: live})
		case 1:
			all = append(all, expectation{Property: named(t, "stable-marking"), holds: stable})
		case 2:
			all = append(all, expectation{Property: named(t, "deadlock-freeness"), holds: !some(func(s *oracle.State) bool { return len(s.Next) == 0 })})
		case 3:
			all = append(all, expectation{Property: named(t, "safeness"), holds: g.Safe()})
		case 4:
			all = append(all, expectation{Property: readFormulas(t, fmt.Sprintf("EF (p%d >= p%d + %d)", p, q, n))[0], holds: some(test)})
		case 5:
			all = append(all, expectation{Property: readFormulas(t, fmt.Sprintf("AG (p%d < p%d + %d)", p, q, n))[0], holds: !some(test)})
		default:
			e, places := expectation{holds: true}, slices.Compact([]string{net.Places[p].Name, net.Places[q].Name})
			for _, s := range g.States {
				e.value = max(e.value, s.Marking[p]+petri.Tokens(len(places)-1)*s.Marking[q])
			}
			e.Property = boundOf(t, places...)
			all = append(all, e)
		}
	}
	return all
}

func TestPortfolioAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, g := oracle.Random(t), &oracle.Graph{}
		for !g.Complete {
			g = oracle.Explore(oracle.CounterNet(t, petri.Features{OpenStart: true, Inhibitors: true, Assignments: true}), 200)
		}
		expected := map[string]expectation{}
		var properties []check.Property
		for _, e := range drawExpectations(t, r, g) {
			expected[e.Name], properties = e, append(properties, e.Property)
		}
		options := check.Options{Threads: 1 + r.IntN(2), NoReduce: r.IntN(4) == 0, Certify: r.IntN(8) == 0, Shortest: r.IntN(8) == 0}
		// One engine may be unable to answer, and may not know when to stop.
		limit := time.Minute
		if engines := check.Engines(); r.IntN(3) == 0 {
			options.Engine, limit = engines[r.IntN(len(engines))].Name, 5*time.Millisecond
		} else if options.Certify || options.Shortest && g.Net.OpenStart {
			limit = 20 * time.Millisecond
		}
		ctx, cancel := context.WithTimeout(t.Context(), limit)
		defer cancel()
		results, err := check.All(ctx, g.Net, properties, options)
		if err != nil || len(results) != len(properties) {
			t.Fatalf("%+v: %d results, %v", options, len(results), err)
		}
		for _, got := range results {
			want := expected[got.Property.Name]
			if got.Verdict == check.Unknown && limit < time.Minute {
				continue
			}
			if got.Verdict == check.Unknown || (got.Verdict == check.Holds) != want.holds || got.Value != want.value {
				t.Fatalf("%s, %+v: %v %d by %s (%s), want %v %d", want.Name, options, got.Verdict, got.Value, got.Engine, got.Reason, want.holds, want.value)
			}
			if options.Certify && !got.Reachable && got.Certificate == nil {
				t.Fatalf("%s has no certificate from %s", want.Name, got.Engine)
			}
		}
	})
}

func TestOneThreadIsRepeatable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, g := oracle.Random(t), &oracle.Graph{}
		for !g.Complete {
			g = oracle.Explore(oracle.CounterNet(t, petri.Features{Inhibitors: true}), 200)
		}
		var properties []check.Property
		for _, e := range drawExpectations(t, r, g) {
			properties = append(properties, e.Property)
		}
		var runs [2][]check.Result
		for i := range runs {
			runs[i], _ = check.All(t.Context(), g.Net, properties, check.Options{Threads: 1, NoReduce: true})
			for j := range runs[i] {
				runs[i][j].Elapsed, runs[i][j].Property = 0, check.Property{Name: runs[i][j].Property.Name}
			}
		}
		if len(runs[0]) != len(properties) || !reflect.DeepEqual(runs[0], runs[1]) {
			t.Fatalf("got %+v\nand %+v", runs[0], runs[1])
		}
	})
}
