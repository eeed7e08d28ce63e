package check_test

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/corpus"
)

// coverability returns an instance of the spec corpus, and its verdict if that is known.
func coverability(t *testing.T, row map[string]string) (*petri.Net, check.Property, check.Verdict) {
	model, err := load.File(corpus.Path(t, "spec/"+row["file"]), "")
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]check.Verdict{"unreachable": check.Holds, "TRUE": check.Holds, "reachable": check.Violated, "FALSE": check.Violated}[row["verdict"]]
	if name, separate := strings.CutSuffix(row["file"], ".pnml"); separate {
		return model.Net, readFormulas(t, corpus.Text(t, "spec/"+name+".xml"))[0], want
	}
	return model.Net, check.Formula(row["file"], model.Target), want
}

func TestCorpusCoverability(t *testing.T) {
	for _, row := range corpus.Table(t, "spec/expected.tsv") {
		// The deeper of the random walks take seconds.
		if name := row["file"]; row["verdict"] == "unknown" || strings.HasPrefix(name, "random_walk/") && !strings.Contains(name, "_multi_25_") {
			continue
		}
		t.Run(row["file"], func(t *testing.T) {
			t.Parallel()
			net, property, want := coverability(t, row)
			expectVerdict(t, one(t, net, property, check.Options{Threads: 1}), want)
		})
	}
}

func TestCorpusCertificates(t *testing.T) {
	for _, solver := range [][]string{{"z3", "-in"}, {"cvc5", "--lang=smt2"}} {
		t.Run(solver[0], func(t *testing.T) {
			if _, err := exec.LookPath(solver[0]); err != nil {
				t.Skipf("needs %s", solver[0])
			}
			t.Parallel()
			confirmed := 0
			for _, row := range corpus.Table(t, "spec/expected.tsv") {
				if name := row["file"]; !strings.HasPrefix(name, "mist") && !strings.HasPrefix(name, "smpt") {
					continue
				}
				net, property, _ := coverability(t, row)
				if len(net.Transitions) > 30 {
					continue
				}
				r := one(t, net, property, check.Options{Threads: 1, Certify: true})
				if r.Reachable {
					continue
				}
				var script bytes.Buffer
				if r.Certificate == nil || r.Certificate(&script) != nil {
					t.Fatalf("%s is %v (%s), with no certificate", row["file"], r.Verdict, r.Reason)
				}
				command := exec.CommandContext(t.Context(), solver[0], solver[1:]...)
				command.Stdin = &script
				if output, err := command.CombinedOutput(); string(output) != "unsat\n" {
					t.Errorf("%s, by %s: %q, %v", row["file"], r.Engine, output, err)
				}
				confirmed++
			}
			if confirmed < 40 {
				t.Errorf("only %d certificates", confirmed)
			}
		})
	}
}

// contestAnswer spells a result as the contest's oracles do.
func contestAnswer(r check.Result) string {
	_, negated := r.Property.ContestName()
	switch {
	case r.Property.IsBound() && r.Value == petri.Unlimited:
		return "inf"
	case r.Property.IsBound():
		return fmt.Sprint(r.Value)
	}
	return strings.ToUpper(fmt.Sprint((r.Verdict == check.Holds) != negated))
}

// Small nets must be answered in full. Of the others, what is answered in a moment must be right.
func TestCorpusContest(t *testing.T) {
	known := map[[2]string]string{}
	for _, row := range corpus.Table(t, "mcc/expected.tsv") {
		known[[2]string{row["instance"], row["formula_id"]}] = strings.TrimPrefix(row["verdict"], "+")
	}
	for _, row := range corpus.Table(t, "mcc/SOURCES.tsv") {
		t.Run(row["instance"], func(t *testing.T) {
			t.Parallel()
			files := corpus.Archive(t, "mcc/"+row["instance"]+".tar.xz")
			model, err := load.Read(strings.NewReader(files["model.pnml"]), "model.pnml", "")
			if err != nil {
				t.Fatal(err)
			}
			transitions, _ := strconv.Atoi(row["transitions"])
			small := row["class"] == "safe" && transitions < 200
			standards, _ := check.Named("deadlock-freeness", "safeness", "quasi-liveness", "stable-marking")
			for _, properties := range [][]check.Property{
				readFormulas(t, files["ReachabilityCardinality.xml"]), readFormulas(t, files["ReachabilityFireability.xml"]),
				readFormulas(t, files["UpperBounds.xml"]), standards,
			} {
				ctx, cancel := context.WithTimeout(t.Context(), map[bool]time.Duration{true: time.Hour, false: 300 * time.Millisecond}[small])
				results, err := check.All(ctx, model.Net, properties, check.Options{Threads: 1})
				if cancel(); err != nil {
					t.Fatal(err)
				}
				for _, r := range results {
					name, _ := r.Property.ContestName()
					want := known[[2]string{row["instance"], name}]
					if r.Verdict == check.Unknown && small || r.Verdict != check.Unknown && want != "?" && contestAnswer(r) != want {
						t.Errorf("%s is %v, %s by %s (%s), want %s", name, r.Verdict, contestAnswer(r), r.Engine, r.Reason, want)
					}
				}
			}
		})
	}
}
