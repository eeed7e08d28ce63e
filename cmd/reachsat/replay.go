package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/internal/render"
	"github.com/reachsat/reachsat/internal/replay"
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

func (f *replayFlags) run(cmd *cobra.Command, args []string) error {
	ctx, options, finish := f.start(cmd, new(monitoring))
	defer finish()
	out := resultStream(cmd)
	m, err := f.readModel(ctx, cmd, args[0])
	if err != nil {
		return err
	}
	text, err := readInput(ctx, cmd, &f.files, args[1], load.Text)
	if err != nil {
		return err
	}
	r, err := replay.File(ctx, m.Model, text, options)
	if err != nil {
		return err
	} else if r.Stopped || r.Failure != nil && isLimit(r.Failure) {
		cmd.PrintErrf("reachsat: %s: the replay stopped: %v\n", text.Name, r.Failure)
		return statusUnknown
	}
	if f.json {
		err = render.ReplayJSON(out, args[0], m.Model, r.Runs, r.Failure)
	} else {
		_, err = io.WriteString(out, render.Replayed(m.Model, r.Runs))
	}
	if err == nil {
		err = f.pictures.writeReplay(ctx, cmd, m, text.Name, r)
	}
	if err == nil && r.Failure != nil {
		cmd.PrintErrf("reachsat: %s: %v\n", text.Name, r.Failure)
		return statusViolated
	}
	return err
}
