// Package engine says what an engine is: something that decides whether a predicate is reachable in a net.
package engine

import (
	"context"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
)

// Engine answers questions about one net, one at a time, and keeps what it learns for the next.
// An error means that the question stays open, and says why; the engine can be asked again.
type Engine interface {
	// Solve returns witnesses that end in different states. No witness means unreachable.
	Solve(ctx context.Context, query Query) (*Answer, error)

	// InitialCode returns the initial level of every signal, as [petri.CodeInference] defines it.
	InitialCode(ctx context.Context) (petri.Code, error)

	// Close ends the solvers of the engine.
	Close() error
}

// Query is a question.
type Query struct {
	Predicate *predicate.Predicate
	Witnesses int  // how many are wanted, at least 1
	Shortest  bool // no other witness may have fewer steps in all than one that is returned

	// Inconsistency says that the predicate is that of an inconsistent edge, which an engine may
	// have a quicker way to rule out.
	Inconsistency bool
}

// Answer is a settled question.
type Answer struct {
	Witnesses []Witness
	Initial   petri.Code // known at least for the signals that the predicate reads
	Solver    string     // "" if none took part

	// CutShort, if not nil, is why the search for further witnesses ended early.
	CutShort error
}

// Witness has a trace for each state of the predicate.
type Witness []trace.Trace

// Steps returns the total length of the traces.
func (w Witness) Steps() int {
	steps := 0
	for _, t := range w {
		steps += len(t)
	}
	return steps
}

// Interrupted ends a search that has failed with err. With a witness in hand the question is settled all the same.
func (a *Answer) Interrupted(err error) (*Answer, error) {
	if len(a.Witnesses) == 0 {
		return nil, err
	}
	a.CutShort = err
	return a, nil
}
