package check_test

import (
	"io"
	"testing"

	"github.com/reachsat/reachsat/bench/generate"
	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/internal/corpus"
)

func benchmarkCheck(b *testing.B, net *petri.Net, options check.Options, names ...string) {
	for b.Loop() {
		properties, err := check.Named(names...)
		if err != nil {
			b.Fatal(err)
		}
		if results, err := check.All(b.Context(), net, properties, options); err != nil || results[0].Verdict == check.Unknown {
			b.Fatal(results, err)
		}
	}
}

func unfolded(b *testing.B, net *petri.Net) check.Options {
	p, err := unfold.Build(b.Context(), net, unfold.Options{})
	if err != nil {
		b.Fatal(err)
	}
	return check.Options{Prefix: p}
}

func BenchmarkSmallSTG(b *testing.B) {
	model, err := load.File("../examples/vme.g", "")
	if err != nil {
		b.Fatal(err)
	}
	benchmarkCheck(b, model.Net, check.Options{}, check.DefaultNames(model.Net)...)
}

// BenchmarkEncode goes from a finished prefix to DIMACS text.
func BenchmarkEncode(b *testing.B) {
	net := generate.SharedFlags(15)
	options, deadlock := unfolded(b, net), named(b, "deadlock-freeness")
	for b.Loop() {
		if _, err := check.Export(b.Context(), io.Discard, "cnf", net, check.Origin{}, deadlock, options); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkSolve goes from a finished prefix to a verdict.
func BenchmarkSolve(b *testing.B) {
	b.Run("deadlock", func(b *testing.B) {
		net := generate.SharedFlags(13)
		benchmarkCheck(b, net, unfolded(b, net), "deadlock-freeness")
	})
	b.Run("csc", func(b *testing.B) {
		net := generate.MullerPipeline(16)
		benchmarkCheck(b, net, unfolded(b, net), "csc")
	})
	b.Run("shortest", func(b *testing.B) {
		net := generate.Philosophers(100)
		options := unfolded(b, net)
		options.Shortest = true
		benchmarkCheck(b, net, options, "deadlock-freeness")
	})
	for _, name := range []string{"plain/dijkstra05", "plain/furnace_4", "plain/key_4"} {
		b.Run(name, func(b *testing.B) {
			net := corpus.Net(b, "pep/"+name+".ll_net")
			benchmarkCheck(b, net, unfolded(b, net), "deadlock-freeness")
		})
	}
}

func BenchmarkExplicit(b *testing.B) {
	benchmarkCheck(b, generate.Buffer(18), check.Options{Engine: "explicit"}, "deadlock-freeness")
}
