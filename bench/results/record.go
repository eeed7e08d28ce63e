// Package results defines the records of a benchmark campaign, reads and writes the file that
// holds them, and finds the answers that contradict each other. It runs nothing, and writes only to the writers it is given.
package results

import (
	"cmp"
	"time"
)

// Version is the format of the records that this package writes. It reads all earlier ones.
const Version = 1

// Verdict is what check prints.
type Verdict string

// The verdicts.
const (
	Holds    Verdict = "holds"
	Violated Verdict = "violated"
	Unknown  Verdict = "unknown"
)

// Status says how a run ended. The verdict is [Unknown] unless it is [Answered].
type Status string

// The statuses.
const (
	Answered Status = "answered"
	GaveUp   Status = "gave-up" // within the limits, or refused the input
	Timeout  Status = "timeout"
	Memory   Status = "memory"
	Error    Status = "error" // a crash, or output that cannot be read
)

// Record is a line of a results file.
type Record struct {
	Run
	Family string `json:"family,omitempty"` // of a generated model
	Size   int    `json:"size,omitempty"`

	Status        Status  `json:"status"`
	Verdict       Verdict `json:"verdict"`
	Value         string  `json:"value,omitempty"` // of a bound query: a number or "inf"
	Expected      Verdict `json:"expected,omitempty"`
	ExpectedValue string  `json:"expected_value,omitempty"`
	Reason        string  `json:"reason,omitempty"`
	// Distrusted marks a tool that is known to err: its wrong answers fail no campaign.
	Distrusted bool `json:"distrusted,omitempty"`

	AnsweringEngine string `json:"answering_engine,omitempty"`
	AnsweringSolver string `json:"answering_solver,omitempty"`

	Seconds    float64 `json:"seconds"`     // wall time of the whole process
	CPUSeconds float64 `json:"cpu_seconds"` // user and system, with its children
	PeakMemory int64   `json:"peak_memory"` // resident bytes; 0 if not measured
	Stats

	Limits      Limits    `json:"limits"`
	Threads     int       `json:"threads"`
	ToolVersion string    `json:"tool_version,omitempty"` // of an outside tool
	Reachsat    string    `json:"reachsat_version"`
	Machine     Machine   `json:"machine"`
	Started     time.Time `json:"started,omitzero"`
	// Digest covers the contents of the model and of the property, and Setup the definition of an outside tool.
	Digest string `json:"digest,omitempty"`
	Setup  string `json:"setup,omitempty"`
	Format int    `json:"format"`
}

// Solved reports whether the run gave a verdict, be it right or wrong.
func (r Record) Solved() bool { return r.Status == Answered }

// Answer is the value of a bound query, the verdict of another, or else the status.
func (r Record) Answer() string {
	if !r.Solved() {
		return string(r.Status)
	}
	return cmp.Or(r.Value, string(r.Verdict))
}

// Stats is what check --stats reports. An outside tool, or a run that was killed, has none.
type Stats struct {
	Phases        Phases  `json:"phases"`
	Formula       Formula `json:"formula"`
	Prefix        Prefix  `json:"prefix,omitzero"`
	SolverCalls   int64   `json:"solver_calls"`
	SolverVersion string  `json:"solver_version"`
}

// Phases are seconds.
type Phases struct {
	Read   float64 `json:"read"`
	Reduce float64 `json:"reduce"`
	Unfold float64 `json:"unfold"`
	Encode float64 `json:"encode"`
	Solve  float64 `json:"solve"`
	Decode float64 `json:"decode"`
	Search float64 `json:"search"`
}

// Formula is the size of the largest problem that a solver was given.
type Formula struct {
	Variables   int64 `json:"variables"`
	Clauses     int64 `json:"clauses"`
	Constraints int64 `json:"constraints"`
}

// Prefix is the size of an unfolding.
type Prefix struct {
	Events     int64 `json:"events"`
	Conditions int64 `json:"conditions"`
	Cutoffs    int64 `json:"cutoffs"`
}

// Limits are those of one run.
type Limits struct {
	Seconds float64 `json:"seconds"`
	Memory  int64   `json:"memory"` // bytes
}

// Machine describes where a run was made.
type Machine struct {
	Host   string `json:"host"`
	OS     string `json:"os"`
	Arch   string `json:"arch"`
	CPU    string `json:"cpu"`
	Cores  int    `json:"cores"`
	Memory int64  `json:"memory"` // bytes
}
