package mpsat

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/reachsat/reachsat/frontends/trace"
)

// answer is the solutions file. The verdict is whether it has a solution.
type answer struct {
	XMLName    xml.Name      `xml:"result"`
	Successful bool          `xml:"execution_successful,attr"`
	Message    string        `xml:"message,attr"`
	Solutions  []xmlSolution `xml:"solution"`
}

type xmlSolution struct {
	Cost    int        `xml:"cost,attr"`
	Signal  string     `xml:"signal,attr,omitempty"`
	Message string     `xml:"message,attr,omitempty"`
	Traces  []xmlTrace `xml:"trace"`
}

type xmlTrace struct {
	Steps         []xmlStep  `xml:"step"`
	Continuations []xmlTrace `xml:"continuation"`
}

type xmlStep struct {
	Transition string `xml:"transition,attr"`
}

func (c *call) answer(solutions []solution) *answer {
	a := &answer{Successful: true, Message: c.mode.notFound}
	for _, s := range solutions {
		element := xmlSolution{Cost: s.cost(), Signal: s.signal, Message: s.message}
		for _, p := range s.paths {
			t := c.xmlTrace(p.steps)
			for _, way := range p.continuations {
				t.Continuations = append(t.Continuations, c.xmlTrace(way))
			}
			element.Traces = append(element.Traces, t)
		}
		a.Message, a.Solutions = c.mode.found, append(a.Solutions, element)
	}
	return a
}

func (c *call) xmlTrace(steps trace.Trace) (t xmlTrace) {
	for _, name := range steps.Names(c.net) {
		t.Steps = append(t.Steps, xmlStep{name})
	}
	return t
}

func (t xmlTrace) names() []string {
	names := make([]string, len(t.Steps))
	for i, step := range t.Steps {
		names[i] = step.Transition
	}
	return names
}

func (a *answer) writeXML(w io.Writer) error {
	text, err := xml.MarshalIndent(a, "", "\t")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}

func (a *answer) writeText(w io.Writer) error {
	out := bufio.NewWriter(w)
	for i, s := range a.Solutions {
		fmt.Fprintf(out, "SOLUTION %d:\n", i)
		for _, t := range s.Traces {
			fmt.Fprintln(out, strings.Join(t.names(), ", "))
		}
		if fmt.Fprintln(out, "cost:", s.Cost); s.Message != "" {
			fmt.Fprintln(out, s.Message)
		}
	}
	fmt.Fprintln(out, a.Message)
	return out.Flush()
}
