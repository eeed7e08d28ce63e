package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/bench"
	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/source"
)

type exportSuiteFlags struct {
	suiteFlags
	format string
}

func exportSuiteCommand() *cobra.Command {
	var f exportSuiteFlags
	cmd := &cobra.Command{
		Use:   "export SUITE -o DIR",
		Short: "Write a whole suite as a benchmark set in DIMACS, OPB or SMT-LIB",
		Long: `Write a file for each model, property, engine and encoding of a suite, as 'reachsat export' does, and DIR/` + bench.IndexFile + `
with the answer that a solver must give to each. What cannot be exported is listed there with the reason.`,
		Example: `  reachsat bench export examples/vme.g -p csc,usc --encoding tseitin=all -o dimacs
  reachsat bench export examples/suite.toml --engine state-equation --format smt2 -o smtlib`,
		Args: arguments(cobra.ExactArgs(1)),
		RunE: f.run,
	}
	f.register(cmd)
	cmd.Flags().StringVar(&f.format, "format", "cnf", "the `FORMAT` of the files: "+strings.Join(exportFormatNames(), ", "))
	return cmd
}

func exportFormatNames() []string {
	return slices.Collect(source.Names(check.ExportFormats(), func(f check.ExportFormat) string { return f.Name }))
}

func (f *exportSuiteFlags) run(cmd *cobra.Command, args []string) error {
	if f.format = strings.ToLower(f.format); !slices.Contains(exportFormatNames(), f.format) {
		return usageError(cmd, fmt.Errorf("there is no format %q; the formats are: %s", f.format, strings.Join(exportFormatNames(), ", ")))
	}
	f.tools, f.solvers = []string{"none"}, []string{"default"}
	jobs, err := f.plan(cmd, args[0])
	if err != nil {
		return err
	}
	runner, err := newRunner(cmd)
	if err != nil {
		return err
	}
	jobs = bench.Exportable(jobs)
	meter, written := newRunMeter(cmd, 0, len(jobs), f.quiet), 0
	err = runner.Export(cmd.Context(), jobs, f.dir, f.format, f.jobs.N, func(p bench.Problem) {
		if p.File == "" {
			meter.step(fmt.Sprintf("%v: not exported: %s", p.Run, p.Failure), true)
			return
		}
		written++
		meter.step(p.File+": "+p.Status(), false)
	})
	if meter.stop(); err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%d of %d problems are written; see %s\n", written, len(jobs), filepath.Join(f.dir, bench.IndexFile))
	if err == nil && written == 0 {
		return statusUnknown
	}
	return err
}
