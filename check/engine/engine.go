// Package engine says what an engine is: something that decides whether a predicate is reachable in a net.
// It imports front ends and solvers, and no engine.
package engine

import (
	"context"

	"github.com/reachsat/reachsat/frontends/certificate"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
)

// Engine answers questions about one net, one at a time, and keeps what it learns for the next.
// It reports its work to package pace as it goes, starts no goroutine, and does the same on every run.
type Engine interface {
	// Solve returns witnesses that end in different states. No witness means unreachable.
	// An error means that the question stays open, and says why; the engine can be asked again.
	Solve(ctx context.Context, query Query) (*Answer, error)

	// Close ends the solvers of the engine.
	Close() error
}

// Leveller is an engine that can explore an STG for its initial levels.
type Leveller interface {
	// InitialCode returns the initial level of every signal, as [petri.CodeInference] defines it.
	InitialCode(ctx context.Context) (petri.Code, error)
}

// Sweeper is an engine whose one search can serve many queries with plain predicates and one witness each.
type Sweeper interface {
	// Sweep settles the queries that are open, until none is or it gives up. It skips those that it does not take.
	// It may be interrupted and called again with others, and then goes on rather than repeating itself.
	Sweep(ctx context.Context, queries []Query, board Board) error
}

// Board is the state of the queries of a sweep, by position. Other engines may close one at any time.
type Board interface {
	Open(query int) bool
	Settle(query int, answer *Answer)
}

// Query is a question.
type Query struct {
	Predicate *predicate.Predicate
	Witnesses int  // how many are wanted, at least 1
	Shortest  bool // no other witness may have fewer steps in all than one that is returned
	Certify   bool // "unreachable" is to come with a proof, if the engine has any

	// Initial is the initial level of every signal, or nil if that is not known yet.
	Initial petri.Code

	// Deadlock says that the predicate is "no transition is enabled", and Inconsistency that it is that of
	// an inconsistent edge. An engine may have a quicker way with these.
	Deadlock, Inconsistency bool
}

// Answer is a settled question.
type Answer struct {
	Witnesses []Witness
	Proof     *certificate.Proof // of "unreachable", if that was asked for
	Initial   petri.Code         // known at least for the signals that the predicate reads
	Solver    string             // "" if none took part

	// CutShort, if not nil, is why the search for further witnesses ended early.
	CutShort error
}

// Reached returns the answer with one witness of one state.
func Reached(script trace.Script) *Answer { return &Answer{Witnesses: []Witness{{script}}} }

// Witness has a script for each state of the predicate.
type Witness []trace.Script

// Steps returns the total length of the scripts.
func (w Witness) Steps() int64 {
	var all trace.Steps
	for _, script := range w {
		all = append(all, trace.Step{Loop: &trace.Loop{Times: 1, Body: script.Steps}})
	}
	return all.Len()
}

// Interrupted ends a search that has failed with err. With a witness in hand the question is settled all the same.
func (a *Answer) Interrupted(err error) (*Answer, error) {
	if len(a.Witnesses) == 0 {
		return nil, err
	}
	a.CutShort = err
	return a, nil
}

// Maximiser is an engine that can bound the greatest value that a sum takes in a reachable marking.
type Maximiser interface {
	// Maximise narrows the range of a sum of places with positive weights until it is closed, or the engine gives up.
	Maximise(ctx context.Context, sum petri.Sum, known Range) error
}

// Range is what the engines have found out together about the greatest value of a sum.
type Range interface {
	// Limits returns the greatest value that was reached, and one that cannot be exceeded, or petri.Unlimited.
	Limits() (reached, ceiling petri.Tokens)

	// Reach offers a run. If one of its loops pumps a place of the sum, there is no greatest value.
	// A run is replayed, so an engine offers only those that are worth it.
	Reach(script trace.Script)

	// Cap records that a value cannot be exceeded.
	Cap(ceiling petri.Tokens)
}
