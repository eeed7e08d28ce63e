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
		Repeat  any                     `json:"repeat"`
		Steps   any                     `json:"steps"`
		Initial map[string]petri.Tokens `json:"initial"`
	} `json:"traces"`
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
				scripts = append(scripts, Script{r.start(whole.Initial), r.appendLoop(nil, whole.Repeat, whole.Steps, 0)})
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

// appendLoop takes the JSON values of a repetition or, with no count, of a plain list.
func (r *reader) appendLoop(steps Steps, repeat, list any, depth int) Steps {
	times, err := int64(1), error(nil)
	if repeat != nil {
		number, _ := repeat.(json.Number)
		times, err = number.Int64()
	}
	items, isList := list.([]any)
	switch r.checkDepth(r.Pos, depth); {
	case !isList:
		r.AbortAt(r.Pos, `a trace or a repetition has no "steps"`)
	case err != nil:
		r.AbortAt(r.Pos, `"repeat" must be a whole number below 2^63`)
	case times < 0:
		r.AbortAt(r.Pos, `"repeat" must not be negative`)
	}
	body := make(Steps, 0, len(items))
	for _, item := range items {
		switch item := item.(type) {
		case string:
			body = append(body, r.step(r.Pos, item))
		case map[string]any:
			body = r.appendLoop(body, item["repeat"], item["steps"], depth+1)
		default:
			r.AbortAt(r.Pos, "a step must be a name or a repetition")
		}
	}
	return steps.Repeat(times, body...)
}
