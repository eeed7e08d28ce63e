package process

import (
	"context"
	"math"
	"os"
	"runtime/debug"
	"sync"
	"time"

	"github.com/reachsat/reachsat/internal/atomicfile"
	"github.com/reachsat/reachsat/internal/memory"
)

// LastWords reports that a command is given up, and returns the exit status. The command may still be running.
type LastWords func(cause error) (status int)

const (
	// overtime is how long a command may go on once its context has ended. It leaves time to confirm the witnesses
	// in hand, and with lastWordsTime and the exit itself it stays under a second.
	overtime = 600 * time.Millisecond

	// lastWordsTime is long enough for any output but one that nobody reads.
	lastWordsTime = 100 * time.Millisecond
)

// brake ends the process if its command does not end by itself, whatever that is doing.
type brake struct {
	lastWords LastWords
	status    int // if there are no last words in time

	mu       sync.Mutex // is held to the end by pull
	guard    *memory.Guard
	released bool
}

// arm has the brake pulled some time after a context has ended.
func (b *brake) arm(ctx context.Context) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.guard = memory.GuardOf(ctx)
	context.AfterFunc(ctx, func() { time.AfterFunc(overtime, func() { b.pull(context.Cause(ctx)) }) })
}

// release does not return if the brake has been pulled.
func (b *brake) release() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.released = true
}

func (b *brake) pull(cause error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.released {
		return
	}
	debug.SetMemoryLimit(math.MaxInt64) // or the last words would wait for the collector
	time.AfterFunc(lastWordsTime, func() { b.exit(b.status) })
	b.exit(b.lastWords(cause))
}

func (b *brake) exit(status int) {
	b.guard.KillChildren()
	atomicfile.Abandon()
	os.Exit(status)
}
