// Package process is what the commands do to their own process: limits on time, memory and threads, and signals.
package process

import (
	"context"
	"errors"
	"math"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
	"github.com/shirou/gopsutil/v4/mem"

	"github.com/reachsat/reachsat/check"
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

// gcPercent is high because the heap is a few large arrays that live to the end. The collector
// works harder as the memory limit comes near.
const gcPercent = 400

// Apply puts the limits on the process and on a context.
func (l *Limits) Apply(ctx context.Context) (context.Context, check.Options, context.CancelFunc) {
	options := check.Options{Memory: l.memory, Threads: int(min(l.Threads, 1<<10))}
	if options.Memory == 0 {
		options.Memory = availableMemory() / 4 * 3
	}
	if options.Memory > 0 {
		// Below this floor the runtime alone would keep the collector running.
		debug.SetMemoryLimit(max(options.Memory, 32<<20))
	}
	debug.SetGCPercent(gcPercent)
	if options.Threads > 0 && options.Threads < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(options.Threads)
	}
	if l.timeout == 0 {
		return ctx, options, func() {}
	}
	ctx, cancel := context.WithTimeoutCause(ctx, l.timeout, ErrTimeout)
	return ctx, options, cancel
}

// availableMemory returns 0 if the system does not say.
func availableMemory() int64 {
	system, err := mem.VirtualMemory()
	if err != nil {
		return 0
	}
	if container, err := memlimit.FromCgroup(); err == nil {
		return int64(min(system.Available, container))
	}
	return int64(system.Available)
}
