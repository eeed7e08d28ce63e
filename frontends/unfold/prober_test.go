package unfold

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/oracle"
)

// wanted reports whether the extensions of e could use a place.
func wanted(p *Prefix, r *rules, e petri.Event, place petri.Place) bool {
	takes := func(t petri.Transition) bool { return petri.SortedWeight(p.net.Transitions[t].Pre, place) > 0 }
	return slices.ContainsFunc(slices.Collect(p.Postset(e)), func(c petri.Condition) bool {
		return p.Place(c) == place || slices.ContainsFunc(r.consumers[p.Place(c)], takes)
	})
}

func TestProbesAgreeWithScans(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net := oracle.Net(t, oracle.Shape{STG: rapid.Bool().Draw(t, "stg")})
		p, err := Build(t.Context(), net, Options{Threads: 1})
		if err != nil {
			t.Skip(err)
		}
		r, _ := newRules(net)
		scanning := &scanner{core: &p.core, meter: memory.NewMeter(0)}
		probing := prober{scanner: &scanner{core: &p.core, meter: memory.NewMeter(0)}, rules: r}
		err = p.sweep(t.Context(), func(e petri.Event, parentCut []petri.Condition) ([]petri.Condition, error) {
			scanning.enter(e, parentCut)
			scanning.scan(e)
			want := scanning.co
			probing.enter(e, parentCut)
			if probing.probe(e, rapid.SampledFrom([]int{math.MaxInt32, math.MaxInt32, 3, 12}).Draw(t, "steps")) {
				want = slices.DeleteFunc(slices.Clone(want), func(c petri.Condition) bool { return !wanted(p, r, e, p.Place(c)) })
			} else {
				probing.scan(e)
			}
			if got := slices.Sorted(slices.Values(probing.co)); !slices.Equal(got, want) {
				t.Fatalf("event %d is concurrent with %v, want %v", e, got, want)
			}
			return scanning.cut, nil
		})
		if err != nil {
			t.Fatal(err)
		}
	})
}
