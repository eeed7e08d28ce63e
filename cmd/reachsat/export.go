package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/petri"
)

type exportFlags struct {
	limits
	files
	questions
	engine string
}

func exportCommand() *cobra.Command {
	var f exportFlags
	cmd := &cobra.Command{
		Use:   "export MODEL -o FILE",
		Short: "Write the SAT problem for a property in DIMACS",
		Long: `Write the clauses that the prefix engine would solve for one property, by default deadlock freeness.
They are satisfiable exactly if the property is violated. The header names the variables of the events.`,
		Example: `  reachsat export examples/vme.g -p csc -o vme.cnf
  reachsat export examples/philosophers.ll_net -o - | cadical`,
		Args: arguments(cobra.ExactArgs(1)),
		RunE: f.run,
	}
	f.questions.register(cmd)
	cmd.Flags().StringVar(&f.engine, "engine", "prefix", "the `ENGINE` whose problem to write")
	f.files.register(cmd, "cnf")
	f.limits.register(cmd)
	cmd.Flags().SortFlags = false
	return cmd
}

func (f *exportFlags) run(cmd *cobra.Command, args []string) error {
	ctx, options, cancel := f.apply(cmd)
	defer cancel()
	if format, err := f.outputFormat(); err != nil {
		return err
	} else if format == "" {
		return usageError(cmd, errors.New("-o must say where to write"))
	}
	if f.engine != "prefix" && f.engine != "auto" {
		return fmt.Errorf("only the prefix engine has a problem to export, not %q", f.engine)
	}
	net, properties, err := f.pose(ctx, cmd, &f.files, args[0], &options, func(*petri.Net) []string { return []string{"deadlock-freeness"} })
	if err != nil {
		return err
	}
	if len(properties) > 1 {
		return usageError(cmd, fmt.Errorf("a file holds one property, and %d are given", len(properties)))
	}
	return f.write(ctx, cmd, func(w io.Writer) error {
		notes, err := check.ExportDIMACS(ctx, w, net, properties[0], options)
		warn(cmd, notes)
		return err
	})
}
