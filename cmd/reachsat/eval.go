package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/source"
)

type evalFlags struct {
	limits
	files
}

func evalCommand() *cobra.Command {
	var f evalFlags
	cmd := &cobra.Command{
		Use:   "eval MODEL EXPRESSION",
		Short: "Print the value of a constant Reach expression",
		Example: `  reachsat eval examples/vme.g 'pre T"lds+"'
  reachsat eval examples/vme.g 'TRANSITIONS \ T EVENTS'`,
		Args: arguments(cobra.ExactArgs(2)),
		RunE: f.run,
	}
	f.files.register(cmd)
	f.limits.register(cmd)
	return cmd
}

func (f *evalFlags) run(cmd *cobra.Command, args []string) error {
	ctx, options, cancel := f.apply(cmd)
	defer cancel()
	m, err := f.readNet(ctx, cmd, args[0])
	if err != nil {
		return err
	}
	value, notes, err := check.Evaluate(ctx, m.Net, &source.File{Name: "<expression>", Text: args[1]}, options)
	if err != nil {
		return err
	}
	warn(cmd, notes)
	_, err = fmt.Fprintln(cmd.OutOrStdout(), value)
	return err
}
