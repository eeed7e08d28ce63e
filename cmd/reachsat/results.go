package main

import (
	"cmp"
	"io"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/internal/render"
)

// results prints results and sums them up in an exit status.
type results struct {
	statistics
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
	r.statistics.register(cmd)
	cmd.MarkFlagsMutuallyExclusive("json", "mcc")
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
	var err error
	switch {
	case r.json:
		err = render.ResultJSON(out, m.path, m.Model, result, r.listing, r.figures(result.Solver))
	case r.mcc:
		_, err = io.WriteString(out, render.ResultMCC(result))
	default:
		_, err = io.WriteString(out, render.Result(m.Model, result))
	}
	r.failure = cmp.Or(r.failure, err)
}

func (r *results) outcome() error { return cmp.Or(r.failure, error(r.exit)) }
