// Package tracefile reads the traces of a VASS with balloons that people and 'check --json' write. It opens no file.
package tracefile

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// Claim is a trace and, if it comes from a result, the property that it is said to violate.
type Claim struct {
	vassb.Trace
	Property *vassb.Property
}

// Read reads either results in JSON or one list of edges, in the syntax of a net's trace.
// An error is a [*source.Diagnostic].
func Read(file *source.File, s *vassb.System) (claims []Claim, err error) {
	if !file.HoldsResults() {
		stem, err := readList(file, s)
		if err != nil {
			return nil, err
		}
		return []Claim{{Trace: vassb.Trace{Stem: stem}}}, nil
	}
	r := &reader{File: file, system: s, edges: positions(edgeNames(s)), axes: positions(s.BalloonCounters)}
	if err = source.Attempt(func() { claims = r.results() }); err == nil && claims == nil {
		err = file.Whole("none of the results has a trace")
	}
	return claims, err
}

func edgeNames(s *vassb.System) []string {
	return slices.Collect(source.Names(s.Edges, func(e vassb.Edge) string { return e.Name }))
}

func positions(names []string) map[string]int {
	table := make(map[string]int, len(names))
	for i, name := range names {
		table[name] = i
	}
	return table
}

type reader struct {
	*source.File
	system      *vassb.System
	edges, axes map[string]int

	at       source.Offset // of the result that is being read
	balloons []balloon     // those of its trace that no step has claimed
}

type balloon struct {
	Edge  string
	Holds map[string]int64
}

type result struct {
	Property string
	Traces   []struct {
		Steps, Loop []any
		Balloons    []balloon
	}
}

func (r *reader) results() (claims []Claim) {
	for at, result := range source.Results[result](r.File) {
		r.at = at
		for _, t := range result.Traces {
			property, err := vassb.PropertyNamed(result.Property)
			if err != nil {
				r.AbortAt(r.at, "%v", err)
			}
			r.balloons = t.Balloons
			claim := Claim{vassb.Trace{Stem: r.steps(t.Steps, 0), Loop: r.steps(t.Loop, 0)}, &property}
			if claims = append(claims, claim); played(claim.Stem)+played(claim.Loop) > trace.MaxFired {
				r.AbortAt(at, "replaying these repetitions takes more than the limit of %d steps", int64(trace.MaxFired))
			}
		}
	}
	return claims
}

// played returns how many steps a replay takes one by one. Of a repetition, it takes the first round and the last.
func played(steps []vassb.Step) (total float64) {
	for _, step := range steps {
		total += max(1, float64(min(step.Times, 2))*played(step.Block))
	}
	return total
}

func (r *reader) steps(items []any, depth int) (steps []vassb.Step) {
	if depth > trace.MaxDepth {
		r.AbortAt(r.at, "repetitions are nested more than %d deep", trace.MaxDepth)
	}
	for _, item := range items {
		if name, ok := item.(string); ok {
			steps = append(steps, r.step(name))
			continue
		}
		repetition, _ := item.(map[string]any)
		count, _ := repetition["repeat"].(json.Number)
		body, ok := repetition["steps"].([]any)
		times, err := count.Int64()
		if !ok || err != nil || times < 0 {
			r.AbortAt(r.at, `a step must be the name of an edge or {"repeat": N, "steps": [...]}`)
		}
		if block := r.steps(body, depth+1); block != nil && times > 0 {
			steps = append(steps, vassb.Step{Block: block, Times: times})
		}
	}
	return steps
}

func (r *reader) step(name string) vassb.Step {
	step := vassb.Step{Edge: r.lookUp(r.edges, "edge", name)}
	if r.system.Edges[step.Edge].Action == vassb.Add {
		return step
	} else if len(r.balloons) == 0 || r.balloons[0].Edge != name {
		r.AbortAt(r.at, `"balloons" does not say what the balloon of %q holds`, name)
	}
	var entries []semilinear.Entry
	for _, counter := range slices.Sorted(maps.Keys(r.balloons[0].Holds)) {
		entries = append(entries, semilinear.Entry{Axis: r.lookUp(r.axes, "balloon counter", counter), Count: r.balloons[0].Holds[counter]})
	}
	var err error
	if step.Holds, err = semilinear.Gather(entries...); err != nil {
		r.AbortAt(r.at, "the balloon of %q: %v", name, err)
	}
	r.balloons = r.balloons[1:]
	return step
}

func (r *reader) lookUp(table map[string]int, what, name string) int {
	i, known := table[name]
	if !known {
		r.AbortAt(r.at, "there is no %s %q%s", what, source.Clip(name), source.Hint{Name: name, Known: source.Keys(table)})
	}
	return i
}
