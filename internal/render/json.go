package render

import (
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/frontends/unfold"
)

type jsonResult struct {
	Model     string          `json:"model"`
	Property  string          `json:"property"`
	Verdict   string          `json:"verdict"`
	K         *int            `json:"k,omitempty"`
	Reachable *bool           `json:"reachable,omitempty"`
	Value     json.RawMessage `json:"value,omitempty"`
	Checked   *bool           `json:"checked,omitempty"`
	Reason    string          `json:"reason,omitempty"`
	Engine    string          `json:"engine,omitempty"`
	Solver    string          `json:"solver,omitempty"`
	Seconds   float64         `json:"seconds"`
	jsonWitness
	Witnesses []jsonWitness `json:"witnesses,omitempty"`
	Stats     *jsonStats    `json:"stats,omitempty"`
}

type jsonWitness struct {
	Why         []string `json:"why,omitempty"`
	Traces      []any    `json:"traces,omitempty"`
	Environment *jsonRun `json:"environment,omitempty"`
}

type jsonRun struct {
	Initial map[string]petri.Tokens `json:"initial,omitzero"`
	Steps   []any                   `json:"steps"` // each a name or a jsonLoop
	Marking map[string]petri.Tokens `json:"marking"`
	Signals map[string]uint8        `json:"signals,omitempty"`
}

type jsonLoop struct {
	Repeat int64 `json:"repeat"`
	Pump   bool  `json:"pump,omitempty"`
	Steps  []any `json:"steps"`
}

// ResultJSON writes a result as one line. If listing is set, it has all witnesses besides the first. Figures may be nil.
func ResultJSON(w io.Writer, name string, model *load.Model, r check.Result, listing bool, figures *Figures) error {
	line := jsonResult{
		Model: name, Property: r.Property.Name, Verdict: r.Verdict.String(), K: r.K, Reason: r.Reason,
		Engine: r.Engine, Solver: r.Solver, Seconds: seconds(r.Elapsed), Stats: figures.json(),
	}
	if r.Verdict != check.Unknown {
		line.Reachable, line.Why = new(r.Reachable), r.Why
	}
	if r.Verdict != check.Unknown && r.Property.IsBound() {
		if line.Value = []byte(bound(r)); r.Value == petri.Unlimited {
			line.Value = fmt.Appendf(nil, "%q", bound(r))
		}
	}
	if r.Unchecked || r.Reachable {
		line.Checked = new(!r.Unchecked)
	}
	for i, witness := range r.Witnesses {
		spelled := jsonWitness{Why: witness.Why, Traces: jsonTraces(model, witness)}
		if witness.Environment != nil {
			spelled.Environment = new(netJSON(r.Property.Environment(), witness.Environment))
		}
		if i == 0 {
			line.jsonWitness = spelled
		}
		if listing {
			line.Witnesses = append(line.Witnesses, spelled)
		}
	}
	return Line(w, line)
}

// ReplayJSON writes the outcome of a replay as one line. Failure is nil if every step fired.
func ReplayJSON(w io.Writer, name string, model *load.Model, replayed []check.Witness, failure error) error {
	line := struct {
		Model    string `json:"model"`
		Replayed bool   `json:"replayed"`
		Reason   string `json:"reason,omitempty"`
		Traces   []any  `json:"traces"`
	}{Model: name, Replayed: failure == nil, Traces: []any{}}
	for _, witness := range replayed {
		line.Traces = append(line.Traces, jsonTraces(model, witness)...)
	}
	if failure != nil {
		line.Reason = failure.Error()
	}
	return Line(w, line)
}

// PrefixJSON writes the size of a prefix as one line.
func PrefixJSON(w io.Writer, model string, p *unfold.Prefix, elapsed time.Duration, figures *Figures) error {
	return Line(w, struct {
		Model      string     `json:"model"`
		Events     int        `json:"events"`
		Conditions int        `json:"conditions"`
		Cutoffs    int        `json:"cutoffs"`
		Seconds    float64    `json:"seconds"`
		Stats      *jsonStats `json:"stats,omitempty"`
	}{model, p.Events(), p.Conditions(), p.Cutoffs(), seconds(elapsed), figures.json()})
}

func jsonTraces(model *load.Model, witness check.Witness) (traces []any) {
	switch {
	case witness.Program != nil:
		return []any{programJSON(witness.Program)}
	case witness.Balloons != nil:
		return []any{balloonsJSON(model.Balloons, witness.Balloons)}
	}
	for _, run := range witness.Runs {
		traces = append(traces, netJSON(model.Net, run))
	}
	return traces
}

func netJSON(net *petri.Net, run *trace.Run) jsonRun {
	spelled := jsonRun{Steps: jsonSteps(net, run.Steps), Marking: jsonMarking(net, run.Marking), Signals: map[string]uint8{}}
	if run.Start != nil {
		spelled.Initial = jsonMarking(net, run.Start)
	}
	for s, level := range run.Code {
		if level != petri.Unknown {
			spelled.Signals[net.Signals[s].Name] = uint8(level - petri.Low)
		}
	}
	return spelled
}

func jsonSteps(net *petri.Net, steps trace.Steps) []any {
	spelled := make([]any, len(steps))
	for i, step := range steps {
		if l := step.Loop; l != nil {
			spelled[i] = jsonLoop{l.Times, l.Pump, jsonSteps(net, l.Body)}
		} else {
			spelled[i] = &net.Transitions[step.Transition].Name
		}
	}
	return spelled
}

func jsonMarking(net *petri.Net, m petri.Marking) map[string]petri.Tokens {
	marked := map[string]petri.Tokens{}
	for p, tokens := range m {
		if tokens > 0 {
			marked[net.Places[p].Name] = tokens
		}
	}
	return marked
}

func seconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1e6 }

// Line writes any value as one line of JSON.
func Line[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
