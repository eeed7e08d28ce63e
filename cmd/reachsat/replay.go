package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/frontends/vassb/tracefile"
	"github.com/reachsat/reachsat/internal/render"
)

type replayFlags struct {
	limits
	files
	pictures pictures
	json     bool
}

func replayCommand() *cobra.Command {
	var f replayFlags
	cmd := &cobra.Command{
		Use:   "replay MODEL TRACE",
		Short: "Fire a trace and show where it ends",
		Long: `Fire a trace and show where it ends. TRACE is a file of transition names between blanks, commas or line
breaks, or the output of 'check --json'. In a list, (a b)*1000 repeats steps, and a first line such as
'initial: x=3' chooses among the model's initial markings. If a step cannot fire, the exit status is 1.

A VASS with balloons takes a list of edges if that leaves no choice of balloon or of contents. A program takes only
the output of 'check --json'. For both, the status is also 1 if such a result is no witness for its property.`,
		Example: `  echo 'dsr+ lds+ ldtack+' | reachsat replay examples/vme.g -
  reachsat check examples/vme.g -p csc --json | reachsat replay examples/vme.g -`,
		Args: arguments(cobra.ExactArgs(2)),
		RunE: f.run,
	}
	cmd.Flags().BoolVar(&f.json, "json", false, "print a JSON object")
	f.pictures.register(cmd)
	f.files.register(cmd)
	f.limits.register(cmd)
	return cmd
}

// levelsTime limits the search for initial levels, which a replay only displays.
const levelsTime = time.Second

// replaying is what could be replayed of a file, and why no more could.
type replaying struct {
	runs    []check.Witness
	failure error
	limited bool // the failure says nothing about the trace
}

func (f *replayFlags) run(cmd *cobra.Command, args []string) error {
	ctx, options, cancel := f.apply(cmd)
	defer cancel()
	ctx, finish := new(monitoring).watch(ctx, cmd, &options)
	defer finish()
	out := cmd.OutOrStdout()
	if aside, err := f.pictures.takesStdout(cmd); err != nil {
		return err
	} else if aside {
		out = cmd.ErrOrStderr()
	}
	m, err := f.readModel(ctx, cmd, args[0])
	if err != nil {
		return err
	}
	text, err := readInput(ctx, cmd, &f.files, args[1], load.Text)
	if err != nil {
		return err
	}
	var r replaying
	switch m.Kind() {
	case load.Net:
		err = r.net(ctx, m.Net, text, options)
	case load.Balloons:
		err = r.balloons(ctx, m.Balloons, text)
	case load.Program:
		err = r.program(ctx, m.Program, text)
	}
	if err != nil {
		return err
	} else if r.limited || r.failure != nil && isLimit(r.failure) {
		cmd.PrintErrf("reachsat: %s: the replay stopped: %v\n", text.Name, r.failure)
		return statusUnknown
	}
	if f.json {
		err = render.ReplayJSON(out, args[0], m.Model, r.runs, r.failure)
	} else {
		_, err = io.WriteString(out, render.Replayed(m.Model, r.runs))
	}
	if err == nil {
		err = f.pictures.writeReplay(ctx, cmd, m, text.Name, r)
	}
	if err == nil && r.failure != nil {
		cmd.PrintErrf("reachsat: %s: %v\n", text.Name, r.failure)
		return statusViolated
	}
	return err
}

func (r *replaying) net(ctx context.Context, net *petri.Net, text *source.File, options check.Options) error {
	scripts, err := trace.Read(text, net)
	if err != nil {
		return err
	}
	brief, cancel := context.WithTimeout(ctx, levelsTime)
	defer cancel()
	initial, err := check.InitialCode(brief, net, options)
	if _, undecided := errors.AsType[*check.UndecidedError](err); err != nil && !undecided {
		return err
	}
	var runs []*trace.Run
	for i := 0; i < len(scripts) && r.failure == nil; i++ {
		var run *trace.Run
		run, r.failure = trace.Play(ctx, net, initial, scripts[i])
		runs = append(runs, run)
	}
	_, blocked := errors.AsType[*trace.BlockedError](r.failure)
	r.runs, r.limited = []check.Witness{{Runs: runs}}, r.failure != nil && !blocked
	return nil
}

func (r *replaying) balloons(ctx context.Context, s *vassb.System, text *source.File) error {
	claims, err := tracefile.Read(text, s)
	for _, claim := range claims {
		var w check.Witness
		if claim.Property == nil {
			w.Balloons, r.failure = vassb.Play(ctx, s, claim.Stem)
		} else {
			w.Why = []string{fmt.Sprintf("%v: violated", *claim.Property)}
			w.Balloons, r.failure = vassb.Replay(ctx, s, *claim.Property, claim.Trace)
		}
		if r.failure != nil {
			break
		}
		r.runs = append(r.runs, w)
	}
	return err
}

func (r *replaying) program(ctx context.Context, p *program.Program, text *source.File) error {
	claims, err := program.ReadClaims(text)
	for _, claim := range claims {
		run, failure := program.Replay(ctx, p, claim.K, claim.Property, claim.Schedule)
		if failure != nil {
			r.failure = fmt.Errorf("%v: %w", claim.Property, failure)
			break
		}
		r.runs = append(r.runs, check.Witness{Program: run, Why: []string{fmt.Sprintf("%v: violated (k = %d)", claim.Property, claim.K)}})
	}
	return err
}
