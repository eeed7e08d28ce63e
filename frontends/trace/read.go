package trace

import (
	"encoding/json"
	"maps"
	"math"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

// Read reads the scripts in a file: either one list of steps, or the results of a check in JSON.
// An error is a [*source.Diagnostic].
func Read(file *source.File, net *petri.Net) (scripts []Script, err error) {
	r := reader{source.Cursor{File: *file}, net}
	err = source.Attempt(func() {
		if file.HoldsResults() {
			scripts = r.results()
		} else {
			scripts = []Script{readList(r)}
		}
		for _, script := range scripts {
			if firings, _ := replayCost(net, script.Steps); firings > MaxFired {
				source.Abort(file.Whole("replaying these repetitions takes more than the limit of %d firings", int64(MaxFired)))
			}
		}
	})
	return scripts, err
}

// MaxDepth limits the nesting of loops, which every pass over them recurses on.
const MaxDepth = 1000

// MaxFired limits the steps that a replay fires one by one, to about an hour's worth.
const MaxFired = 1 << 36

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
	if depth > MaxDepth {
		r.AbortAt(at, "repetitions are nested more than %d deep", MaxDepth)
	}
}

type jsonTraces struct {
	Traces []struct {
		Steps   []any                   `json:"steps"` // with a type of its own, each level would be scanned again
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
				scripts = append(scripts, Script{r.start(whole.Initial), r.jsonSteps(whole.Steps, 0)})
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

func (r *reader) jsonSteps(items []any, depth int) Steps {
	if r.checkDepth(r.Pos, depth); items == nil {
		r.AbortAt(r.Pos, `a trace or a repetition has no "steps"`)
	}
	var steps Steps
	for _, item := range items {
		if name, ok := item.(string); ok {
			steps = append(steps, r.step(r.Pos, name))
			continue
		}
		loop, ok := item.(map[string]any)
		if !ok {
			r.AbortAt(r.Pos, `a step must be a name or {"repeat": N, "steps": [...]}`)
		}
		body, _ := loop["steps"].([]any)
		steps = steps.Repeat(r.jsonRounds(loop["repeat"]), r.jsonSteps(body, depth+1)...)
	}
	return steps
}

func (r *reader) jsonRounds(count any) int64 {
	if count == nil {
		return 1
	}
	number, _ := count.(json.Number)
	times, err := number.Int64()
	if err != nil {
		r.AbortAt(r.Pos, `"repeat" must be a whole number up to %d`, int64(math.MaxInt64))
	} else if times < 0 {
		r.AbortAt(r.Pos, `"repeat" must not be negative`)
	}
	return times
}
