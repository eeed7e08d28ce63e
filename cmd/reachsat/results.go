package main

import (
	"bytes"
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
	unsettled
	pictures pictures
	json     bool
	mcc      bool
	listing  bool // of all witnesses
	aside    bool // standard output is taken by a file

	exit    status
	failure error
}

func (r *results) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&r.json, "json", false, "print one JSON object for each property")
	cmd.Flags().BoolVar(&r.mcc, "mcc", false, "print the lines of the Model Checking Contest")
	r.pictures.register(cmd)
	r.monitoring.register(cmd)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if r.json && r.mcc {
			return usageError(cmd, errors.New("choose one of --json and --mcc"))
		}
		return nil
	}
}

func (r *results) print(cmd *cobra.Command, m *model, result check.Result) {
	r.promise(m, result)
	r.mu.Lock()
	figures := r.figuresFor(result)
	r.mu.Unlock()
	write := r.spell(m, result, figures) // which can take long, and must not hold up giveUp
	r.settle(result.Property, func() { r.emit(cmd, m, result, write) })
}

func (r *results) figuresFor(result check.Result) *render.Figures {
	if r.solver = cmp.Or(result.Solver, r.solver); r.json {
		return r.forJSON()
	}
	return nil
}

// spell does all the work of printing a result but the writing.
func (r *results) spell(m *model, result check.Result, figures *render.Figures) (write func(io.Writer) error) {
	if !r.json && !r.mcc {
		style := [...]terminal.Style{check.Holds: terminal.Good, check.Violated: terminal.Bad, check.Unknown: terminal.Doubt}[result.Verdict]
		details := render.Details(m.Model, result)
		return func(w io.Writer) error {
			return terminal.Print(w, render.Label(result), style, result.Verdict.String(), details)
		}
	}
	var line bytes.Buffer
	if r.json {
		_ = render.ResultJSON(&line, m.path, m.Model, result, r.listing, figures) // a buffer never fails
	} else {
		line.WriteString(render.ResultMCC(result))
	}
	return func(w io.Writer) error {
		_, err := line.WriteTo(w)
		return err
	}
}

func (r *results) emit(cmd *cobra.Command, m *model, result check.Result, write func(io.Writer) error) {
	warn(cmd, result.Notes)
	r.pictures.add(m, result)
	r.count(result.Verdict)
	out := cmd.OutOrStdout()
	if r.aside {
		out = cmd.ErrOrStderr()
	}
	r.failure = cmp.Or(r.failure, write(out))
}

func (r *results) count(verdict check.Verdict) {
	if verdict == check.Violated {
		r.exit = statusViolated
	} else if verdict == check.Unknown && r.exit == statusHolds {
		r.exit = statusUnknown
	}
}

func (r *results) outcome() error { return cmp.Or(r.failure, error(r.exit)) }
