package check_test

import (
	"fmt"
	"io"
	"reflect"
	"sync"
	"testing"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/encode/encodings"
	"github.com/reachsat/reachsat/frontends/formula"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/solvers"
)

func example(name string) *load.Model { return source.Must(load.File("../examples/"+name, "")) }

// Everything is fresh when the goroutines start, so the race detector also sees what is filled in on first use.
func TestCallsShareModelsPropertiesAndOptions(t *testing.T) {
	vme, philosophers := example("vme.g"), example("philosophers.ll_net")
	terms := predicate.NewBuilder(philosophers.Net)
	stuck := source.Must(check.Never("stuck", terms, terms.Deadlock(predicate.In(0))))
	order := source.Must(formula.Read(&source.File{Text: "EF (DEADLOCK)"}))[0]
	conformation := named(t, "conformation").Against(example("mutex-client.g").Net, "client")
	own := check.Options{
		Solvers: []string{"dpll", "gini"}, Backends: []solvers.Backend{dpll()},
		Encodings: []string{"at-most-one=halves"}, OwnEncodings: []encodings.Value{encodings.AtMostOne("halves", halves)},
	}
	for name, c := range map[string]struct {
		model      *load.Model
		properties []check.Property
		options    check.Options
		want       string
	}{
		"STG":         {vme, source.Must(check.Named("consistency", "csc", "normalcy", "output-determinacy")), check.Options{}, "[holds violated violated holds]"},
		"prefix":      {vme, source.Must(check.Named("deadlock-freeness", "usc")), check.Options{Prefix: source.Must(unfold.Build(t.Context(), vme.Net, unfold.Options{}))}, "[holds violated]"},
		"own":         {example("arbiter.g"), source.Must(check.Named("output-persistency", "safeness")), own, "[violated holds]"},
		"environment": {example("mutex.g"), []check.Property{conformation}, check.Options{}, "[holds]"},
		"net":         {philosophers, []check.Property{stuck, reachText(t, "forall t in TRANSITIONS { ~@t }")}, check.Options{Witnesses: 2}, "[violated violated]"},
		"formula":     {example("warehouse.pnml"), []check.Property{check.Formula("f", order), named(t, "safeness")}, check.Options{}, "[holds violated]"},
		"target":      {example("cache.spec"), nil, check.Options{Certify: true}, "[holds]"},
		"program":     {example("programs/livelock.prog"), nil, check.Options{K: new(1)}, "[holds violated violated]"},
		"balloons":    {example("retries.vassb"), source.Must(check.Named("target", "termination", "fair-termination")), check.Options{}, "[violated violated holds]"},
	} {
		t.Run(name, func(t *testing.T) {
			var calls sync.WaitGroup
			for range 4 {
				calls.Go(func() {
					results, err := check.Model(t.Context(), c.model, c.properties, c.options)
					var verdicts []string
					for _, r := range results {
						verdicts = append(verdicts, r.Verdict.String())
						if traces := source.Must(r.Traces()); (len(traces) > 0) != r.Reachable {
							t.Errorf("%s has the traces %v", r.Property.Name, traces)
						}
					}
					if got := fmt.Sprint(verdicts); err != nil || got != c.want {
						t.Errorf("got %s, %v; want %s", got, err, c.want)
					}
				})
			}
			if name == "own" || name == "net" {
				calls.Go(func() {
					if _, err := check.Export(t.Context(), io.Discard, "cnf", c.model.Net, check.Origin{}, c.properties[0], c.options); err != nil {
						t.Error(err)
					}
				})
			}
			calls.Wait()
		})
	}
	if !reflect.DeepEqual(vme, example("vme.g")) {
		t.Error("checking has changed the model")
	}
}
