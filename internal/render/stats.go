package render

import (
	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/internal/stats"
)

// Figures are the statistics of a call, with what only the command knows.
type Figures struct {
	check.Stats
	SolverVersion string
	PeakMemory    int64 // in bytes; 0 if the system does not say
}

type jsonStats struct {
	Phases        map[string]float64 `json:"phases"`
	Engines       map[string]float64 `json:"engines,omitempty"`
	Net           jsonNetSize        `json:"net,omitzero"`
	Reduced       *jsonNetSize       `json:"reduced,omitempty"`
	Prefix        jsonPrefixSize     `json:"prefix,omitzero"`
	Formula       jsonFormulaSize    `json:"formula,omitzero"`
	SolverCalls   int                `json:"solver_calls,omitempty"`
	SolverVersion string             `json:"solver_version,omitempty"`
	Depth         int                `json:"depth,omitempty"`
	States        int                `json:"states,omitempty"`
	PeakMemory    int64              `json:"peak_memory,omitempty"`
}

type jsonNetSize struct {
	Places      int `json:"places"`
	Transitions int `json:"transitions"`
	Arcs        int `json:"arcs"`
}

type jsonPrefixSize struct {
	Events     int  `json:"events"`
	Conditions int  `json:"conditions"`
	Cutoffs    int  `json:"cutoffs"`
	Complete   bool `json:"complete"`
}

type jsonFormulaSize struct {
	Variables   int `json:"variables"`
	Clauses     int `json:"clauses"`
	Constraints int `json:"constraints"`
}

func (f *Figures) json() *jsonStats {
	if f == nil {
		return nil
	}
	spelled := &jsonStats{
		Phases: map[string]float64{}, Engines: map[string]float64{},
		Net: jsonNetSize(f.Net), Prefix: jsonPrefixSize(f.Prefix), Formula: jsonFormulaSize(f.Formula),
		SolverCalls: f.SolverCalls, SolverVersion: f.SolverVersion, Depth: f.Depth, States: f.States, PeakMemory: f.PeakMemory,
	}
	if f.Net != (stats.NetSize{}) {
		spelled.Reduced = new(jsonNetSize(f.Reduced))
	}
	for phase, time := range f.Phases {
		spelled.Phases[check.Phase(phase).String()] = seconds(time)
	}
	for engine, time := range f.Engines {
		spelled.Engines[engine] = seconds(time)
	}
	return spelled
}
