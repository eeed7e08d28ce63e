package generate_test

import (
	"testing"

	"github.com/reachsat/reachsat/bench/generate"
	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/petri"
)

func TestKnownVerdicts(t *testing.T) {
	for n := 2; n < 7; n++ {
		for net, want := range map[*petri.Net]check.Verdict{
			generate.Philosophers(n): check.Violated, generate.Buffer(n): check.Holds,
			generate.SharedFlags(n): check.Holds, generate.MullerPipeline(n): check.Holds,
			generate.MullerCircuit(n): check.Holds, generate.ArbiterTree(n): check.Holds,
		} {
			names := check.DefaultNames(net)
			if net.STG {
				names = append(names, "csc", "usc")
			}
			properties, err := check.Named(names...)
			if err != nil {
				t.Fatal(err)
			}
			results, err := check.All(t.Context(), net, properties, check.Options{})
			if err != nil {
				t.Fatal(err)
			}
			for _, r := range results {
				if r.Verdict != want {
					t.Errorf("%s: %s is %v", net.Name, r.Property.Name, r.Verdict)
				}
			}
		}
	}
}
