package page

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
)

func example(name string) *load.Model { return source.Must(load.File("../../examples/"+name, "")) }

func read(name, text string) *load.Model {
	return source.Must(load.Read(strings.NewReader(text), name, ""))
}

func checked(t *testing.T, m *load.Model, options check.Options, names ...string) Report {
	options.Threads = 1
	return Report{Path: "model", Model: m, Results: source.Must(check.Model(t.Context(), m, source.Must(check.Named(names...)), options))}
}

func replayed(t *testing.T, m *load.Model, steps trace.Steps) Report {
	run := source.Must(trace.Play(t.Context(), m.Net, nil, trace.Script{Steps: steps}))
	result := check.Result{Verdict: check.Holds, Witnesses: []check.Witness{{Runs: []*trace.Run{run}}}}
	return Report{Path: "model", Model: m, Results: []check.Result{result}, Replay: true}
}

func written(ctx context.Context, t *testing.T, report Report) []byte {
	var page bytes.Buffer
	if err := Write(ctx, &page, report); err != nil {
		t.Fatal(err)
	}
	return page.Bytes()
}

func saved(t *testing.T, report Report) string {
	file := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(file, written(t.Context(), t, report), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

// ring returns a net in which a token goes round, and its first steps.
func ring(places, steps int) (*load.Model, trace.Steps) {
	var text strings.Builder
	text.WriteString("pl p0 (1)\n")
	for i := range places {
		fmt.Fprintf(&text, "tr t%d p%[1]d -> p%d\n", i, (i+1)%places)
	}
	fired := make(trace.Steps, steps)
	for i := range fired {
		fired[i].Transition = petri.Transition(i % places)
	}
	return read("ring.net", text.String()), fired
}

func TestAMillionStepsMakeASmallPage(t *testing.T) {
	m, steps := ring(7, 1_000_000)
	page := written(t.Context(), t, replayed(t, m, steps))
	if len(page) > 400_000 || !bytes.Contains(page, []byte(`"998,000 steps"`)) || !bytes.Contains(page, []byte(`"steps":"1000000"`)) {
		t.Errorf("the page has %d bytes, or lacks the leap or the end", len(page))
	}
}

func TestAnEndedContextStillGivesTheVerdicts(t *testing.T) {
	report := checked(t, example("vme.g"), check.Options{}, "csc", "consistency")
	report.Results = append(report.Results, check.Result{Property: check.Property{Name: "open"}, Reason: "out of patience"})
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	page := string(written(ended, t, report))
	for _, want := range []string{"violated: <b>1", "holds: <b>1", "unknown: <b>1", "out of patience", "the signal values are equal", "the trace is not on this page"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestContestNamesAreShortAndInOrder(t *testing.T) {
	report := Report{Model: &load.Model{}}
	for _, number := range []string{"10", "02"} {
		report.Results = append(report.Results, check.Result{Property: check.Property{Name: "Net-PT-01-ReachabilityCardinality-" + number}})
	}
	_, rest, _ := strings.Cut(string(written(t.Context(), t, report)), ">… 02<")
	if !strings.Contains(rest, ">… 10<") {
		t.Error("the list does not have 02 and then 10")
	}
}
