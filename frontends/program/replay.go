package program

import (
	"context"
	"errors"
)

// Run is a schedule that has been replayed.
type Run struct{}

// Replay executes a schedule, and returns an error unless it violates the property within k + 1 turns a thread.
//
// A kind of thread is its stack, with the locals in scope, and its turns used. A frame with nothing left to
// do is not on the stack. A loop of turns must restore the shared variables and leave at least as many pending
// threads of each kind. An endless turn must restore them and the top frame, and never return from that frame.
func Replay(context.Context, *Program, int, Property, Schedule) (*Run, error) {
	return nil, errors.ErrUnsupported
}
