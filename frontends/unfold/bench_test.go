package unfold_test

import (
	"bytes"
	"fmt"
	"io"
	"testing"

	"github.com/reachsat/reachsat/bench/generate"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/internal/corpus"
)

func benchmarkBuild(b *testing.B, net *petri.Net) {
	for _, threads := range []int{1, 2} {
		b.Run(fmt.Sprint("threads=", threads), func(b *testing.B) {
			events := 0
			for b.Loop() {
				events += build(b, net, threads).Events()
			}
			b.ReportMetric(float64(events)/b.Elapsed().Seconds(), "events/s")
		})
	}
}

func BenchmarkBuild(b *testing.B) {
	for _, net := range []*petri.Net{generate.SharedFlags(13), generate.Buffer(100), generate.Philosophers(1000), generate.MullerPipeline(60)} {
		b.Run(net.Name, func(b *testing.B) { benchmarkBuild(b, net) })
	}
}

func BenchmarkBuildCorpus(b *testing.B) {
	for _, name := range []string{"plain/furnace_4", "plain/ftp_1.sync", "plain/key_4", "plain/byzagr4_1b", "random/ca6i08", "replicated/elevator_4"} {
		b.Run(name, func(b *testing.B) { benchmarkBuild(b, corpus.Net(b, "pep/"+name+".ll_net")) })
	}
}

func BenchmarkMCI(b *testing.B) {
	net := generate.SharedFlags(13)
	p := build(b, net, 0)
	data := mci(b, p)
	b.Run("write", func(b *testing.B) {
		b.SetBytes(int64(len(data)))
		for b.Loop() {
			if err := p.WriteMCI(io.Discard); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("validate", func(b *testing.B) {
		b.SetBytes(int64(len(data)))
		for b.Loop() {
			if _, err := unfold.ReadMCI(b.Context(), bytes.NewReader(data), net); err != nil {
				b.Fatal(err)
			}
		}
	})
}
