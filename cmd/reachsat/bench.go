package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/bench"
	"github.com/reachsat/reachsat/bench/report"
	recorded "github.com/reachsat/reachsat/bench/results"
	"github.com/reachsat/reachsat/bench/suite"
	"github.com/reachsat/reachsat/internal/atomicfile"
)

const benchStatuses = `Exit status: 0 all runs are recorded and agree, 1 two answers or an answer and the expected verdict disagree,
2 bad input or usage, 3 runs are still to be made, 4 a run crashed.`

type benchFlags struct {
	suiteFlags
	commands, retry bool
}

func benchCommand() *cobra.Command {
	var f benchFlags
	var builtins strings.Builder
	cmd := &cobra.Command{
		Use:   "bench SUITE -o DIR",
		Short: "Compare engines, encodings, solvers and other tools on many models",
		Example: `  reachsat bench quick -o out
  reachsat bench examples/suite.toml -o example
  reachsat bench examples/vme.g -p csc --engine prefix --encoding at-most-one=all --timeout 10s -o vme`,
		Args: arguments(cobra.ExactArgs(1)),
		RunE: f.run,
	}
	for _, builtin := range suite.Builtins() {
		fmt.Fprintf(&builtins, "\n  %-12s%s", builtin.Name, builtin.Summary)
	}
	cmd.Long = `Run models x properties x engines x solvers x encodings, each as a process with limits on time and memory.
Each run is a line of DIR/results.jsonl; at the end come a table, DIR/results.csv and DIR/report.html.
The same command carries on where an earlier one was stopped. Options replace what the suite says.

SUITE is a TOML file, a model, a folder of models, or one of these:` + builtins.String() + "\n\n" + benchStatuses
	f.register(cmd)
	f.registerRuns(cmd)
	cmd.Flags().BoolVar(&f.retry, "retry", false, "make the runs that crashed again")
	cmd.Flags().BoolVar(&f.commands, "commands", false, "print the remaining runs as shell commands, for 'bench merge' to collect")
	cmd.AddCommand(reportCommand(), compareCommand(), mergeCommand(), exportSuiteCommand(), jobCommand(), superviseCommand())
	return cmd
}

func (f *benchFlags) run(cmd *cobra.Command, args []string) error {
	jobs, err := f.plan(cmd, args[0])
	if err != nil {
		return err
	}
	runner, err := newRunner(cmd)
	if err != nil {
		return err
	}
	campaign, err := bench.Open(f.dir)
	if err != nil {
		return err
	}
	defer campaign.Close()
	pending, err := campaign.Resume(jobs, f.retry, noter(cmd))
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(campaign.Records, func(r recorded.Record) bool { return r.Reachsat != runner.Version }); i >= 0 {
		noter(cmd)(fmt.Sprintf("%s keeps runs of version %s; to measure this one, use another folder", f.dir, campaign.Records[i].Reachsat))
	}
	cmd.PrintErrf("%d runs, of which %d are done\n", len(jobs), len(jobs)-len(pending))
	if f.commands {
		return printCommands(cmd, campaign, runner, pending)
	}
	meter, left := newRunMeter(cmd, len(jobs)-len(pending), len(jobs), f.quiet), len(pending)
	err = campaign.Run(cmd.Context(), runner, pending, f.jobs.N, func(r recorded.Record) {
		left--
		meter.step(describeRun(r), r.Wrong() || r.Status == recorded.Error)
	})
	if meter.stop(); err != nil && cmd.Context().Err() == nil {
		return err
	} else if left > 0 {
		noter(cmd)(fmt.Sprintf("interrupted with %d runs to go; the same command carries on", left))
	}
	return conclude(cmd, f.dir, campaign.Records, left)
}

func printCommands(cmd *cobra.Command, campaign *bench.Campaign, runner bench.Runner, jobs []suite.Job) error {
	lines, err := campaign.Issue(runner, jobs)
	if err == nil && len(lines) > 0 {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), strings.Join(lines, "\n"))
	}
	return err
}

func newRunner(cmd *cobra.Command) (bench.Runner, error) {
	self, err := os.Executable()
	return bench.NewRunner(self, cmd.Root().Version), err
}

func noter(cmd *cobra.Command) func(string) {
	return func(text string) { cmd.PrintErrln("reachsat:", text) }
}

// conclude writes the reports, even after an interruption, and returns the exit status.
func conclude(cmd *cobra.Command, dir string, records []recorded.Record, missing int) error {
	if len(records) > 0 {
		made, err := report.New(records, report.Options{})
		if err != nil {
			return err
		}
		page := filepath.Join(dir, "report.html")
		if err := errors.Join(
			atomicfile.Write(filepath.Join(dir, "results.csv"), made.WriteCSV), atomicfile.Write(page, made.WriteHTML),
			made.WriteText(cmd.OutOrStdout(), report.Plain),
		); err != nil {
			return err
		}
		cmd.PrintErrln("The report is", page)
	}
	return judge(cmd, records, missing)
}

func judge(cmd *cobra.Command, records []recorded.Record, missing int) status {
	exit, note := statusHolds, noter(cmd)
	if missing > 0 {
		exit = statusUnknown
	}
	for _, r := range records {
		if r.Status == recorded.Error {
			if note(fmt.Sprintf("CRASH: %v: %s", r.Run, recorded.Printable(r.Reason))); !r.Distrusted {
				exit = statusInternal
			}
		}
	}
	for _, d := range recorded.Disagreements(records) {
		if d.Excused() {
			note(fmt.Sprint("a distrusted tool disagrees: ", d))
		} else {
			note(fmt.Sprint("DISAGREEMENT: ", d))
			exit = statusViolated
		}
	}
	return exit
}
