package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/vassb"
)

type exportFlags struct {
	limits
	files
	monitoring
	questions
	encoding
}

func exportCommand() *cobra.Command {
	var f exportFlags
	cmd := &cobra.Command{
		Use:   "export MODEL -o FILE",
		Short: "Write the problem for a property in DIMACS, OPB or SMT-LIB",
		Long: `Write the problem that an engine would solve for one property, by default deadlock freeness. The engine is
prefix if the net is safe, and otherwise state-equation; bmc and induction unroll the net to the depth of --bound,
by default ` + fmt.Sprint(check.DefaultExportDepth) + `. The header says what each answer means and names the variables; 'reachsat decode' reads a
solver's answer back. For a VASS with balloons the property is its target, and the engine by default state-equation.`,
		Example: `  reachsat export examples/vme.g -p csc -o vme.cnf
  reachsat export examples/philosophers.ll_net --engine state-equation -o philosophers.smt2
  reachsat export examples/philosophers.ll_net -o - --format cnf | cadical`,
		Args: arguments(cobra.ExactArgs(1)),
		RunE: f.run,
	}
	f.questions.register(cmd)
	f.encoding.register(cmd)
	f.files.register(cmd, exportFormatNames()...)
	f.monitoring.register(cmd)
	f.limits.register(cmd)
	cmd.Flags().SortFlags = false
	return cmd
}

func (f *exportFlags) run(cmd *cobra.Command, args []string) error {
	ctx, options, finish := f.start(cmd, &f.monitoring)
	defer finish()
	f.addTo(&options)
	format, err := f.outputFormat()
	if err != nil {
		return err
	} else if format == "" {
		return usageError(cmd, errors.New("-o must say where to write"))
	}
	m, properties, err := f.pose(ctx, cmd, &f.files, args[0], &options)
	switch {
	case err != nil:
		return err
	case m.Kind() == load.Balloons:
		return f.exportBalloons(ctx, cmd, m, properties, format, options)
	case m.Kind() == load.Program:
		return notANet(cmd, args[0], load.Program)
	}
	if len(properties) == 0 && m.Target != nil {
		properties = check.Defaults(m.Model)
	} else if len(properties) == 0 {
		properties, err = check.Named("deadlock-freeness")
	}
	if err != nil {
		return err
	}
	if len(properties) > 1 {
		return usageError(cmd, fmt.Errorf("a file holds one property, and %d are given", len(properties)))
	}
	return f.write(ctx, cmd, func(w io.Writer) error {
		notes, err := check.Export(ctx, w, format, m.Net, m.origin(), properties[0], options)
		warn(cmd, notes)
		return err
	})
}

func (f *exportFlags) exportBalloons(ctx context.Context, cmd *cobra.Command, m *model, asked []check.Property, format string, options check.Options) error {
	if len(asked) > 1 || len(asked) == 1 && asked[0].Name != vassb.Reachability.String() {
		return usageError(cmd, errors.New("of a VASS with balloons, only the target can be exported"))
	}
	return f.write(ctx, cmd, func(w io.Writer) error { return check.ExportVASSB(ctx, w, format, m.Balloons, m.origin(), options) })
}
