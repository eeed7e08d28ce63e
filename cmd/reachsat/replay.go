package main

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/render"
)

type replayFlags struct {
	limits
	files
	json bool
}

func replayCommand() *cobra.Command {
	var f replayFlags
	cmd := &cobra.Command{
		Use:   "replay MODEL TRACE",
		Short: "Fire a trace and show where it ends",
		Long: `Fire a trace and show where it ends. TRACE is a file of transition names between blanks, commas or line
breaks, or the output of 'check --json'. In a list, (a b)*1000 repeats steps, and a first line such as
'initial: x=3' chooses among the model's initial markings. If a step cannot fire, the exit status is 1.`,
		Example: `  echo 'dsr+ lds+ ldtack+' | reachsat replay examples/vme.g -
  reachsat check examples/vme.g -p csc --json | reachsat replay examples/vme.g -`,
		Args: arguments(cobra.ExactArgs(2)),
		RunE: f.run,
	}
	cmd.Flags().BoolVar(&f.json, "json", false, "print a JSON object")
	f.files.register(cmd)
	f.limits.register(cmd)
	return cmd
}

// levelsTime limits the search for initial levels, which a replay only displays.
const levelsTime = time.Second

func (f *replayFlags) run(cmd *cobra.Command, args []string) error {
	ctx, options, cancel := f.apply(cmd)
	defer cancel()
	m, err := f.readModel(ctx, cmd, args[0])
	if err != nil {
		return err
	}
	net := m.Net
	text, err := readInput(ctx, cmd, &f.files, args[1], load.Text)
	if err != nil {
		return err
	}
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
	var blocked error
	for i := 0; i < len(scripts) && blocked == nil; i++ {
		var run *trace.Run
		run, blocked = trace.Play(ctx, net, initial, scripts[i])
		runs = append(runs, run)
	}
	if _, ok := errors.AsType[*trace.BlockedError](blocked); blocked != nil && !ok {
		cmd.PrintErrf("reachsat: %s: the replay stopped: %v\n", text.Name, blocked)
		return statusUnknown
	}
	if f.json {
		err = render.ReplayJSON(cmd.OutOrStdout(), args[0], net, runs, blocked)
	} else {
		_, err = io.WriteString(cmd.OutOrStdout(), render.Runs(net, runs))
	}
	if err == nil && blocked != nil {
		cmd.PrintErrf("reachsat: %s: %v\n", text.Name, blocked)
		return statusViolated
	}
	return err
}
