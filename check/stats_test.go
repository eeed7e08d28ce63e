package check_test

import (
	"testing"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
)

func monitored(t *testing.T, example string, options check.Options) (check.Result, check.Stats) {
	t.Helper()
	model, err := load.File("../examples/"+example, "")
	if err != nil {
		t.Fatal(err)
	}
	options.Monitor = &check.Monitor{}
	results, err := check.Model(t.Context(), model, check.Defaults(model)[:1], options)
	if err != nil {
		t.Fatal(err)
	}
	return results[0], *results[0].Stats
}

func TestEveryEngineHasItsTime(t *testing.T) {
	for _, e := range check.Engines() {
		_, got := monitored(t, "philosophers.ll_net", check.Options{Engine: e.Name, NoReduce: true})
		if _, timed := got.Engines[e.Name]; !timed || len(got.Engines) != 1 || got.Net.Places != 20 || got.Reduced != nil || got.Settled != 1 {
			t.Errorf("%s: %+v", e.Name, got)
		}
	}
}

func TestStatsHaveTheSizesOfEachStage(t *testing.T) {
	for _, solvers := range [][]string{{"gini"}, {"gophersat"}, {"gini", "presburger"}} {
		_, got := monitored(t, "philosophers.ll_net", check.Options{Engine: "prefix", Solvers: solvers})
		if got.Reduced.Places >= got.Net.Places || !got.Prefix.Complete || got.Prefix.Events == 0 || got.Formula.Clauses == 0 || got.SolverCalls == 0 {
			t.Errorf("%v: %+v", solvers, got)
		}
	}
	if _, got := monitored(t, "philosophers.ll_net", check.Options{Engine: "bmc", NoReduce: true}); got.Depth == 0 {
		t.Errorf("bmc: %+v", got)
	}
	if _, got := monitored(t, "cache.spec", check.Options{Engine: "induction"}); got.Formula.Constraints == 0 {
		t.Errorf("induction: %+v", got)
	}
}

func TestDerivedModelsHaveStats(t *testing.T) {
	for _, example := range []string{"programs/lost-wakeup.prog", "batches.vassb"} {
		if result, got := monitored(t, example, check.Options{Threads: 1}); result.Verdict == check.Unknown || got.Properties != 1 || got.Settled != 1 {
			t.Errorf("%s: %v, %+v", example, result.Verdict, got)
		}
	}
}
