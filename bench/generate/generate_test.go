package generate_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/bench/generate"
	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// written returns the model of size n as a user gets it, from its file.
func written(t *testing.T, f generate.Family, n int) *load.Model {
	t.Helper()
	var file bytes.Buffer
	if err := f.Write(&file, n); err != nil {
		t.Fatal(err)
	}
	m, err := load.Read(&file, f.FileName(n), "")
	if err != nil {
		t.Fatal(err)
	} else if len(m.Warnings) > 0 {
		t.Error(m.Warnings)
	}
	return m
}

func decide(t *testing.T, m *load.Model, k int, property string) (result check.Result) {
	t.Helper()
	keep, options := func(r check.Result) { result = r }, check.Options{Threads: 1}
	var err error
	switch {
	case m.Program != nil:
		err = check.RunProgram(t.Context(), m.Program, k, []program.Property{source.Must(program.PropertyNamed(property))}, options, keep)
	case m.Balloons != nil:
		err = check.RunVASSB(t.Context(), m.Balloons, []vassb.Property{source.Must(vassb.PropertyNamed(property))}, options, keep)
	case property == generate.Target:
		err = check.Run(t.Context(), m.Net, []check.Property{check.Formula(property, m.Target)}, options, keep)
	default:
		err = check.Run(t.Context(), m.Net, source.Must(check.Named(property)), options, keep)
	}
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestCheckAgrees(t *testing.T) {
	for _, f := range generate.Families() {
		t.Run(f.Name, func(t *testing.T) {
			n := 8
			if f.Extension == ".prog" {
				n = 4
			}
			m := written(t, f, n)
			for _, known := range f.Known {
				if r := decide(t, m, f.K, known.Property); r.Verdict.String() != known.Verdict() {
					t.Errorf("%s is %v: %s", known.Property, r.Verdict, r.Reason)
				}
			}
		})
	}
}

func TestSizesOutOfRangeAreRefused(t *testing.T) {
	for _, f := range generate.Families() {
		for _, n := range []int{-1, f.Least - 1, f.Greatest + 1} {
			var file bytes.Buffer
			if _, err := f.Build(n); err == nil || f.Write(&file, n) == nil || file.Len() > 0 {
				t.Errorf("%s has size %d", f.Name, n)
			}
		}
	}
}

func TestFind(t *testing.T) {
	for _, f := range generate.Families() {
		if found, err := generate.Find(f.Name); err != nil || found.Summary != f.Summary {
			t.Errorf("%s: found %q, %v", f.Name, found.Summary, err)
		}
	}
	if _, err := generate.Find("filosophers"); err == nil || !strings.Contains(err.Error(), `did you mean "philosophers"`) {
		t.Error(err)
	}
}
