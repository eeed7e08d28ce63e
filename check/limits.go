package check

import (
	"context"
	"time"

	"github.com/reachsat/reachsat/internal/memory"
)

// WithinMemory returns a context under which calls, one or many at once, keep the whole process within so many
// resident bytes, with the solvers that it starts. [Options.Memory] only adds up estimates; this measures.
//
// Near the limit it runs the garbage collector, and then makes the engines that hold the most give up. If that is not
// enough, it ends the context. It changes no setting of the runtime and cannot stop a step that is in progress, so the
// limit can be passed briefly, and by less if GOMEMLIMIT is a little below it. A limit counts as at least 32 MiB.
func WithinMemory(ctx context.Context, bytes int64) (context.Context, context.CancelFunc) {
	return memory.Watch(ctx, bytes, nil)
}

// shownBytes is about what a step or a marked place of a witness takes while it is being printed.
const shownBytes = 150

// bytes estimates what a witness holds, and what printing it will.
func (w Witness) bytes() (bytes int64) {
	for _, run := range w.Runs {
		bytes += int64(8*len(run.Marking) + shownBytes*(len(run.Steps)+len(run.Code)+1))
		for _, tokens := range run.Marking {
			if tokens != 0 {
				bytes += shownBytes
			}
		}
	}
	return bytes
}

// grace is how long past the end of a call the witnesses that were found in time may take to confirm.
const grace = 250 * time.Millisecond

func (w *workshop) withGrace(call context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(context.WithoutCancel(call))
	stop := context.AfterFunc(w.grace, func() { cancel(context.Cause(call)) })
	return ctx, func() {
		stop()
		cancel(nil)
	}
}

// outlasting returns a context that ends a little after a call does.
func outlasting(call context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.Background())
	stop := context.AfterFunc(call, func() { time.AfterFunc(grace, cancel) })
	return ctx, func() {
		stop()
		cancel()
	}
}
