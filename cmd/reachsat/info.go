package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/internal/catalogue"
	"github.com/reachsat/reachsat/internal/render"
)

type infoFlags struct {
	limits
	files
	json bool
}

func infoCommand() *cobra.Command {
	var f infoFlags
	cmd := &cobra.Command{
		Use:   "info MODEL",
		Short: "Describe a model, and list the properties that it has",
		Long: `Describe a model without exploring it: its format, kind and size, its signals, features and structural classes,
its target, the properties that 'check -p' takes for it, and those that 'check' takes by default.`,
		Example: `  reachsat info examples/vme.g
  reachsat info examples/warehouse.pnml --json`,
		SuggestFor: []string{"stats", "describe", "show", "size"},
		Args:       arguments(cobra.ExactArgs(1)),
		RunE:       f.run,
	}
	cmd.Flags().BoolVar(&f.json, "json", false, "print a JSON object")
	f.files.register(cmd)
	f.limits.register(cmd)
	return cmd
}

func (f *infoFlags) run(cmd *cobra.Command, args []string) error {
	ctx, _, finish := f.start(cmd, new(monitoring))
	defer finish()
	m, err := f.readModel(ctx, cmd, args[0])
	if err != nil {
		return err
	}
	info := render.Describe(m.path, m.Model)
	info.Properties, info.Defaults = catalogue.Of(m.Model)
	if f.json {
		return render.Line(cmd.OutOrStdout(), info)
	}
	_, err = io.WriteString(cmd.OutOrStdout(), info.Text())
	return err
}
