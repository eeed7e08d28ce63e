package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/frontends/load"
)

type convertFlags struct {
	limits
	files
}

func convertCommand() *cobra.Command {
	var f convertFlags
	cmd := &cobra.Command{
		Use:   "convert MODEL -o FILE",
		Short: "Write a net in another format",
		Long: `Write a net in another format. What changes firing and cannot be expressed there is an error, and then
nothing is written. A warning says what is renamed, and if signals or a target are left out.

--format names the format of FILE if its extension does not, and otherwise that of MODEL.
To name both, write --format FROM,TO.`,
		Example: `  reachsat convert examples/philosophers.ll_net -o philosophers.pnml
  reachsat convert - -o - --format ll_net,lola < examples/philosophers.ll_net`,
		Args: arguments(cobra.ExactArgs(1)),
		RunE: f.run,
	}
	f.files.register(cmd)
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "write to `FILE`, or - for standard output")
	f.limits.register(cmd)
	return cmd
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
	ctx, _, cancel := f.apply(cmd)
	defer cancel()
	format, err := f.takeOutputFormat()
	if err != nil {
		return usageError(cmd, err)
	}
	m, err := f.readModel(ctx, cmd, args[0])
	if err != nil {
		return err
	}
	conversion, err := m.Convert(f.output, format)
	if err != nil {
		return err
	}
	for _, warning := range conversion.Warnings {
		cmd.PrintErrln("reachsat: warning:", warning)
	}
	return f.write(ctx, cmd, conversion.Write)
}
