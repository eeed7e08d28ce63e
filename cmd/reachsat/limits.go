package main

import (
	"context"
	"errors"
	"math"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
	"github.com/shirou/gopsutil/v4/mem"
	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/frontends/vassb/shift"
	"github.com/reachsat/reachsat/internal/memory"
)

// limits are the flags that bound a command.
type limits struct {
	timeout time.Duration
	memory  int64
	threads uint
}

func (l *limits) register(cmd *cobra.Command) {
	cmd.Flags().Func("timeout", "`DURATION` that the whole call may take, such as 30s or 5m (default none)", l.setTimeout)
	cmd.Flags().Func("memory", "`SIZE` of memory to stay within, such as 4GiB (default three quarters of what is available)", l.setMemory)
	cmd.Flags().UintVar(&l.threads, "threads", 0, "threads to use; 1 gives repeatable output (default all processors)")
}

func (l *limits) setTimeout(text string) (err error) {
	if l.timeout, err = time.ParseDuration(text); err != nil || l.timeout < 0 {
		return errors.New("expected a duration such as 500ms, 30s or 5m")
	}
	return nil
}

func (l *limits) setMemory(text string) error {
	bytes, err := humanize.ParseBytes(text)
	if err != nil || bytes == 0 || bytes > math.MaxInt64 {
		return errors.New("expected a size such as 500MB or 4GiB")
	}
	l.memory = int64(bytes)
	return nil
}

var errTimeout = errors.New("the time limit was reached")

// gcPercent is high because the heap is a few large arrays that live to the end. The collector
// works harder as the memory limit comes near.
const gcPercent = 400

// apply puts the limits on the process and on the command's context.
func (l *limits) apply(cmd *cobra.Command) (context.Context, check.Options, context.CancelFunc) {
	options := check.Options{Memory: l.memory, Threads: int(min(l.threads, 1<<10))}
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
		return cmd.Context(), options, func() {}
	}
	ctx, cancel := context.WithTimeoutCause(cmd.Context(), l.timeout, errTimeout)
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

func isLimit(err error) bool {
	for _, limit := range []error{
		errTimeout, context.Canceled, memory.ErrLimit, unfold.ErrTooLarge, cnf.ErrTooLarge, reach.ErrTooLarge,
		program.ErrTooLarge, shift.ErrTooLarge, semilinear.ErrOverflow,
	} {
		if errors.Is(err, limit) {
			return true
		}
	}
	return false
}
