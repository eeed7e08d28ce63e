// Package stats gathers the figures of a call while it runs, for statistics and live progress alike. They travel in
// the context; without a [Monitor] there, each function of this package costs one look-up. It touches only the clock.
package stats

import (
	"context"
	"time"
)

// Phase is a kind of work. It is an index of [Stats.Phases].
type Phase uint8

// The phases.
const (
	Read   Phase = iota // parsing files
	Reduce              // making a smaller net, or a net of a richer model
	Unfold              // building a prefix
	Encode              // making formulas and clauses, and loading or writing them
	Solve               // inside a solver
	Decode              // turning a model into a trace, and replaying that
	Search              // the engines' own work

	// Idle is time that is not counted.
	Idle
)

func (p Phase) String() string {
	return [...]string{"read", "reduce", "unfold", "encode", "solve", "decode", "search", "idle"}[p]
}

// Stats are the figures of a call so far. What does not apply is zero.
type Stats struct {
	// Phases has the time in which each phase ran, without the waits for a turn. A phase within another counts
	// only as itself. With one thread they add up to about the length of the call, and with more to a multiple.
	Phases [Idle]time.Duration

	// Engines has the time of each engine that ran, by its name and whatever the phase.
	Engines map[string]time.Duration

	Properties, Settled int // how many were asked, and how many have their result

	Net     NetSize     // of the largest that the engines were asked about: the model, or one derived from it
	Reduced *NetSize    // what was left of that for all its questions together; nil if it was not reduced
	Prefix  PrefixSize  // of the largest, which may be unfinished
	Formula FormulaSize // of the largest that a solver or a file was given

	SolverCalls int
	LastSolver  string // the name of the one that was called last
	Depth       int    // of the deepest unrolling, or the most frames of pdr
	States      int    // the most that one explicit search has stored
}

// NetSize is the size of a net.
type NetSize struct{ Places, Transitions, Arcs int }

// PrefixSize is the size of a prefix. Its counts include the cut-offs and their outputs.
type PrefixSize struct {
	Events, Conditions, Cutoffs int
	Complete                    bool
}

// FormulaSize is the size of an encoded formula.
type FormulaSize struct {
	Variables   int // Boolean and numeric
	Clauses     int
	Constraints int // pseudo-Boolean and linear
}

func (f FormulaSize) total() int { return f.Variables + f.Clauses + f.Constraints }

// Note lets a function change the figures of the context's monitor, if it has one.
func Note(ctx context.Context, change func(*Stats)) {
	if w := watchOf(ctx); w != nil {
		w.monitor.mu.Lock()
		defer w.monitor.mu.Unlock()
		change(&w.monitor.stats)
	}
}

// NoteFormula records the size of a formula, unless there was a larger one.
func NoteFormula(ctx context.Context, size FormulaSize) {
	Note(ctx, func(s *Stats) {
		if size.total() > s.Formula.total() {
			s.Formula = size
		}
	})
}

// NotePrefix records the size of a prefix, unless there was a larger one.
func NotePrefix(ctx context.Context, size PrefixSize) {
	Note(ctx, func(s *Stats) {
		if size.Events > s.Prefix.Events || size.Events == s.Prefix.Events && size.Complete {
			s.Prefix = size
		}
	})
}

// NoteDepth records a depth, unless there was a greater one.
func NoteDepth(ctx context.Context, depth int) {
	Note(ctx, func(s *Stats) { s.Depth = max(s.Depth, depth) })
}
