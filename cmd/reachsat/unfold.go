package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/internal/picture"
	"github.com/reachsat/reachsat/internal/render"
)

type unfoldFlags struct {
	limits
	files
	monitoring
	json bool
}

func unfoldCommand() *cobra.Command {
	var f unfoldFlags
	cmd := &cobra.Command{
		Use:   "unfold MODEL",
		Short: "Build the complete prefix of a safe net",
		Long: `Build the canonical complete prefix of a safe net, and print its size. The prefix is the same at
any number of threads. A net that is not safe gives a trace to a second token, and exit status 1.`,
		Example: `  reachsat unfold examples/philosophers.ll_net -o philosophers.mci
  reachsat unfold examples/vme.g -o vme-prefix.svg`,
		Args: arguments(cobra.ExactArgs(1)),
		RunE: f.run,
	}
	f.files.register(cmd, "mci", "dot", "svg", "pnml")
	cmd.Flags().BoolVar(&f.json, "json", false, "print the size as a JSON object")
	f.monitoring.register(cmd)
	f.limits.register(cmd)
	return cmd
}

func (f *unfoldFlags) run(cmd *cobra.Command, args []string) error {
	ctx, options, finish := f.start(cmd, &f.monitoring)
	defer finish()
	input, format, err := f.separate(args[0])
	if err != nil {
		return err
	}
	m, err := input.readNet(ctx, cmd, args[0])
	if err != nil {
		return err
	}
	net := m.Net
	start := time.Now()
	prefix, err := unfold.Build(ctx, net, unfold.Options{Threads: options.Threads, Memory: options.Memory})
	elapsed := time.Since(start)
	if unsafe, ok := errors.AsType[*unfold.UnsafeError](err); ok {
		run, err := trace.Replay(net, unsafe.InitialCode, unsafe.Trace)
		if err != nil {
			return err
		}
		cmd.PrintErrf("reachsat: %v\n%s", unsafe, render.Runs(net, []*trace.Run{run}))
		return statusViolated
	} else if err != nil {
		return err
	}
	if format != "" {
		svg := func(w io.Writer) error {
			graph, err := picture.Prefix(prefix)
			if err != nil {
				return suggestDOT(err)
			}
			return writeSVG(ctx, w, graph)
		}
		write := map[string]func(io.Writer) error{"mci": prefix.WriteMCI, "dot": prefix.WriteDOT, "svg": svg, "pnml": prefix.WritePNML}[format]
		if err := f.write(ctx, cmd, write); err != nil {
			return err
		}
	}
	out := resultStream(cmd)
	if f.json {
		return render.PrefixJSON(out, args[0], prefix, elapsed, f.forJSON())
	}
	_, err = fmt.Fprintf(out, "events: %d, conditions: %d, cut-offs: %d\n", prefix.Events(), prefix.Conditions(), prefix.Cutoffs())
	return err
}

// separate returns the flags to read the model by, and the format of the output. Both can be PNML, and
// --format pnml speaks of the output only if nothing else does.
func (f *unfoldFlags) separate(path string) (input files, format string, err error) {
	input = f.files
	input.outputFormats = slices.DeleteFunc(slices.Clone(f.outputFormats), func(name string) bool { return name == "pnml" })
	if format, err = input.outputFormat(); err == nil {
		return input, format, nil
	}
	if load.ImpliesFormat(path) || f.format(false) != "" {
		input = f.files
	}
	format, err = f.outputFormat()
	return input, format, err
}
