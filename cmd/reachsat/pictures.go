package main

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/internal/page"
	"github.com/reachsat/reachsat/internal/replay"
	"github.com/reachsat/reachsat/internal/vcd"
)

// How long traces and layouts may take after a limit or a signal, and when the process is about to be ended.
// The files are written even so, with the verdicts and whatever else is ready.
const (
	picturesGrace     = 300 * time.Millisecond
	lastPicturesGrace = 20 * time.Millisecond
)

// pictures are the files that show the results of a call.
type pictures struct {
	html, vcd string

	mu      sync.Mutex // since a limit may end the call at any time
	report  page.Report
	written []*string
}

func (p *pictures) register(cmd *cobra.Command) {
	outputVar(cmd, &p.html, "html", "", "write a page with the verdicts and a trace player to `FILE`")
	outputVar(cmd, &p.vcd, "vcd", "", "write the traces to `FILE` as a waveform, for GTKWave")
}

func (p *pictures) add(m *model, result check.Result) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.html == "" && p.vcd == "" {
		return
	}
	if p.report.Model == nil || len(result.Witnesses) > 0 { // a property that is given up may come without its model
		p.report.Path, p.report.Model = m.path, m.Model
		if m.path == standardStream {
			p.report.Path = stdinName
		}
	}
	p.report.Results = append(p.report.Results, result)
}

func (p *pictures) write(ctx context.Context, cmd *cobra.Command, grace time.Duration) error {
	p.mu.Lock()
	report := p.report
	p.mu.Unlock()
	if report.Model == nil {
		return nil
	}
	extended, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	defer cancel(nil)
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, func() { cancel(context.Cause(ctx)) }) })()
	if p.vcd != "" && !slices.ContainsFunc(report.Results, func(r check.Result) bool { return len(r.Witnesses) > 0 }) {
		cmd.PrintErrf("reachsat: warning: there is no trace, so %s has no waveform\n", p.vcd)
	}
	return errors.Join(
		p.writeOnce(cmd, &p.html, func(w io.Writer) error { return page.Write(extended, w, report) }),
		p.writeOnce(cmd, &p.vcd, func(w io.Writer) error { return vcd.Write(extended, w, report.Model, report.Results) }),
	)
}

// writeOnce writes a file unless a call that is being given up has done so meanwhile, or the other way round.
func (p *pictures) writeOnce(cmd *cobra.Command, path *string, write func(io.Writer) error) error {
	if *path == "" {
		return nil
	}
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if slices.Contains(p.written, path) {
		return nil
	}
	p.written = append(p.written, path)
	return writeOutput(cmd, *path, func(w io.Writer) error {
		_, err := content.WriteTo(w)
		return err
	})
}

// writeLast is for a call that is given up.
func (p *pictures) writeLast(cmd *cobra.Command, cause error) error {
	ended, cancel := context.WithCancelCause(context.Background())
	cancel(cause)
	return p.write(ended, cmd, lastPicturesGrace)
}

// writeReplay shows a replay as one result.
func (p *pictures) writeReplay(ctx context.Context, cmd *cobra.Command, m *model, name string, r replay.Outcome) error {
	result := check.Result{Property: check.Property{Name: name}, Verdict: check.Holds, Witnesses: r.Runs}
	if p.report.Replay = true; r.Failure != nil {
		result.Verdict, result.Reason = check.Violated, r.Failure.Error()
	}
	p.add(m, result)
	return p.write(ctx, cmd, picturesGrace)
}
