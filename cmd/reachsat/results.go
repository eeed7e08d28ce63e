package main

import (
	"cmp"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/internal/render"
	"github.com/reachsat/reachsat/internal/terminal"
)

// results prints results and sums them up in an exit status.
type results struct {
	monitoring
	json    bool
	mcc     bool
	listing bool // of all witnesses
	aside   bool // standard output is taken by a file

	exit    status
	failure error
}

func (r *results) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&r.json, "json", false, "print one JSON object for each property")
	cmd.Flags().BoolVar(&r.mcc, "mcc", false, "print the lines of the Model Checking Contest")
	r.monitoring.register(cmd)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if r.json && r.mcc {
			return usageError(cmd, errors.New("choose one of --json and --mcc"))
		}
		return nil
	}
}

func (r *results) print(cmd *cobra.Command, m *model, result check.Result) {
	warn(cmd, result.Notes)
	if result.Verdict == check.Violated {
		r.exit = statusViolated
	} else if result.Verdict == check.Unknown && r.exit == statusHolds {
		r.exit = statusUnknown
	}
	out := cmd.OutOrStdout()
	if r.aside {
		out = cmd.ErrOrStderr()
	}
	r.solver = cmp.Or(result.Solver, r.solver)
	var err error
	switch {
	case r.json:
		err = render.ResultJSON(out, m.path, m.Model, result, r.listing, r.forJSON())
	case r.mcc:
		_, err = io.WriteString(out, render.ResultMCC(result))
	default:
		style := [...]terminal.Style{check.Holds: terminal.Good, check.Violated: terminal.Bad, check.Unknown: terminal.Doubt}[result.Verdict]
		err = terminal.Print(out, render.Label(result), style, result.Verdict.String(), render.Details(m.Model, result))
	}
	r.failure = cmp.Or(r.failure, err)
}

func (r *results) outcome() error { return cmp.Or(r.failure, error(r.exit)) }
