package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/bench/report"
	recorded "github.com/reachsat/reachsat/bench/results"
)

// reporting holds the flags that report and compare share.
type reporting struct {
	report.Options
	match    string
	markdown bool
}

func (r *reporting) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&r.Columns, "column", nil, "keep only the column with this `LABEL`; may be repeated")
	flags.StringVar(&r.match, "match", "", "keep only the instances whose \"MODEL PROPERTY\" this `REGEXP` matches")
	flags.BoolVar(&r.CPU, "cpu", false, "use CPU time, not wall time")
	flags.BoolVar(&r.markdown, "markdown", false, "print the tables as Markdown")
}

func (r *reporting) style() report.Style {
	if r.markdown {
		return report.Markdown
	}
	return report.Plain
}

func (r reporting) read(paths ...string) (made *report.Report, err error) {
	if r.match != "" {
		if r.Match, err = regexp.Compile(r.match); err != nil {
			return nil, fmt.Errorf("--match: %w", err)
		}
	}
	var records []recorded.Record
	for _, path := range paths {
		some, err := recorded.Read(path)
		if err != nil {
			return nil, err
		}
		records = append(records, some...)
	}
	if made, err = report.New(records, r.Options); err != nil {
		return nil, fmt.Errorf("%s: %w", strings.Join(paths, ", "), err)
	}
	return made, nil
}

func reportCommand() *cobra.Command {
	var r reporting
	var csv, html, svg, plot string
	cmd := &cobra.Command{
		Use:   "report DIR|FILE...",
		Short: "Show the results of campaigns as tables, CSV, a page or a plot",
		Long: `Report prints the scores of each column and its speed-up over a baseline. Runs of one column on one
instance are repeats, and their median counts.

Exit status: 0, or 1 if answers disagree.`,
		Example: `  reachsat bench examples/vme.g --engine prefix,explicit -o out
  reachsat bench report out --html report.html
  reachsat bench report out --baseline explicit --instances --markdown
  reachsat bench report out --svg cactus.svg`,
		Args: arguments(cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("plot") && svg == "" {
				return usageError(cmd, errors.New("--plot needs --svg FILE"))
			}
			made, err := r.read(args...)
			if err != nil {
				return err
			}
			outputs := []reportOutput{{svg, func(w io.Writer) error { return made.WritePlot(w, plot) }}, {csv, made.WriteCSV}, {html, made.WriteHTML}}
			if err := writeReport(cmd, outputs, func(w io.Writer) error { return made.WriteText(w, r.style()) }); err != nil {
				return err
			}
			if made.Contradicted() {
				cmd.PrintErrln("reachsat: answers disagree")
				return statusViolated
			}
			return nil
		},
	}
	r.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&csv, "csv", "", "write a row for each run to `FILE`, or - for standard output")
	flags.StringVar(&html, "html", "", "write a page with the tables and plots to `FILE`")
	flags.StringVar(&svg, "svg", "", "write one plot to `FILE`")
	flags.StringVar(&plot, "plot", "cactus", "the `PLOT` for --svg: cactus, phases, scatter[:COLUMN] or growth[:FAMILY[:PROPERTY]]")
	flags.StringArrayVar(&r.Baseline, "baseline", nil, "give speed-ups over the column with this `LABEL`; if repeated, over the fastest of them (default the first)")
	flags.DurationVar(&r.MinTime, "min-time", 0, "give speed-ups only where either column needs this long")
	flags.DurationVar(&r.MinBaselineTime, "min-baseline-time", 0, "give speed-ups only where the baseline needs this long")
	flags.BoolVar(&r.Instances, "instances", false, "also print a row for each instance")
	return cmd
}

type reportOutput struct {
	path  string // "" if it was not asked for
	write func(io.Writer) error
}

// writeReport writes the outputs, and the tables unless one of those takes standard output.
func writeReport(cmd *cobra.Command, outputs []reportOutput, tables func(io.Writer) error) error {
	taken := map[string]bool{}
	for _, o := range outputs {
		if strings.EqualFold(filepath.Ext(o.path), filepath.Ext(recorded.FileName)) {
			return usageError(cmd, fmt.Errorf("%s is named like a results file, so no report is written over it", o.path))
		} else if o.path != "" && taken[o.path] {
			return usageError(cmd, fmt.Errorf("only one output can go to %s", o.path))
		}
		taken[o.path] = true
	}
	if !taken[standardStream] {
		outputs = append(outputs, reportOutput{standardStream, tables})
	}
	for _, o := range outputs {
		if o.path == "" {
			continue
		}
		if err := (&files{output: o.path}).write(cmd.Context(), cmd, o.write); err != nil {
			return err
		}
	}
	return nil
}
