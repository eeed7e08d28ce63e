package check

import (
	"time"

	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
)

// Verdict is the answer for a property. Holds and Violated are never guesses.
type Verdict uint8

// The verdicts. A property describes a bad situation, so Violated means that it is reachable.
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
	Engine   string // that settled it
	Solver   string // that the engine used, if any
	Elapsed  time.Duration

	// Unchecked marks a Holds that rests on a solver's output alone, as [Exported.Decode] reads it.
	Unchecked bool

	// Reason says why the verdict is Unknown, or why fewer witnesses are listed than may exist.
	Reason    string
	Witnesses []Witness // not empty if Violated
	Notes     []*source.Diagnostic
}

// Witness shows that a bad situation is reachable.
type Witness struct {
	Runs []*trace.Run // one for each state that the property speaks of
	Why  []string     // what makes the property's text true there
}
