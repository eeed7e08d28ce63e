package main

import (
	"context"
	"runtime"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/internal/render"
	"github.com/reachsat/reachsat/internal/stats"
	"github.com/reachsat/reachsat/solvers/registry"
)

// statistics is the flag --stats, and what it gathers.
type statistics struct {
	wanted   bool
	monitor  check.Monitor
	named    []string                 // the solvers of the command line
	versions map[string]func() string // by solver
}

func (s *statistics) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&s.wanted, "stats", false, "also give the time of each phase and engine, sizes, and peak memory")
}

// watch has the work under the context that it returns, and that of the options, reported.
func (s *statistics) watch(ctx context.Context, options *check.Options) context.Context {
	if !s.wanted {
		return ctx
	}
	options.Monitor, s.named, s.versions = &s.monitor, options.Solvers, map[string]func() string{}
	// An outside solver says its version while the model is read, and sooner than it answers a question.
	for _, name := range s.named {
		go s.version(name)()
	}
	return stats.With(ctx, &s.monitor, runtime.GOMAXPROCS(0))
}

// versionTime is how long after its start a solver's version may still hold up a result.
const versionTime = time.Second

func (s *statistics) version(solver string) func() string {
	if s.versions[solver] == nil {
		s.versions[solver] = sync.OnceValue(func() string {
			ctx, cancel := context.WithTimeout(context.Background(), versionTime)
			defer cancel()
			backend, err := registry.Find(solver)
			if err != nil {
				return ""
			}
			version, _ := backend.Probe(ctx) // the check itself reports a solver that does not start
			return version
		})
	}
	return s.versions[solver]
}

// figures returns the statistics so far, for a result of some solver or none, or nil if they are not wanted.
func (s *statistics) figures(solver string) *render.Figures {
	if !s.wanted {
		return nil
	}
	figures := &render.Figures{Stats: s.monitor.Stats()}
	if solver == "" && len(s.named) == 1 {
		solver = s.named[0]
	}
	if solver != "" {
		figures.SolverVersion = s.version(solver)()
	}
	return figures
}
