package main

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/internal/process"
	"github.com/reachsat/reachsat/internal/render"
	"github.com/reachsat/reachsat/internal/stats"
	"github.com/reachsat/reachsat/internal/terminal"
	"github.com/reachsat/reachsat/solvers/registry"
)

// monitoring shows the progress of a command, and its statistics under --stats.
type monitoring struct {
	stats   bool
	inJSON  atomic.Bool // the statistics have been printed there
	monitor check.Monitor

	solver  atomic.Pointer[string] // that gave the last answer, or the only one that was named
	version func(solver string) string
}

func (m *monitoring) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&m.stats, "stats", false, "also give the time of each phase and engine, sizes, and peak memory")
}

// watch has the work under the context that it returns, and that of the options, shown until finish.
func (m *monitoring) watch(ctx context.Context, cmd *cobra.Command, options *check.Options) (_ context.Context, finish func()) {
	// The line of progress would erase what is being typed.
	typed := slices.Contains(cmd.Flags().Args(), standardStream) && terminal.IsKeyboard(cmd.InOrStdin())
	live := terminal.HasStatus(cmd.ErrOrStderr()) && !typed
	if !m.stats && !live {
		return ctx, func() {}
	}
	options.Monitor = &m.monitor
	started, stop := time.Now(), func() {}
	if live {
		stop = sync.OnceFunc(terminal.ShowStatus(cmd.ErrOrStderr(), m.progress(started)))
		context.AfterFunc(ctx, stop) // a limit may end the process without finish
	}
	if m.stats {
		if m.version = askVersions(ctx, options.Solvers); len(options.Solvers) == 1 {
			m.answeredBy(options.Solvers[0])
		}
	}
	return stats.With(ctx, &m.monitor, options.Threads), func() {
		// After a mistake in the call there is nothing to tell.
		if stop(); m.stats && !m.inJSON.Load() && slices.Max(new(m.monitor.Stats()).Phases[check.PhaseRead+1:]) > 0 {
			elapsed := time.Since(started)
			cmd.PrintErr(m.figures().Text(elapsed))
		}
	}
}

// looksBack is how many of the latest lines of progress count for the phase, which would flicker if only one did.
const looksBack = 4

func (m *monitoring) progress(started time.Time) func() string {
	looks := make([]check.Stats, looksBack)
	return func() string {
		earlier, now := looks[0], m.monitor.Stats()
		looks = append(looks[1:], now)
		return render.Progress(earlier, now, time.Since(started))
	}
}

// versionTime is how long after its start a solver's version may still hold up a result.
const versionTime = time.Second

// askVersions has the named solvers say them while the model is read, which is sooner than they answer a question.
// Any other solver is embedded, and says it at once.
func askVersions(ctx context.Context, named []string) func(solver string) string {
	ask := func(solver string) string {
		ctx, cancel := context.WithTimeout(ctx, versionTime)
		defer cancel()
		backend, err := registry.Find(solver)
		if err != nil {
			return ""
		}
		version, _ := backend.Version(ctx) // the check itself reports a solver that does not start
		return version
	}
	asked := map[string]func() string{}
	for _, solver := range named {
		asked[solver] = sync.OnceValue(func() string { return ask(solver) })
		go asked[solver]()
	}
	return func(solver string) string {
		if answer := asked[solver]; answer != nil {
			return answer()
		}
		return ask(solver)
	}
}

func (m *monitoring) answeredBy(solver string) {
	if solver != "" {
		m.solver.Store(&solver)
	}
}

func (m *monitoring) figures() *render.Figures {
	figures := &render.Figures{Stats: m.monitor.Stats(), PeakMemory: process.PeakMemory()}
	if figures.Solver = *cmp.Or(m.solver.Load(), &figures.LastSolver); figures.Solver != "" {
		figures.SolverVersion = m.version(figures.Solver)
	}
	return figures
}

// forJSON returns the statistics so far, or nil if they are not wanted.
func (m *monitoring) forJSON() *render.Figures {
	if m.inJSON.Store(true); !m.stats {
		return nil
	}
	return m.figures()
}
