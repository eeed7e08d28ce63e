package threaded_test

import (
	"math/rand/v2"
	"os"
	"strconv"
	"testing"

	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/corpus"
	"github.com/reachsat/reachsat/internal/oracle/threaded"
)

func TestCorpus(t *testing.T) {
	for _, row := range corpus.Table(t, "programs/expected.tsv") {
		text := source.Must(os.ReadFile(corpus.Path(t, "programs/"+row["file"])))
		p := source.Must(program.Parse(&source.File{Name: row["file"], Text: string(text)}))
		for _, property := range program.Properties() {
			if property.String() != row["property"] {
				continue
			}
			findings := threaded.Explore(p, source.Must(strconv.Atoi(row["k"])), 2000)
			if findings.Violated(property) != (row["verdict"] == "violated") {
				t.Errorf("%v: found a violation: %v", row, findings.Violated(property))
			}
		}
	}
}

func TestEachVerdictIsCommon(t *testing.T) {
	const programs = 500
	var holds, violated [3]int
	for seed := range uint64(programs) {
		p, k := threaded.Random(rand.New(rand.NewPCG(seed, 0)), threaded.Shape{})
		findings := threaded.Explore(p, k, 1000)
		for _, property := range program.Properties() {
			if findings.Holds(property) {
				holds[property]++
			} else if findings.Violated(property) {
				violated[property]++
				if _, err := program.Replay(t.Context(), p, k, property, *findings.Witnesses[property]); err != nil {
					t.Fatalf("%s\n%v at k = %d: %v", p.File.Text, property, k, err)
				}
			}
		}
	}
	t.Log(holds, violated)
	for _, property := range program.Properties() {
		if min(holds[property], violated[property]) < programs/5 {
			t.Errorf("of %d programs, %v holds in %d and is violated in %d", programs, property, holds[property], violated[property])
		}
	}
}
