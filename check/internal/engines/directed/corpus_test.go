package directed_test

import (
	"testing"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/internal/corpus"
	"github.com/reachsat/reachsat/internal/pace"
)

func TestFindsDeepMarkingsOfTheCorpus(t *testing.T) {
	for _, name := range []string{
		"random_walk/Boop_simple_vf_satabs.2_multi_100_0.spec.xz",
		"random_walk/Function_Pointer3_vs_satabs.3_multi_100_0.spec.xz",
		"random_walk/dekker_vs_satabs.2_multi_100_0.spec.xz",
		"random_walk/x0_PENDING_q6_multi_100_0.spec.xz",
		"random_walk/mesh3x2_multi_100_0.spec",
	} {
		t.Run(name, func(t *testing.T) {
			model, err := load.File(corpus.Path(t, "spec/"+name), "")
			if err != nil {
				t.Fatal(err)
			}
			target, err := model.Target.Predicate(model.Net)
			if err != nil {
				t.Fatal(err)
			}
			mustFind(t, model.Net, engine.Query{Predicate: target, Witnesses: 1}, pace.Second)
		})
	}
}
