package trace

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

// Read reads the scripts in a file: either one list of steps, or the results of a check in JSON.
// An error is a [*source.Diagnostic].
func Read(file *source.File, net *petri.Net) (scripts []Script, err error) {
	r := reader{source.Cursor{File: *file}, net}
	rest, braced := strings.CutPrefix(strings.TrimSpace(file.Text), "{")
	err = source.Attempt(func() {
		if braced && strings.HasPrefix(strings.TrimSpace(rest), `"`) {
			scripts = r.results()
		} else {
			scripts = []Script{readList(r)}
		}
	})
	return scripts, err
}

// maxDepth limits the nesting of loops, which every pass over them recurses on.
const maxDepth = 1000

type reader struct {
	source.Cursor
	net *petri.Net
}

func (r *reader) step(at source.Offset, name string) Step {
	t, ok := r.net.TransitionNamed(name)
	if !ok {
		r.AbortAt(at, "there is no transition %q%s", source.Clip(name), source.Hint{Name: name, Known: slices.Values(r.net.TransitionNames())})
	}
	return Step{Transition: t}
}

func (r *reader) place(at source.Offset, name string) petri.Place {
	p, ok := r.net.PlaceNamed(name)
	if !ok {
		r.AbortAt(at, "there is no place %q%s", source.Clip(name), source.Hint{Name: name, Known: slices.Values(r.net.PlaceNames())})
	}
	return p
}

func (r *reader) checkDepth(at source.Offset, depth int) {
	if depth > maxDepth {
		r.AbortAt(at, "repetitions are nested more than %d deep", maxDepth)
	}
}

type jsonTraces struct {
	Traces []struct {
		jsonLoop
		Initial map[string]petri.Tokens `json:"initial"`
	} `json:"traces"`
}

// jsonLoop is a repetition or, with no count, a plain list.
type jsonLoop struct {
	Repeat *int64     `json:"repeat"`
	Steps  []jsonStep `json:"steps"`
}

type jsonStep struct {
	name *string
	loop jsonLoop
}

func (s *jsonStep) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &s.name)
	}
	return json.Unmarshal(data, &s.loop)
}

// results keeps the cursor at the start of the current result, which is where errors point.
func (r *reader) results() (scripts []Script) {
	type jsonResult struct {
		jsonTraces
		Witnesses []jsonTraces `json:"witnesses"`
	}
	for at, result := range source.Results[jsonResult](&r.File) {
		if r.Pos = at; result.Witnesses == nil {
			result.Witnesses = []jsonTraces{result.jsonTraces}
		}
		for _, witness := range result.Witnesses {
			for _, whole := range witness.Traces {
				scripts = append(scripts, Script{r.start(whole.Initial), r.appendLoop(nil, whole.jsonLoop, 0)})
			}
		}
	}
	if len(scripts) == 0 {
		source.Abort(r.Whole("none of the results has a trace"))
	}
	return scripts
}

func (r *reader) start(initial map[string]petri.Tokens) petri.Marking {
	if initial == nil {
		return nil
	}
	start := r.net.InitialMarking()
	for _, name := range slices.Sorted(maps.Keys(initial)) {
		start[r.place(r.Pos, name)] = initial[name]
	}
	return start
}

func (r *reader) appendLoop(steps Steps, l jsonLoop, depth int) Steps {
	times := int64(1)
	if l.Repeat != nil {
		times = *l.Repeat
	}
	switch r.checkDepth(r.Pos, depth); {
	case l.Steps == nil:
		r.AbortAt(r.Pos, `a trace or a repetition has no "steps"`)
	case times < 0:
		r.AbortAt(r.Pos, `"repeat" must not be negative`)
	}
	body := make(Steps, 0, len(l.Steps))
	for _, s := range l.Steps {
		if s.name != nil {
			body = append(body, r.step(r.Pos, *s.name))
		} else {
			body = r.appendLoop(body, s.loop, depth+1)
		}
	}
	return steps.Repeat(times, body...)
}
