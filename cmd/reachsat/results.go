package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"sync/atomic"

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

	out         io.Writer
	failure     error       // of writing there
	violated    atomic.Bool // the last words read these without waiting for a writer
	unknown     atomic.Bool
	uncertified atomic.Bool // a certificate is still to be written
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
	write := r.spell(m, result, r.figuresFor(result)) // which can take long, and must not hold up giveUp
	r.settle(result.Property, func() { r.emit(cmd, m, result, write) })
}

func (r *results) figuresFor(result check.Result) *render.Figures {
	if r.answeredBy(result.Solver); r.json {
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
	r.failure = cmp.Or(r.failure, write(r.out))
}

func (r *results) count(verdict check.Verdict) {
	r.violated.CompareAndSwap(false, verdict == check.Violated)
	r.unknown.CompareAndSwap(false, verdict == check.Unknown)
}

// status sums up the results so far. A limit that has cut something off counts as an unknown one.
func (r *results) status(cutOff bool) status {
	switch {
	case r.violated.Load():
		return statusViolated
	case cutOff || r.unknown.Load():
		return statusUnknown
	}
	return statusHolds
}

// conclude ends a call whose work has returned an error or nil.
func (r *results) conclude(ctx context.Context, cmd *cobra.Command, err error) error {
	if isLimit(err) {
		return r.giveUp(cmd, err)
	} else if err != nil {
		return err
	}
	return r.outcome(r.pictures.write(ctx, cmd, picturesGrace), false)
}

func (r *results) outcome(err error, cutOff bool) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return cmp.Or(err, r.failure, error(r.status(cutOff)))
}
