// Package render spells results, models, statistics and progress for people, as JSON and as the contest's lines.
// It touches only the writers that it is given.
package render

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
)

// Label is the part of a result's text before the verdict.
func Label(r check.Result) string { return oneLine(r.Property.Name) + ": " }

// Details is the part after it. It holds no timing, so that equal runs print the same.
func Details(model *load.Model, r check.Result) string {
	var out strings.Builder
	if qualifier := Qualifier(r); qualifier != "" {
		fmt.Fprintf(&out, " (%s)", qualifier)
	}
	if out.WriteString("\n"); r.Verdict == check.Unknown {
		return out.String()
	}
	writeRemarks(&out, "  ", Remarks(r))
	for i, witness := range r.Witnesses {
		indent := "  "
		if len(r.Witnesses) > 1 {
			fmt.Fprintf(&out, "  witness %d of %d\n", i+1, len(r.Witnesses))
			indent = "    "
		}
		for _, why := range witness.Why {
			field(&out, indent, "why", oneLine(why))
		}
		writeWitness(&out, indent, model, witness, "state")
		if witness.Environment != nil {
			fmt.Fprintf(&out, "%senvironment\n", indent)
			writeRuns(&out, indent+"  ", r.Property.Environment(), []*trace.Run{witness.Environment}, "")
		}
	}
	if r.Reason != "" {
		fmt.Fprintf(&out, "  there may be more witnesses: %s\n", oneLine(r.Reason))
	}
	return out.String()
}

// Runs spells traces with the states in which they end.
func Runs(net *petri.Net, runs []*trace.Run) string {
	return Replayed(&load.Model{Net: net}, []check.Witness{{Runs: runs}})
}

// Replayed is like [Runs] for any model. A witness's Why is its heading.
func Replayed(model *load.Model, replayed []check.Witness) string {
	var out strings.Builder
	for _, witness := range replayed {
		indent := ""
		for _, why := range witness.Why {
			out.WriteString(why + "\n")
			indent = "  "
		}
		writeWitness(&out, indent, model, witness, "run")
	}
	return out.String()
}

func writeWitness(out *strings.Builder, indent string, model *load.Model, witness check.Witness, heading string) {
	switch {
	case witness.Program != nil:
		writeProgramRun(out, indent, witness.Program)
	case witness.Balloons != nil:
		writeBalloonRun(out, indent, model.Balloons, witness.Balloons)
	default:
		writeRuns(out, indent, model.Net, witness.Runs, heading)
	}
}

func writeRuns(out *strings.Builder, indent string, net *petri.Net, runs []*trace.Run, heading string) {
	for i, run := range runs {
		indent := indent
		if len(runs) > 1 {
			fmt.Fprintf(out, "%s%s %d\n", indent, heading, i+1)
			indent += "  "
		}
		var signals []string
		for s, level := range run.Code {
			if net.Signals[s].Kind != petri.Dummy {
				signals = append(signals, net.Signals[s].Name+"="+[...]string{petri.Unknown: "?", petri.Low: "0", petri.High: "1"}[level])
			}
		}
		if run.Start != nil {
			field(out, indent, "initial", markingText(net, run.Start))
		}
		field(out, indent, "trace", run.Steps.Text(net))
		field(out, indent, "marking", markingText(net, run.Marking))
		if len(signals) > 0 {
			field(out, indent, "signals", strings.Join(signals, " "))
		}
	}
}

func field(out *strings.Builder, indent, label, value string) {
	fmt.Fprintf(out, "%s%-8s %s\n", indent, label+":", value)
}

func markingText(net *petri.Net, m petri.Marking) string {
	var marked []string
	for p, tokens := range m {
		if name := net.Places[p].Name; tokens == 1 {
			marked = append(marked, quoteIfOdd(name))
		} else if tokens > 1 {
			marked = append(marked, fmt.Sprintf("%s=%d", quoteIfOdd(name), tokens))
		}
	}
	if len(marked) == 0 {
		return "(empty)"
	}
	return strings.Join(marked, " ")
}

func quoteIfOdd(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return r == ' ' || r == '=' || r == '"' || !strconv.IsPrint(r) }) {
		return strconv.Quote(name)
	}
	return name
}

// oneLine keeps line breaks and terminal controls in a name from posing as output.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !strconv.IsPrint(r) }), " ")
}
