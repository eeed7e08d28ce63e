package render_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/internal/oracle/threaded"
	"github.com/reachsat/reachsat/internal/render"
)

func TestTheJSONOfAProgramReplaysAsTheSameRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, k := threaded.Random(oracle.Random(t), threaded.Shape{})
		model, findings := &load.Model{Program: p}, threaded.Explore(p, k, 200)
		shown := func(c program.Claim) check.Result {
			run, err := program.Replay(t.Context(), p, c.K, c.Property, c.Schedule)
			if err != nil {
				t.Fatalf("%s\n%v: %v", p.File.Text, c.Property, err)
			}
			return check.Result{
				Property: check.Property{Name: c.Property.String()}, Verdict: check.Violated, K: &c.K, Witnesses: []check.Witness{{Program: run}},
			}
		}
		for _, property := range program.Properties() {
			if !findings.Violated(property) {
				continue
			}
			first := shown(program.Claim{Property: property, K: k, Schedule: *findings.Witnesses[property]})
			var stored strings.Builder
			if err := render.ResultJSON(&stored, "model", model, first, false, nil); err != nil {
				t.Fatal(err)
			}
			again := shown(source.Must(program.ReadClaims(&source.File{Text: stored.String()}))[0])
			if got, want := render.Details(model, again), render.Details(model, first); got != want {
				t.Fatalf("got\n%s\nwant\n%s", got, want)
			}
		}
	})
}
