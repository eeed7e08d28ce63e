package check_test

import (
	"context"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/corpus"
)

// BenchmarkWorkload goes from file to verdict on a third of the corpus. It is for profiling.
func BenchmarkWorkload(b *testing.B) {
	third := func(pattern string) (names []string) {
		for i, path := range source.Must(filepath.Glob(corpus.Path(b, pattern))) {
			if i%3 == 0 {
				names = append(names, path)
			}
		}
		return names
	}
	decide := func(m *load.Model, engine string, properties ...check.Property) {
		ctx, stop := context.WithTimeout(b.Context(), 300*time.Millisecond)
		defer stop()
		if _, err := check.Model(ctx, m, properties, check.Options{Engine: engine, NoReduce: engine != "auto", Threads: 1}); err != nil {
			b.Fatal(err)
		}
	}
	var contest []map[string]string
	for _, path := range third("mcc/*.tar.xz") {
		contest = append(contest, corpus.Archive(b, "mcc/"+filepath.Base(path)))
	}
	for b.Loop() {
		for _, files := range contest {
			for _, name := range []string{"ReachabilityCardinality.xml", "ReachabilityFireability.xml"} {
				decide(source.Must(load.Read(strings.NewReader(files["model.pnml"]), "model.pnml", "")), "auto", readFormulas(b, files[name])...)
			}
		}
		for _, pattern := range []string{"spec/*/*.spec*", "stg/balsa-phd/*.g", "programs/*.prog"} {
			for _, path := range third(pattern) {
				decide(source.Must(load.File(path, "")), "auto")
			}
		}
		for _, path := range third("pep/[pr]*/*.ll_net") {
			decide(source.Must(load.File(path, "")), "prefix")
		}
	}
}
