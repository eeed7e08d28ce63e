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
		Short: "Print the value of a Reach expression",
		Long: `Print the value of a Reach expression for a net: a set, a number, a name or a truth value. Use it to try the parts of
a property. A predicate on the state gets its value in the initial one; 'reachsat check -e' asks about all states.

PLACES, TRANSITIONS and SIGNALS are sets; P"name", T"name" and S"name" are single nodes; PP"regex", TT"regex" and
SS"regex" are those that match. pre and post give neighbours, and card counts. $ reads a place or a signal, and @ says
that a transition is enabled. Put the expression between single quotes, or the shell will change it.`,
		Example: `  reachsat eval examples/vme.g 'pre T"lds+"'
  reachsat eval examples/vme.g 'TRANSITIONS \ T EVENTS'
  reachsat eval examples/vme.g 'gather p in PLACES s.t. card post p > 1 { p }'
  reachsat eval examples/vme.g '@T"dsr+" & ~$S"dtack"'`,
		Args: arguments(cobra.ExactArgs(2)),
		RunE: f.run,
	}
	f.files.register(cmd)
	f.limits.register(cmd)
	return cmd
}

func (f *evalFlags) run(cmd *cobra.Command, args []string) error {
	ctx, options, finish := f.start(cmd, new(monitoring))
	defer finish()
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
