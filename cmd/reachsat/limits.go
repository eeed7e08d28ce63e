package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
	"github.com/shirou/gopsutil/v4/mem"
	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/internal/memory"
)

// limits are the flags that bound a command.
type limits struct {
	timeout time.Duration
	memory  byteCount
	threads uint
}

func (l *limits) register(cmd *cobra.Command) {
	cmd.Flags().DurationVar(&l.timeout, "timeout", 0, "time limit for the whole call, such as 30s or 5m (default none)")
	cmd.Flags().Var(&l.memory, "memory", "memory limit, such as 4GiB (default three quarters of what is available)")
	cmd.Flags().UintVar(&l.threads, "threads", 0, "threads to use; 1 gives repeatable output (default all processors)")
}

var errTimeout = errors.New("the time limit was reached")

// gcPercent is high because the heap is a few large arrays that live to the end. The collector
// works harder as the memory limit comes near.
const gcPercent = 400

// apply puts the limits on the process and on the command's context.
func (l *limits) apply(cmd *cobra.Command) (context.Context, check.Options, context.CancelFunc) {
	options := check.Options{Memory: int64(l.memory), Threads: int(min(l.threads, 1<<10))}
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
	for _, limit := range []error{errTimeout, context.Canceled, memory.ErrLimit, unfold.ErrTooLarge, reach.ErrTooLarge} {
		if errors.Is(err, limit) {
			return true
		}
	}
	return false
}

type byteCount int64

func (b *byteCount) Type() string { return "size" }

func (b *byteCount) String() string {
	if *b == 0 {
		return ""
	}
	return humanize.IBytes(uint64(*b))
}

func (b *byteCount) Set(text string) error {
	n, err := humanize.ParseBytes(text)
	if err != nil || n == 0 || n > math.MaxInt64 {
		return fmt.Errorf("expected a size such as 500MB or 4GiB")
	}
	*b = byteCount(n)
	return nil
}
