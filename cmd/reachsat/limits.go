package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/process"
)

// limits are the flags that bound a command.
type limits struct{ process.Limits }

func (l *limits) register(cmd *cobra.Command) {
	cmd.Flags().Func("timeout", "`DURATION` that the whole call may take, such as 30s or 5m (default none)", l.SetTimeout)
	cmd.Flags().Func("memory", "`SIZE` of memory to stay within, such as 4GiB (default three quarters of what is available)", l.SetMemory)
	cmd.Flags().UintVar(&l.Threads, "threads", 0, "use `N` threads; 1 gives repeatable output (default all processors)")
}

// start puts a command that has no results to give under its limits, and shows its work, until finish.
func (l *limits) start(cmd *cobra.Command, m *monitoring) (_ context.Context, _ check.Options, finish func()) {
	ctx, options, release := l.Apply(cmd.Context(), complaint())
	ctx, stop := m.watch(ctx, cmd, &options)
	return ctx, options, func() {
		stop()
		release()
	}
}

// complaint is the last words of a command that a limit cuts off, unless it has results to give.
func complaint() process.LastWords { return process.Complaint("reachsat: ", int(statusUnknown)) }

func isLimit(err error) bool {
	for _, limit := range []error{
		process.ErrTimeout, context.Canceled, memory.ErrLimit, unfold.ErrTooLarge, cnf.ErrTooLarge, reach.ErrTooLarge,
		program.ErrTooLarge, semilinear.ErrOverflow,
	} {
		if errors.Is(err, limit) {
			return true
		}
	}
	return false
}
