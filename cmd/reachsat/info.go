package main

import (
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/vassb"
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
	ctx, options, cancel := f.apply(cmd)
	defer cancel()
	ctx, finish := new(monitoring).watch(ctx, cmd, &options)
	defer finish()
	m, err := f.readModel(ctx, cmd, args[0])
	if err != nil {
		return err
	}
	info := render.Describe(m.path, m.Model)
	target, targetless := vassb.Reachability.String(), m.Balloons != nil && info.Targets == nil
	for _, p := range catalogue() {
		if slices.Contains(p.kinds, m.Kind()) && (!p.stgOnly || m.Net.STG) && (!targetless || p.Name != target) {
			info.Properties = append(info.Properties, p.Name)
		}
	}
	switch {
	case targetless:
		info.Defaults = []string{}
	case m.Target != nil:
		info.Defaults = []string{target}
	default:
		for _, p := range check.Defaults(m.Model) {
			info.Defaults = append(info.Defaults, p.Name)
		}
	}
	if f.json {
		return render.Line(cmd.OutOrStdout(), info)
	}
	_, err = io.WriteString(cmd.OutOrStdout(), info.Text())
	return err
}
