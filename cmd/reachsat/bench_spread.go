package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/bench"
	"github.com/reachsat/reachsat/bench/measure"
	recorded "github.com/reachsat/reachsat/bench/results"
)

func mergeCommand() *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use:   "merge DIR|FILE... [-o DIR]",
		Short: "Collect the results of runs that were made elsewhere",
		Long: `Add results files, and those in folders, to the results of a campaign, and write its reports.
A run that is there already is dropped, unless it contradicts the first. Jobs that have no result are listed.

` + benchStatuses,
		Example: `  reachsat bench examples/vme.g -o out --commands | sh
  reachsat bench merge out
  reachsat bench merge out/results.jsonl -o all`,
		Args: arguments(cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if info, err := os.Stat(args[0]); dir == "" && err != nil {
				return fmt.Errorf("%s: %w", args[0], errors.Unwrap(err))
			} else if dir == "" && (len(args) > 1 || !info.IsDir()) {
				return usageError(cmd, errors.New("name a folder for the results with -o"))
			}
			return merge(cmd, cmp.Or(dir, args[0]), args)
		},
	}
	cmd.Flags().StringVarP(&dir, "output", "o", "", "the `DIR` to add them to (default the one folder that is given)")
	return cmd
}

func merge(cmd *cobra.Command, dir string, sources []string) error {
	campaign, err := bench.Open(dir)
	if err != nil {
		return err
	}
	defer campaign.Close()
	missing, err := campaign.Merge(sources...)
	if err != nil {
		return err
	}
	const shown = 10
	for _, run := range missing[:min(len(missing), shown)] {
		noter(cmd)(fmt.Sprint("missing: ", run))
	}
	cmd.PrintErrf("%d runs are recorded, and %d are missing\n", len(campaign.Records), len(missing))
	return conclude(cmd, dir, campaign.Records, len(missing))
}

func jobCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "job FILE",
		Short: "Make one of the runs that 'bench --commands' lists",
		Long:  "Make one run, unless its result is there already, and write that to a file of its own for 'bench merge'.\n\n" + benchStatuses,
		Args:  arguments(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			runner, err := newRunner(cmd)
			if err != nil {
				return err
			}
			record, err := runner.RunFile(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			cmd.PrintErrln(describeRun(record))
			return judge(cmd, []recorded.Record{record}, 0)
		},
	}
}

func superviseCommand() *cobra.Command {
	return &cobra.Command{
		Use: "supervise", Hidden: true, Args: arguments(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return measure.Supervise(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
}
