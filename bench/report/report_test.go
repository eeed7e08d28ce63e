package report

import (
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reachsat/reachsat/bench/results"
	"github.com/reachsat/reachsat/frontends/source"
)

// run makes a record with a limit of 10 s. The ending is a verdict or a status.
func run[Ending results.Verdict | results.Status](model, engine string, ending Ending, seconds float64) results.Record {
	r := results.Record{Status: results.Answered, Verdict: results.Verdict(ending), Seconds: seconds, CPUSeconds: seconds / 2, PeakMemory: 1 << 20}
	if r.Verdict != results.Holds && r.Verdict != results.Violated {
		r.Status, r.Verdict = results.Status(ending), results.Unknown
	}
	r.Instance = results.Instance{Model: model, Property: "p"}
	r.Column = results.Column{Tool: results.Reachsat, Engine: engine, Solver: results.Default, Encoding: results.Default}
	r.Limits.Seconds, r.Phases.Solve = 10, seconds/2
	return r
}

func written(write func(io.Writer) error) string {
	var out strings.Builder
	return source.Must(&out, write(&out)).String()
}

type textual interface {
	WriteText(io.Writer, Style) error
}

func plain(of textual) string {
	return written(func(w io.Writer) error { return of.WriteText(w, Plain) })
}

// wantText looks for each phrase, however the text is aligned or wrapped.
func wantText(t *testing.T, of textual, phrases ...string) {
	t.Helper()
	text := plain(of)
	for _, phrase := range phrases {
		if !strings.Contains(strings.Join(strings.Fields(text), " ")+" ", phrase+" ") {
			t.Errorf("no %q in\n%s", phrase, text)
		}
	}
}

func twoColumns() []results.Record {
	return []results.Record{
		run("m1", "auto", results.Holds, 1), run("m1", "bmc", results.Holds, 0.5),
		run("m2", "auto", results.Violated, 0.8), run("m2", "bmc", results.Violated, 0.1),
		run("m3", "auto", results.Holds, 3), run("m3", "bmc", results.Timeout, 10),
		run("m4", "auto", results.Error, 0.2), run("m4", "bmc", results.GaveUp, 0.4),
	}
}

func TestScores(t *testing.T) {
	wantText(t, source.Must(New(twoColumns(), Options{})),
		"column solved holds violated unknown time-out error wrong unique PAR-2 total memory",
		"auto 3/4 2 1 0 0 1 0 1 6.20 5.00 1.0 MiB",
		"bmc 2/4 1 1 1 1 0 0 0 10.2 11.0 1.0 MiB",
		"virtual best 3/4 2 1 - - - - - 5.90 3.80 1.0 MiB",
		"bmc 2 4.00 2.00 to 8.00 0 1.00 0 1")
	wantText(t, source.Must(New(twoColumns(), Options{CPU: true})), "auto 3/4 2 1 0 0 1 0 1 5.60 2.50", "CPU seconds.")
}

func TestSpeedups(t *testing.T) {
	of := func(o Options, more ...results.Record) *Report {
		return source.Must(New(append(twoColumns(), more...), o))
	}
	bmc := []string{"bmc"}
	wantText(t, of(Options{Baseline: bmc, MinTime: 700 * time.Millisecond}), "auto 2 0.250 0.125 to 0.500 2 1.00 1 0")
	wantText(t, of(Options{Baseline: bmc, MinBaselineTime: 500 * time.Millisecond, Instances: true}),
		"auto 1 0.500", "speed-up of auto m1 p 1.00 0.500 0.500 m3 p 3.00 time-out - Times")
	wantText(t, of(Options{Baseline: []string{"auto", "bmc"}}, run("m1", "pdr", results.Holds, 0.1), run("m3", "pdr", results.Holds, 0.6)),
		"over the best of auto, bmc", "pdr 2 5.00 5.00 to 5.00")
}

func TestRepeatsAreReducedToTheirMedian(t *testing.T) {
	answers := func(times ...float64) []results.Record {
		return each(times, func(seconds float64) results.Record { return run("m", "auto", results.Holds, seconds) })
	}
	for _, c := range []struct {
		runs []results.Record
		want string
	}{
		{answers(9, 1, 2), "2.00"},
		{answers(4, 1, 9, 2), "3.00"},
		{answers(1, 1, 1, 5), "3.00"}, // copies of one record
		{append(answers(1, 2), run("m", "auto", results.Error, 0.1)), "2.00"},
		{append(answers(1), run("m", "auto", results.Timeout, 10)), "time-out"},
		{append(answers(1, 2), run("m", "auto", results.Violated, 3)), "disputed"},
	} {
		if got := source.Must(New(c.runs, Options{})).rows[0].cells[0].String(); got != c.want {
			t.Errorf("%v: got %s, want %s", c.runs, got, c.want)
		}
	}
}

func TestAWrongAnswerIsNeverSolved(t *testing.T) {
	for name, c := range map[string]struct {
		edit         func(a, b *results.Record)
		want         []outcome
		contradicted bool
	}{
		"no expectation":    {func(_, _ *results.Record) {}, []outcome{disputed, disputed}, true},
		"one record has it": {func(a, _ *results.Record) { a.Expected = results.Holds }, []outcome{holds, wrong}, true},
		"both are wrong":    {func(a, b *results.Record) { a.Expected, b.Verdict = results.Violated, results.Holds }, []outcome{wrong, wrong}, true},
		"distrusted":        {func(_, b *results.Record) { b.Distrusted = true }, []outcome{holds, wrong}, false},
		"bounds": {func(a, b *results.Record) {
			b.Verdict, a.Value, b.Value, a.ExpectedValue = results.Holds, "7", "8", "8"
		},
			[]outcome{wrong, holds}, true},
	} {
		a, b := run("m", "auto", results.Holds, 1), run("m", "bmc", results.Violated, 1)
		c.edit(&a, &b)
		r := source.Must(New([]results.Record{a, b}, Options{}))
		got := each(r.rows[0].cells, func(c cell) outcome { return c.outcome })
		if !slices.Equal(got, c.want) || r.Contradicted() != c.contradicted || !strings.HasPrefix(plain(r), "ANSWERS DISAGREE") {
			t.Errorf("%s: %v, %v\n%s", name, got, r.Contradicted(), plain(r))
		}
		if alone := source.Must(New([]results.Record{a, b}, Options{Columns: []string{"bmc"}})); alone.rows[0].cells[0].outcome != c.want[1] {
			t.Errorf("%s: leaving out a column changed the judgement", name)
		}
	}
}

func TestUnequalConditionsAreNamed(t *testing.T) {
	extra, edited := run("m5", "bmc", results.Holds, 1), twoColumns()
	extra.Limits.Seconds, edited[0].Digest, edited[1].Digest = 60, "a", "b"
	wantText(t, source.Must(New(append(edited, extra), Options{})),
		"Scores on the 4 instances that every column ran", "bmc 2/4", "bmc 3/5", "cannot be compared",
		"differ in their time limit: 10 s; 60 s.", "different files under one name.")
	disjoint := source.Must(New([]results.Record{twoColumns()[0], extra}, Options{}))
	if text := plain(disjoint); !strings.HasPrefix(text, "Scores of each column on its own") {
		t.Error(text)
	}
}

func TestBadOptions(t *testing.T) {
	for want, options := range map[string]Options{
		"no column \"x\", only:\n  auto\n  bmc": {Baseline: []string{"x"}},
		"no column \"y\"":                       {Columns: []string{"y"}},
		"no instance matches z":                 {Match: regexp.MustCompile("z")},
	} {
		if _, err := New(twoColumns(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func awkwardNames() []string {
	return []string{"=1+1", "a|b", "</script><script>alert(1)</script>", `"it's", so`, "two\nlines", "\x1b[2J", "-x", " @y", "*_a_b_*", "<!--é網"}
}

// awkward has each name as a model, a family and a column.
func awkward() (records []results.Record) {
	for _, name := range awkwardNames() {
		for size, suffix := range []string{"", "2"} {
			for _, engine := range []string{"auto", name} {
				r := run(name+suffix, engine, results.Holds, float64(size+1))
				r.Family, r.Size, r.Reason = name, size+1, name
				records = append(records, r)
			}
		}
	}
	return records
}

func TestNamesStayTextInCSV(t *testing.T) {
	rows := source.Must(csv.NewReader(strings.NewReader(written(source.Must(New(awkward(), Options{})).WriteCSV))).ReadAll())
	for i, r := range awkward() {
		want := r.Model
		if strings.ContainsAny(want[:1], "=- ") {
			want = "'" + want
		}
		if row := rows[i+1]; row[0] != want || row[slices.Index(rows[0], "solve")] != []string{"0.5", "1"}[r.Size-1] {
			t.Errorf("%q became %q", r.Model, row)
		}
	}
}

func TestNamesStayTextInTables(t *testing.T) {
	r := source.Must(New(awkward(), Options{Instances: true}))
	wantText(t, r, `two\nlines p`, `\x1b[2J p`, "a|b p")
	markdown := written(func(w io.Writer) error { return r.WriteText(w, Markdown) })
	for _, want := range []string{`| a\|b p |`, `| \</script\>`, `| \*\_a_b_\* p |`, `| two\\nlines p |`} {
		if !strings.Contains(markdown, want) {
			t.Errorf("no %s in\n%s", want, markdown)
		}
	}
}

func TestFigures(t *testing.T) {
	for x, want := range map[float64]string{0: "0", 0.00312: "0.0031", 0.5: "0.500", 9.999: "10.0", 99.96: "100", 1488.4: "1,488"} {
		if got := figure(x); got != want {
			t.Errorf("%g is %s, want %s", x, got, want)
		}
	}
}

func TestAnExpectationCountsForEveryRunOfItsInstance(t *testing.T) {
	knowing := run("m", "bmc", results.Timeout, 10)
	knowing.Expected = results.Violated
	if !source.Must(New([]results.Record{run("m", "auto", results.Holds, 1), knowing}, Options{})).Contradicted() {
		t.Error("the answer of the campaign that expected nothing passes")
	}
}

func TestCSVJudgesAsTheTablesDo(t *testing.T) {
	records := []results.Record{
		run("m1", "auto", results.Holds, 1), run("m1", "bmc", results.Violated, 1),
		run("m2", "auto", results.Holds, 1), run("m2", "bmc", results.Violated, 1),
	}
	records[3].Distrusted = true
	rows := source.Must(csv.NewReader(strings.NewReader(written(source.Must(New(records, Options{})).WriteCSV))).ReadAll())
	got := each(rows, func(row []string) string { return row[slices.Index(rows[0], "wrong")] + " " + row[len(row)-1] })
	if !slices.Equal(got, []string{"wrong outcome", "false disputed", "false disputed", "false holds", "true wrong"}) {
		t.Errorf("got %q", got)
	}
}
