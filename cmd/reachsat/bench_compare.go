package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/bench/report"
)

func compareCommand() *cobra.Command {
	var r reporting
	var columns [2]string
	var strict bool
	thresholds := report.DefaultThresholds()
	cmd := &cobra.Command{
		Use:   "compare A B",
		Short: "Show what changed beyond noise from one campaign to another",
		Long: `Compare shows the verdicts that differ, the instances gained and lost, and the times that changed.
A and B are folders or results files. Columns are matched by name, unless each has only one.

Exit status: 0, or 1 if a verdict differs or, with --strict, B is worse.`,
		Example: `  reachsat bench examples/vme.g -p csc --engine prefix,explicit -o before
  reachsat bench examples/vme.g -p csc --engine prefix,explicit -o after
  reachsat bench compare before after
  reachsat bench compare after after --column-a prefix --column-b explicit`,
		Args: arguments(cobra.ExactArgs(2)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if !(min(thresholds.Tested, thresholds.Untested) >= 1) || thresholds.Absolute < 0 {
				return usageError(cmd, errors.New("a factor must be at least 1, and --min-change at least 0"))
			}
			var sides [2]*report.Report
			var failures [2]error
			for i, side := range []reporting{r, r} {
				if columns[i] != "" {
					side.Columns = []string{columns[i]}
				}
				sides[i], failures[i] = side.read(args[i])
			}
			if err := cmp.Or(failures[:]...); err != nil {
				return err
			}
			comparison, err := report.Compare(sides[0], sides[1], thresholds)
			if err == nil {
				err = comparison.WriteText(cmd.OutOrStdout(), r.style())
			}
			if err == nil && (comparison.Contradicted() || strict && comparison.Worse()) {
				return statusViolated
			}
			return err
		},
	}
	r.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&columns[0], "column-a", "", "take only the column with this `LABEL` from A")
	flags.StringVar(&columns[1], "column-b", "", "take only the column with this `LABEL` from B")
	flags.Float64Var(&thresholds.Tested, "factor", thresholds.Tested, "the least `RATIO` that counts where a test backs it")
	flags.Float64Var(&thresholds.Untested, "single-factor", thresholds.Untested, "the least `RATIO` that counts between two single runs")
	flags.DurationVar(&thresholds.Absolute, "min-change", thresholds.Absolute, "the least difference that counts on one instance")
	flags.BoolVar(&strict, "strict", false, "also fail if B loses an instance or is slower")
	return cmd
}
