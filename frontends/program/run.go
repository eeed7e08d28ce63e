package program

import (
	"fmt"
	"strings"
)

// Run is a schedule that has been replayed, with every step written out.
type Run struct {
	Program *Program
	Threads []Start // thread n is at n-1
	Stem    []Step

	// Failure says why the last step of the stem fails, if it does, and Failed is the statement at fault.
	Failure string
	Failed  *Statement

	Loop    []Step // the first round of an infinite run
	Endless bool   // the loop is inside one turn
	Deepens int    // by so many frames a round, if it is
	Waiting []Group
	Fair    bool // it was checked to be; only fair-termination asks
}

// Step is one step of a run.
type Step struct {
	Thread    int
	Turn      int        // of that thread, from 1
	Statement *Statement // nil for the step of a thread with an empty body
	Choices   []Value
	Changes   []Change
	Spawned   []int // the numbers of new threads
	Holds     bool  // the condition of an if or a while did
	Finishes  bool  // the thread does
}

// Change is a store that gave a variable a first, a new or a freely chosen value.
type Change struct {
	Variable *Variable
	Value    Value
}

// Group is the threads of one kind that are pending at the end of a loop's first round.
type Group struct {
	Thread int        // one of them
	At     *Statement // their next step; nil for an empty body
	Turns  int        // that each has had
	Count  int
	Growth int  // of Count in each round
	Ready  bool // at some point of the loop at which readiness is judged
	Served bool // the loop runs one
}

// String returns the procedure's name, with the arguments if there are any.
func (s Start) String() string {
	if len(s.Arguments) == 0 {
		return s.Procedure.Name
	}
	return s.Procedure.Name + "(" + strings.ReplaceAll(strings.Trim(fmt.Sprint(s.Arguments), "[]"), " ", ", ") + ")"
}

// Source returns the line and the text of a thread's statement, which is nil for an empty body.
func (r *Run) Source(thread int, s *Statement) (line int, text string) {
	if s == nil {
		return r.Threads[thread-1].Procedure.Position.Line, "{ }"
	}
	return s.Position.Line, s.Text
}

// Name returns what to call a thread, such as "worker(1)#3".
func (r *Run) Name(thread int) string { return fmt.Sprintf("%v#%d", r.Threads[thread-1], thread) }

// Joined returns a schedule of the same steps in which no thread is suspended just to be resumed, or nil if none is.
// That changes the kinds of threads and where readiness is judged, so a loop needs another [Replay].
func (r *Run) Joined() *Schedule {
	needless := false
	store := func(steps []Step) []storedStep {
		stored := make([]storedStep, len(steps))
		for i, s := range steps {
			stored[i] = storedStep{Thread: s.Thread, Choices: s.Choices}
			needless = needless || i > 0 && s.Thread == steps[i-1].Thread && s.Turn != steps[i-1].Turn
		}
		return stored
	}
	if stem, loop := store(r.Stem), store(r.Loop); needless {
		return new(scheduleOf(stem, loop, r.Endless))
	}
	return nil
}
