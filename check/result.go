package check

import (
	"io"
	"time"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// Verdict is the answer for a property. Holds and Violated are never guesses.
type Verdict uint8

// The verdicts. Most properties describe a bad situation, and are Violated if it is reachable.
const (
	Unknown Verdict = iota
	Holds
	Violated
)

func (v Verdict) String() string { return [...]string{"unknown", "holds", "violated"}[v] }

// Result is all that was found out about a property.
type Result struct {
	Property Property
	Verdict  Verdict
	Engine   string        // that settled it
	Solver   string        // that the engine used, if any
	Elapsed  time.Duration // since the call began

	// Reachable says whether the situation that the property describes is, unless the verdict is Unknown.
	Reachable bool

	// Value answers a property that [Property.IsBound] and Holds. It is petri.Unlimited if there is no bound.
	Value petri.Tokens

	// K is set for a program: the verdict speaks of the runs in which no thread gets more than K + 1 turns.
	K *int

	// Why explains a verdict that has no witness, such as by naming the transitions that never fire.
	Why []string

	// Certificate writes an SMT-LIB script that confirms "unreachable". It is nil unless [Options.Certify] led to one.
	Certificate func(io.Writer) error

	// Unchecked marks an "unreachable" that rests on a solver's output alone, as [Exported.Decode] reads it.
	Unchecked bool

	// Reason says why the verdict is Unknown, or why fewer witnesses are listed than may exist.
	Reason    string
	Witnesses []Witness // not empty if Reachable, unless the property takes many questions
	Notes     []*source.Diagnostic

	// Stats has the figures of the whole call up to this result. It is nil without an [Options.Monitor].
	Stats *Stats

	position int // of the property in its call
}

// Witness shows that a situation is reachable. [Witness.Traces] spells it in names, for every kind of model.
type Witness struct {
	Runs []*trace.Run // one for each state that the property speaks of
	Why  []string     // what makes the property's text true there

	Environment *trace.Run // of [Property.Environment], in step with the one run

	// For a model that is not a net, one of these stands in for Runs.
	Program  *program.Run
	Balloons *vassb.Run
}
