// Package process is what the commands do to their own process: limits on time, memory and threads, and signals.
// It reads /proc and the limits of a container, changes settings of the runtime, and may end the process.
package process

import (
	"cmp"
	"context"
	"errors"
	"math"
	"os"
	"os/signal"
	"runtime"
	"sync"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/internal/memory"
)

// Interruptible returns a context that the first signal ends. A second one ends the process at once.
func Interruptible() (context.Context, context.CancelFunc) {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	signalled, stop := signal.NotifyContext(context.Background(), endings...)
	ctx, cancel := context.WithCancelCause(context.Background())
	context.AfterFunc(signalled, func() {
		stop()
		cancel(interruption{})
	})
	return ctx, stop
}

// interruption is a plain word for the end of a context by a signal.
type interruption struct{}

func (interruption) Error() string { return "interrupted" }
func (interruption) Unwrap() error { return context.Canceled }

// Limits bound a command. The zero value is the default.
type Limits struct {
	Threads uint

	timeout time.Duration
	memory  int64
}

// SetTimeout reads a duration.
func (l *Limits) SetTimeout(text string) (err error) {
	if l.timeout, err = time.ParseDuration(text); err != nil || l.timeout < 0 {
		return errors.New("expected a duration such as 500ms, 30s or 5m")
	}
	return nil
}

// SetMemory reads a size.
func (l *Limits) SetMemory(text string) error {
	bytes, err := humanize.ParseBytes(text)
	if err != nil || bytes == 0 || bytes > math.MaxInt64 {
		return errors.New("expected a size such as 500MB or 4GiB")
	}
	l.memory = int64(bytes)
	return nil
}

// ErrTimeout is the cause of a context that [Limits.Apply] has ended.
var ErrTimeout = errors.New("the time limit was reached")

// Apply puts the limits on the process and on a context. A command that goes on after that has ended, or that
// outgrows its memory all the same, is cut off: the process exits after its last words.
func (l *Limits) Apply(ctx context.Context, lastWords LastWords) (_ context.Context, _ check.Options, finish func()) {
	processors := runtime.GOMAXPROCS(0)
	options := check.Options{Memory: memoryLimit(l.memory), Threads: cmp.Or(int(min(l.Threads, 1<<10)), processors)}
	b := newBrake(lastWords)
	s := &steering{limit: max(options.Memory, memory.Floor), threads: min(options.Threads, processors), brake: b}
	s.start()
	ctx, dismiss := memory.Watch(ctx, s.limit, s.observe)
	b.guard.Store(memory.GuardOf(ctx))
	cancel := func() {}
	if l.timeout > 0 {
		ctx, cancel = context.WithTimeoutCause(ctx, l.timeout, ErrTimeout)
	}
	go b.await(ctx)
	return ctx, options, sync.OnceFunc(func() {
		b.release()
		cancel()
		dismiss()
	})
}
