package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/source"
)

type convertFlags struct {
	limits
	files
	monitoring
	resumptions
	properties []string
	target     string
}

func convertCommand() *cobra.Command {
	var f convertFlags
	cmd := &cobra.Command{
		Use:   "convert MODEL -o FILE",
		Short: "Write a model in another format, or reduce it to a simpler kind",
		Long: `Write a net in another format. What changes firing and cannot be expressed there is an error, and then
nothing is written. A warning says what is renamed, and if signals or a target are left out.

A program becomes a VASS with balloons, or a net, whose target is reachable exactly if the property of -p, by default
assertions, is violated. A VASS with balloons becomes a net likewise. Among the formats of nets only spec holds a
target; for the others, --target writes it as a formula for 'check -f'.

--format names the format of FILE if its extension does not, and otherwise that of MODEL.
To name both, write --format FROM,TO.`,
		Example: `  reachsat convert examples/philosophers.ll_net -o philosophers.pnml
  reachsat convert examples/programs/livelock.prog -p fair-termination -k 1 -o livelock.vassb
  reachsat convert - -o - --format ll_net,lola < examples/philosophers.ll_net`,
		Args: arguments(cobra.ExactArgs(1)),
		RunE: f.run,
	}
	f.files.register(cmd)
	f.register(cmd, "")
	return cmd
}

// register adds all flags but --format.
func (f *convertFlags) register(cmd *cobra.Command, output string) {
	f.output = output
	outputVar(cmd, &f.output, "output", "o", "write to `FILE`, or - for standard output").Annotations[sharingMark] = []string{}
	cmd.Flags().StringSliceVarP(&f.properties, "property", "p", nil, "the property of a program, by `NAME`")
	f.resumptions.register(cmd)
	outputVar(cmd, &f.target, "target", "", "write the target of the net to `FILE`, as a LoLA formula")
	f.monitoring.register(cmd)
	f.limits.register(cmd)
}

// takeOutputFormat leaves at most the model's format in the flag, and returns that of the output or "".
func (f *convertFlags) takeOutputFormat() (format string, err error) {
	switch extension, last := strings.ToLower(filepath.Ext(f.output)), len(f.formats)-1; {
	case f.output == "":
		return "", errors.New("name the output with -o")
	case extension == ".gz" || extension == ".xz":
		return "", fmt.Errorf("the output is not compressed, so its name cannot end in %s", extension)
	case last > 1:
		return "", errors.New("--format takes at most two formats: FROM,TO")
	case last == 1 || last == 0 && !load.ImpliesFormat(f.output):
		format, f.formats = f.formats[last], f.formats[:last]
	}
	return format, nil
}

func (f *convertFlags) run(cmd *cobra.Command, args []string) error {
	ctx, options, finish := f.start(cmd, &f.monitoring)
	defer finish()
	format, err := f.takeOutputFormat()
	if err != nil {
		return usageError(cmd, err)
	}
	m, err := f.readModel(ctx, cmd, args[0])
	if err != nil {
		return err
	}
	property, err := f.property(cmd, m.Kind())
	if err != nil {
		return err
	}
	conversion, err := f.convert(ctx, m.Model, property, format, options.Memory)
	if err != nil {
		return err
	}
	return f.writeConversion(ctx, cmd, conversion)
}

// convert first turns a program into the VASS with balloons for its property.
func (f *convertFlags) convert(ctx context.Context, m *load.Model, property program.Property, format string, memory int64) (_ *load.Conversion, err error) {
	if m.Program != nil {
		if m, err = m.Violations(ctx, f.k, property, memory); err != nil {
			return nil, err
		}
	}
	return m.Convert(ctx, f.output, format)
}

func (f *convertFlags) writeConversion(ctx context.Context, cmd *cobra.Command, conversion *load.Conversion) error {
	warn(cmd, conversion.Warnings)
	target, written := conversion.Target()
	switch {
	case f.target != "" && target == nil:
		return errors.New("--target needs a net with a target as the output")
	case f.target == "" && target != nil && !written:
		warnf(cmd, "the target is left out, since the format has none; --target writes it as a formula: %s", source.Clip(target.Text()))
	}
	if err := f.write(ctx, cmd, conversion.Write); err != nil || f.target == "" {
		return err
	}
	return writeOutput(cmd, f.target, func(w io.Writer) error {
		_, err := fmt.Fprintln(w, target.Text())
		return err
	})
}

// property returns that of -p, which matters only to a program, and refuses flags that do not apply.
func (f *convertFlags) property(cmd *cobra.Command, kind load.Kind) (program.Property, error) {
	if err := refuseFlags(cmd, kind); err != nil {
		return 0, err
	} else if kind != load.Program && len(f.properties) > 0 {
		return 0, usageError(cmd, fmt.Errorf("-p does not apply to converting %v", kind))
	}
	switch len(f.properties) {
	case 0:
		return program.Assertions, nil
	case 1:
		return program.PropertyNamed(f.properties[0])
	}
	return 0, usageError(cmd, fmt.Errorf("a file holds one property, and %d are given", len(f.properties)))
}
