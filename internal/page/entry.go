package page

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/internal/film"
	"github.com/reachsat/reachsat/internal/render"
)

// entry is the words about a result.
type entry struct {
	Name, Short, Verdict, Class, Qualifier, Method string

	Remarks   []render.Remark
	Witnesses [][]render.Remark
}

func (report *Report) entry(r check.Result, scenes []film.Scene) entry {
	e := entry{Name: r.Property.Name, Verdict: r.Verdict.String(), Class: r.Verdict.String(), Qualifier: render.Qualifier(r), Remarks: render.Remarks(r)}
	if report.Replay {
		e.Verdict, e.Qualifier = map[check.Verdict]string{check.Holds: "replayed", check.Violated: "failed"}[r.Verdict], r.Reason
	} else if r.Verdict != check.Unknown && r.Reason != "" {
		e.Remarks = append(e.Remarks, render.Remark{Label: "note", Text: "there may be more witnesses: " + r.Reason})
	}
	if r.Engine != "" {
		e.Method = fmt.Sprintf("%s · %.3f s", strings.TrimSuffix(r.Engine+" · "+r.Solver, " · "), r.Elapsed.Seconds())
	}
	if len(scenes) < len(r.Witnesses) {
		e.Remarks = append(e.Remarks, render.Remark{Label: "note", Text: fmt.Sprintf("this page has the first %d of %d witnesses", len(scenes), len(r.Witnesses))})
	}
	for i, scene := range scenes {
		remarks := render.WitnessRemarks(report.Model, r.Witnesses[i])
		if more := len(remarks) - maxRemarks; more > 0 {
			remarks = append(remarks[:maxRemarks], render.Remark{Label: "…", Text: fmt.Sprintf("and %d more lines", more)})
		}
		if scene.Err != nil {
			remarks = append(remarks, render.Remark{Label: "note", Text: fmt.Sprintf("the trace is not on this page: %v", scene.Err)})
		}
		e.Witnesses = append(e.Witnesses, remarks)
	}
	return e
}

func summary(m *load.Model) string {
	count := func(n int, noun string) string { return english.Plural(n, noun, "") }
	switch {
	case m.Program != nil:
		return "program · " + count(len(m.Program.Procedures), "procedure")
	case m.Balloons != nil:
		return "VASS with balloons · " + count(len(m.Balloons.States), "state")
	case m.Net == nil:
		return ""
	}
	kind := "net"
	if m.Net.STG {
		kind = "STG"
	}
	return kind + " · " + count(len(m.Net.Places), "place") + " · " + count(len(m.Net.Transitions), "transition")
}

// familyName returns the long start that all names share, as those of the contest's formulas do, up to a hyphen.
func familyName(results []check.Result) string {
	const long = 20
	if len(results) < 2 {
		return ""
	}
	family := results[0].Property.Name
	for _, r := range results {
		for !strings.HasPrefix(r.Property.Name, family) {
			family = family[:len(family)-1]
		}
	}
	if end := strings.LastIndexByte(family, '-'); end >= long {
		return family[:end]
	}
	return ""
}
