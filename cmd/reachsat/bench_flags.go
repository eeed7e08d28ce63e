package main

import (
	textual "encoding"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/bench"
	"github.com/reachsat/reachsat/bench/suite"
	"github.com/reachsat/reachsat/internal/terminal"
	"github.com/reachsat/reachsat/solvers/registry"
)

// suiteFlags replace what a suite says.
type suiteFlags struct {
	dir     string
	jobs    suite.Count
	quiet   bool
	changes []func(*suite.Suite)

	engines, solvers, encodings, tools, properties []string
}

func (f *suiteFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&f.dir, "output", "o", "", "the `DIR` to write to")
	flags.StringSliceVarP(&f.properties, "property", "p", nil, "the properties to ask for, by `NAME`")
	flags.StringSliceVar(&f.engines, "engine", nil, "`ENGINES` between commas, all, or none")
	flags.StringSliceVar(&f.encodings, "encoding", nil, "`ENCODINGS` between commas: KEY=VALUE, KEY=all, default, or all")
	f.path(cmd, "root", "the `DIR` in which to look for the suite's models", func(s *suite.Suite, path string) { s.Root = path })
	f.path(cmd, "expected", "a `FILE` of expected verdicts", func(s *suite.Suite, path string) {
		s.EachGroup(func(g *suite.Group) { g.Expected.File = path })
	})
	f.value(cmd, "timeout", "`DURATION` that each run may take (default 1m)", func(s *suite.Suite) textual.TextUnmarshaler { return &s.Timeout })
	f.value(cmd, "memory", "`SIZE` of memory for each run (default 4GiB)", func(s *suite.Suite) textual.TextUnmarshaler { return &s.Memory })
	f.value(cmd, "threads", "`N` threads for each run (default 1)", func(s *suite.Suite) textual.TextUnmarshaler { return &s.Threads })
	f.jobs.N = 1
	flags.FuncP("jobs", "j", "make `N` runs at a time (default 1)", func(text string) error { return f.jobs.UnmarshalText([]byte(text)) })
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "show no progress")
}

// registerRuns adds those that mean nothing for an export.
func (f *suiteFlags) registerRuns(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.solvers, "solver", nil, "`SOLVERS` between commas, a column each; default, or all that are installed")
	cmd.Flags().StringSliceVar(&f.tools, "tool", nil, "outside `TOOLS` between commas: cunf, verifypn, mist, mpsat, one that the suite defines, all, or none")
	f.value(cmd, "repeat", "make each run `N` times (default 1)", func(s *suite.Suite) textual.TextUnmarshaler { return &s.Repeat })
}

func (f *suiteFlags) value(cmd *cobra.Command, name, usage string, field func(*suite.Suite) textual.TextUnmarshaler) {
	cmd.Flags().Func(name, usage, func(text string) error {
		f.changes = append(f.changes, func(s *suite.Suite) { _ = field(s).UnmarshalText([]byte(text)) }) // it has passed below
		return field(new(suite.Suite)).UnmarshalText([]byte(text))
	})
}

func (f *suiteFlags) path(cmd *cobra.Command, name, usage string, set func(*suite.Suite, string)) {
	cmd.Flags().Func(name, usage, func(text string) error {
		path, err := filepath.Abs(text)
		f.changes = append(f.changes, func(s *suite.Suite) { set(s, path) })
		return err
	})
}

func (f *suiteFlags) plan(cmd *cobra.Command, name string) ([]suite.Job, error) {
	if f.dir == "" || f.dir == standardStream {
		return nil, usageError(cmd, errors.New("name a folder for the results with -o"))
	}
	s, err := suite.Load(name)
	if err != nil {
		return nil, err
	}
	for _, change := range f.changes {
		change(s)
	}
	var solvers []string
	for _, list := range f.solvers {
		solvers = append(solvers, registry.Split(list)...)
	}
	for list, given := range map[*suite.List][]string{&s.Engines: f.engines, &s.Solvers: solvers, &s.Encodings: f.encodings, &s.Tools: f.tools} {
		if given != nil {
			*list = given
		}
	}
	if f.properties != nil {
		s.EachGroup(func(g *suite.Group) { g.Properties, g.Reach, g.Files = f.properties, nil, nil })
	}
	if !f.quiet {
		defer terminal.ShowStatus(cmd.ErrOrStderr(), func() string { return "reading and converting the models" })()
	}
	return s.Plan(cmd.Context(), suite.Setting{Inputs: bench.Inputs(f.dir), Note: noter(cmd), CheckFlags: vetCheckFlags})
}

// vetCheckFlags refuses what check would, and what a suite has a key for.
func vetCheckFlags(words []string) error {
	flags := checkCommand().Flags()
	if err := flags.Parse(words); err != nil {
		return err
	} else if flags.NArg() > 0 {
		return fmt.Errorf("%q is no option of check; an option and its value go into one string", flags.Arg(0))
	}
	for name := range strings.FieldsSeq("property expression file invariant " + kFlag + " engine solver encoding timeout memory threads json mcc") {
		if flags.Changed(name) {
			return fmt.Errorf("bench sets --%s itself", name)
		}
	}
	return nil
}
