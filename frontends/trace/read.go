package trace

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

// Read reads the traces in a file: either one list of step names, or the results of a check in JSON.
// An error is a [*source.Diagnostic].
func Read(file *source.File, net *petri.Net) ([]Trace, error) {
	if rest, ok := strings.CutPrefix(strings.TrimSpace(file.Text), "{"); ok && strings.HasPrefix(strings.TrimSpace(rest), `"`) {
		return readJSON(file, net)
	}
	steps, err := readNames(file, net)
	return []Trace{steps}, err
}

func lookUp(file *source.File, at source.Offset, net *petri.Net, name string) (petri.Transition, error) {
	t, ok := net.TransitionNamed(name)
	if !ok {
		return 0, file.At(at, "there is no transition %q%s", source.Clip(name), source.Suggest(name, slices.Values(net.TransitionNames())))
	}
	return t, nil
}

// Quote spells a name so that [Read] takes it for one step in a list.
func Quote(name string) string {
	if name == "" || name[0] == '#' || name[0] == '{' || strings.ContainsFunc(name, func(r rune) bool {
		return r == ' ' || r == ',' || r == '"' || !strconv.IsPrint(r)
	}) {
		return strconv.Quote(name)
	}
	return name
}

// readNames reads names between blanks, commas and line breaks. A line that is one name needs no quotes.
func readNames(file *source.File, net *petri.Net) (Trace, error) {
	separates := func(b byte) bool { return b == ' ' || b == '\t' || b == ',' }
	var steps Trace
	for c := (source.Cursor{File: *file}); !c.AtEnd(); c.NextLine() {
		start := c.Pos
		if t, ok := net.TransitionNamed(strings.TrimSpace(c.RestOfLine())); ok {
			steps = append(steps, t)
			continue
		}
		for c.Pos = start; ; {
			if c.While(separates); c.AtLineEnd() || c.Peek() == '#' {
				break
			}
			at := c.Pos
			name := c.While(func(b byte) bool { return !separates(b) && b != '\r' && b != '\n' })
			if quoted, err := strconv.QuotedPrefix(file.Text[at:]); err == nil && name[0] == '"' {
				name, _ = strconv.Unquote(quoted)
				c.Pos = at + source.Offset(len(quoted))
			}
			t, err := lookUp(file, at, net, name)
			if err != nil {
				return nil, err
			}
			steps = append(steps, t)
		}
	}
	return steps, nil
}

// maxSteps limits a trace once its repetitions are written out.
const maxSteps = 1 << 26

type jsonTraces struct {
	Traces []jsonStep `json:"traces"`
}

// jsonStep is a name or a repetition. A whole trace looks like a repetition with no count.
type jsonStep struct {
	name   *string
	Repeat *uint64    `json:"repeat"`
	Steps  []jsonStep `json:"steps"`
}

func (s *jsonStep) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &s.name)
	}
	type fields jsonStep
	return json.Unmarshal(data, (*fields)(s))
}

func readJSON(file *source.File, net *petri.Net) ([]Trace, error) {
	var traces []Trace
	for decoder := json.NewDecoder(strings.NewReader(file.Text)); ; {
		var result struct {
			jsonTraces
			Witnesses []jsonTraces `json:"witnesses"`
		}
		rest := file.Text[decoder.InputOffset():]
		at := source.Offset(len(file.Text) - len(strings.TrimLeft(rest, " \t\r\n")))
		err := decoder.Decode(&result)
		switch {
		case errors.Is(err, io.EOF) && len(traces) == 0:
			return nil, &source.Diagnostic{File: file.Name, Message: "none of the results has a trace"}
		case errors.Is(err, io.EOF):
			return traces, nil
		case err != nil:
			return nil, file.At(at, "not the result of a check: %v", err)
		case result.Witnesses == nil:
			result.Witnesses = []jsonTraces{result.jsonTraces}
		}
		for _, witness := range result.Witnesses {
			for _, whole := range witness.Traces {
				steps, err := whole.appendTo(nil, file, at, net)
				if err != nil {
					return nil, err
				}
				traces = append(traces, steps)
			}
		}
	}
}

func (s *jsonStep) appendTo(steps Trace, file *source.File, at source.Offset, net *petri.Net) (_ Trace, err error) {
	if s.name != nil {
		t, err := lookUp(file, at, net, *s.name)
		return append(steps, t), err
	}
	if s.Steps == nil {
		return nil, file.At(at, `a trace or a repetition has no "steps"`)
	}
	start := len(steps)
	for i := range s.Steps {
		if steps, err = s.Steps[i].appendTo(steps, file, at, net); err != nil {
			return nil, err
		}
	}
	body := steps[start:]
	if s.Repeat == nil || len(body) == 0 {
		return steps, nil
	}
	if *s.Repeat > uint64(max(maxSteps-start, 0)/len(body)) {
		return nil, file.At(at, "the trace has more than %d steps", maxSteps)
	}
	for steps = steps[:start]; len(steps) < start+int(*s.Repeat)*len(body); {
		steps = append(steps, body...)
	}
	return steps, nil
}
