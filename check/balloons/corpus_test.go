package balloons_test

import (
	"context"
	"testing"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/check/balloons"
	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/internal/corpus"
)

func read(t *testing.T, text string) *vassb.System {
	t.Helper()
	s, err := vassb.Read(&source.File{Name: "test.vassb", Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func decide(ctx context.Context, options check.Options, s *vassb.System, p vassb.Property) (answer balloons.Answer, err error) {
	options.Threads = 1
	err = check.WithWorkshop(ctx, options, func(ctx context.Context, w engine.Workshop) (err error) {
		answer, err = balloons.Decide(ctx, w, s, p)
		return err
	})
	return answer, err
}

func TestCorpus(t *testing.T) {
	for _, row := range corpus.Table(t, "vassb/expected.tsv") {
		t.Run(row["file"], func(t *testing.T) {
			answer, err := decide(t.Context(), check.Options{}, read(t, corpus.Text(t, "vassb/"+row["file"])), vassb.Reachability)
			if err != nil || (answer.Trace != nil) != (row["verdict"] == "violated") {
				t.Fatalf("got %v, %v; want %s", answer.Trace, err, row["verdict"])
			}
			t.Log(answer.Engine, answer.Trace)
			if answer.Trace != nil && len(answer.Trace.Stem) > 20 {
				t.Errorf("the trace has %d steps", len(answer.Trace.Stem))
			}
		})
	}
}
