package check_test

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/encode/encodings"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/internal/corpus"
	"github.com/reachsat/reachsat/solvers/registry"
)

func expectVerdict(t *testing.T, r check.Result, want check.Verdict) {
	t.Helper()
	if r.Verdict != want {
		t.Fatalf("%s is %v (%s), want %v", r.Property.Name, r.Verdict, r.Reason, want)
	}
}

func TestCorpusDeadlocks(t *testing.T) {
	for _, row := range corpus.Table(t, "pep/expected.tsv") {
		want, known := map[string]check.Verdict{"yes": check.Violated, "no": check.Holds}[row["deadlock"]]
		if !known {
			continue
		}
		t.Run(row["file"], func(t *testing.T) {
			t.Parallel()
			net := corpus.Net(t, "pep/"+row["file"])
			engines := []string{"prefix"}
			if row["markings"] != "-" {
				engines = append(engines, "explicit")
			}
			for _, engine := range engines {
				options := check.Options{Engine: engine}
				expectVerdict(t, one(t, net, named(t, "deadlock-freeness"), options), want)
				if shortest, err := strconv.Atoi(row["shortest_deadlock_trace"]); err == nil {
					options.Shortest = true
					r := one(t, net, named(t, "deadlock-freeness"), options)
					if expectVerdict(t, r, want); steps(r.Witnesses[0]) != shortest {
						t.Errorf("%s: %d steps, want %d", engine, steps(r.Witnesses[0]), shortest)
					}
				}
				if dead, err := strconv.Atoi(row["dead_markings"]); err == nil && 0 < dead && dead < 30 {
					r := one(t, net, named(t, "deadlock-freeness"), check.Options{Engine: engine, Witnesses: 1000})
					if len(r.Witnesses) != dead {
						t.Errorf("%s: %d dead markings, want %d", engine, len(r.Witnesses), dead)
					}
				}
			}
		})
	}
}

func TestCorpusSTGs(t *testing.T) {
	names := map[string]string{
		"safe": "safeness", "deadlock_freeness": "deadlock-freeness", "consistency": "consistency", "csc": "csc", "usc": "usc",
		"output_persistency": "output-persistency", "input_properness": "input-properness", "output_determinacy": "output-determinacy",
		"di_interface": "di-interface", "no_local_self_triggering": "no-local-self-triggering", "mutex_protocol": "mutex-protocol",
		"normalcy": "normalcy", "conformation": "conformation",
	}
	rows := corpus.Table(t, "stg/expected.tsv")
	unreadable := map[string]bool{}
	for _, row := range rows {
		unreadable[row["file"]] = unreadable[row["file"]] || row["property"] == "parses" && row["verdict"] == "violated"
	}
	for _, row := range rows {
		title, environment, _ := strings.Cut(row["property"], " env=")
		file, name := row["file"], names[title]
		want, known := map[string]check.Verdict{"holds": check.Holds, "violated": check.Violated}[row["verdict"]]
		if !known || name == "" || unreadable[file] {
			continue
		}
		t.Run(file+"/"+name, func(t *testing.T) {
			t.Parallel()
			net, property := corpus.Net(t, "stg/"+file), named(t, name)
			if environment != "" {
				property = property.Against(corpus.Net(t, "stg/"+environment), environment)
			}
			expectVerdict(t, one(t, net, property, check.Options{Engine: "prefix"}), want)

			// Some of these nets have far too many states, but no answer may be wrong.
			ctx, cancel := context.WithTimeout(t.Context(), time.Second/2)
			defer cancel()
			results, err := check.All(ctx, net, []check.Property{property}, check.Options{Engine: "explicit"})
			if err != nil {
				t.Fatal(err)
			}
			if results[0].Verdict != check.Unknown || len(net.Places) < 50 && ctx.Err() == nil {
				expectVerdict(t, results[0], want)
			}
		})
	}
}

// The rows of kind "value" are tested with the language.
func TestCorpusQueries(t *testing.T) {
	for _, row := range corpus.Table(t, "reach-cases/cases.tsv") {
		if row["kind"] != "query" {
			continue
		}
		t.Run(row["net"]+row["mode"]+" "+row["expression"], func(t *testing.T) {
			net, parse := corpus.Net(t, "reach-cases/"+row["net"]), check.Reach
			options := check.Options{Shortest: true}
			if row["mode"] == "-Fa" {
				parse = check.Invariant
			} else if err := options.Dummies.UnmarshalText([]byte(row["mode"])); err != nil {
				t.Fatal(err)
			}
			property, err := parse("query", &source.File{Name: "query", Text: row["expression"]})
			if (err != nil) != (row["outcome"] == "static_error") {
				t.Fatalf("parsing gives %v, want %s", err, row["outcome"])
			} else if err != nil {
				return
			}
			results, err := check.All(t.Context(), net, []check.Property{property}, options)
			if _, atFault := errors.AsType[*source.Diagnostic](err); atFault && row["outcome"] == "expansion_error" {
				return
			} else if err != nil {
				t.Fatal(err)
			}
			expectVerdict(t, results[0], map[string]check.Verdict{"reachable": check.Violated, "unreachable": check.Holds}[row["outcome"]])
			if row["outcome"] == "reachable" {
				want := len(strings.FieldsFunc(row["detail"], func(r rune) bool { return strings.ContainsRune(",; ", r) }))
				if w := results[0].Witnesses[0]; steps(w) != want || len(w.Runs) != 1+strings.Count(row["detail"], ";") {
					t.Errorf("%d steps in %d traces, want those of %s", steps(w), len(w.Runs), row["detail"])
				}
			}
		})
	}
}

func TestCorpusDefaultReadingLooksThroughDummiesForSignalsOnly(t *testing.T) {
	net := corpus.Net(t, "reach-cases/dummies.g")
	for text, want := range map[string]int{`@S"x"`: 1, `@T"x+/0"`: 2, `$P"<e,x+/0>"`: 2} {
		r := one(t, net, reachText(t, text), check.Options{Shortest: true, Dummies: reach.Default})
		if expectVerdict(t, r, check.Violated); steps(r.Witnesses[0]) != want {
			t.Errorf("%s: %d steps, want %d", text, steps(r.Witnesses[0]), want)
		}
	}
}

// smallPrefixes runs a test on each net with a known verdict and a prefix of under 5,000 events.
func smallPrefixes(t *testing.T, test func(t *testing.T, row map[string]string, options check.Options)) {
	for _, row := range corpus.Table(t, "pep/expected.tsv") {
		net := corpus.Net(t, "pep/"+row["file"])
		p, err := unfold.Build(t.Context(), net, unfold.Options{Memory: 4 << 20})
		if err == nil && p.Events() < 5000 && row["deadlock"] != "unknown" {
			t.Run(row["file"], func(t *testing.T) { test(t, row, check.Options{Prefix: p}) })
		} else if events, _ := strconv.Atoi(row["mole_events"]); err != nil && 0 < events && events < 5000 {
			t.Errorf("%s: %v", row["file"], err)
		}
	}
}

func expectDeadlock(t *testing.T, row map[string]string, options check.Options) {
	t.Helper()
	r := one(t, options.Prefix.Net(), named(t, "deadlock-freeness"), options)
	expectVerdict(t, r, map[string]check.Verdict{"yes": check.Violated, "no": check.Holds}[row["deadlock"]])
	if options.Shortest && strconv.Itoa(steps(r.Witnesses[0])) != row["shortest_deadlock_trace"] {
		t.Errorf("%d steps, want %s", steps(r.Witnesses[0]), row["shortest_deadlock_trace"])
	}
}

func TestCorpusWithEverySolver(t *testing.T) {
	for _, backend := range registry.All() {
		t.Run(backend.Name, func(t *testing.T) {
			t.Parallel()
			if _, err := registry.Find(backend.Name); err != nil {
				t.Skip(err)
			}
			smallPrefixes(t, func(t *testing.T, row map[string]string, options check.Options) {
				options.Solvers = []string{backend.Name}
				expectDeadlock(t, row, options)
			})
		})
	}
}

func TestCorpusWithEveryEncoding(t *testing.T) {
	t.Parallel()
	smallPrefixes(t, func(t *testing.T, row map[string]string, options check.Options) {
		for _, key := range encodings.Table() {
			for _, value := range key.Values {
				// Only a bound on the length brings in the cardinality constraints.
				options.Encodings = []string{key.Name + "=" + value}
				options.Shortest = row["shortest_deadlock_trace"] != "-" && options.Prefix.Events() < 1500
				expectDeadlock(t, row, options)
			}
		}
	})
}

func TestCorpusStateEquationIsNeverWrong(t *testing.T) {
	t.Parallel()
	settled := 0
	for _, row := range corpus.Table(t, "pep/expected.tsv") {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second/2)
		results, err := check.All(ctx, corpus.Net(t, "pep/"+row["file"]), []check.Property{named(t, "deadlock-freeness")}, check.Options{Engine: "state-equation"})
		if cancel(); err != nil {
			t.Fatal(err)
		}
		if want := map[string]check.Verdict{"yes": check.Violated, "no": check.Holds}[row["deadlock"]]; want != check.Unknown && results[0].Verdict != check.Unknown {
			if settled++; results[0].Verdict != want {
				t.Errorf("%s: got %v", row["file"], results[0].Verdict)
			}
		}
	}
	if settled == 0 {
		t.Error("nothing was settled")
	}
}
