package load_test

import (
	"fmt"
	"testing"

	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/internal/corpus"
)

func TestCorpusPEP(t *testing.T) {
	for _, row := range corpus.Table(t, "pep/expected.tsv") {
		model, err := load.File(corpus.Path(t, "pep/"+row["file"]), "")
		if err != nil {
			t.Error(err)
			continue
		}
		reads := 0
		for _, transition := range model.Net.Transitions {
			reads += len(transition.Read)
		}
		got := fmt.Sprintf("%d %d %d", len(model.Net.Places), len(model.Net.Transitions), reads)
		if want := row["places"] + " " + row["transitions"] + " " + row["read_arcs"]; got != want || len(model.Warnings) > 0 {
			t.Errorf("%s: places, transitions and read arcs are %s, want %s; warnings: %v", row["file"], got, want, model.Warnings)
		}
	}
}
