package process

import (
	"context"
	"math"
	"os"
	"sync/atomic"
	"time"

	"github.com/reachsat/reachsat/internal/atomicfile"
	"github.com/reachsat/reachsat/internal/memory"
)

// LastWords report that a command is cut off, and return the exit status. The command may still be running.
type LastWords struct {
	Say func(cause error) (status int)

	// OutOfMemory is for when the process grows too fast for Say. It must not allocate:
	// that can wait for the collector, which waits for the very copy that fills the memory.
	OutOfMemory func() (status int)

	// Status is for when the others do not return, because nobody reads the output. It must not wait.
	Status func() int
}

// Complaint returns last words that are only the cause, on standard error and after a prefix.
func Complaint(prefix string, status int) LastWords {
	say := func(line string) int {
		_, _ = os.Stderr.WriteString(line)
		return status
	}
	outOfMemory := prefix + memory.ErrLimit.Error() + "\n"
	return LastWords{
		Say:         func(cause error) int { return say(prefix + cause.Error() + "\n") },
		OutOfMemory: func() int { return say(outOfMemory) },
		Status:      func() int { return status },
	}
}

const (
	// overtime is how long a command may go on once its context has ended. It leaves time to confirm the witnesses
	// in hand, and with lastWordsTime and the exit itself it stays under a second.
	overtime = 600 * time.Millisecond

	// lastWordsTime is long enough for any output but one that nobody reads.
	lastWordsTime = 200 * time.Millisecond
)

// brake ends the process if its command does not end by itself, whatever that is doing.
type brake struct {
	LastWords
	guard    atomic.Pointer[memory.Guard]
	overfull chan struct{} // is closed to pull the brake at once
	released chan struct{}
	pulled   atomic.Bool // or released, whichever was first
	patience *time.Timer // with last words; made in advance, since slam may not allocate
}

func newBrake(words LastWords) *brake {
	b := &brake{LastWords: words, overfull: make(chan struct{}), released: make(chan struct{})}
	b.patience = time.AfterFunc(math.MaxInt64, func() { b.exit(b.Status()) })
	return b
}

// await pulls the brake when the memory is overfull, or some time after the context has ended.
func (b *brake) await(ctx context.Context) {
	var overdue <-chan time.Time
	for ended := ctx.Done(); ; {
		select {
		case <-ended:
			ended, overdue = nil, time.After(overtime)
		case <-overdue:
			b.pull(context.Cause(ctx))
		case <-b.overfull:
			b.pull(memory.ErrLimit)
			return
		case <-b.released:
			return
		}
	}
}

func (b *brake) pull(cause error) {
	if !b.pulled.Swap(true) {
		b.patience.Reset(lastWordsTime)
		b.exit(b.Say(cause))
	}
}

// release does not return if the brake has been pulled.
func (b *brake) release() {
	if b.pulled.Swap(true) {
		select {}
	}
	b.patience.Stop()
	close(b.released)
}

// slam is like pull for want of memory, and allocates nothing. It cuts short the last words of an earlier pull.
func (b *brake) slam() {
	select {
	case <-b.released:
	default:
		b.patience.Reset(lastWordsTime)
		b.exit(b.OutOfMemory())
	}
}

func (b *brake) exit(status int) {
	b.guard.Load().KillChildren()
	atomicfile.Abandon()
	os.Exit(status)
}
