package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/internal/picture"
)

type drawFlags struct {
	limits
	files
}

func drawCommand() *cobra.Command {
	var f drawFlags
	cmd := &cobra.Command{
		Use:   "draw MODEL -o FILE",
		Short: "Draw a net, an STG or a VASS with balloons",
		Long: fmt.Sprintf(`Draw a net, an STG or the control states of a VASS with balloons. An SVG file needs no other program, and
takes up to %d nodes and %d arcs. A DOT file, for Graphviz to lay out, takes any number.`, picture.MaxNodes, picture.MaxArcs),
		Example: `  reachsat draw examples/vme.g -o vme.svg
  reachsat draw examples/cache.spec -o - --format dot`,
		Args: arguments(cobra.ExactArgs(1)),
		RunE: f.run,
	}
	f.files.register(cmd, "svg", "dot")
	f.limits.register(cmd)
	return cmd
}

func (f *drawFlags) run(cmd *cobra.Command, args []string) error {
	ctx, _, finish := f.start(cmd, new(monitoring))
	defer finish()
	if f.output == standardStream && f.format(true) == "" {
		f.formats = append(f.formats, "svg")
	}
	format, err := f.outputFormat()
	if err != nil {
		return err
	} else if format == "" {
		return usageError(cmd, errors.New("say where the picture goes, as in -o net.svg"))
	}
	m, err := f.readModel(ctx, cmd, args[0])
	if err != nil {
		return err
	}
	graph := picture.Model(m.Model)
	switch {
	case graph == nil:
		return fmt.Errorf("%s is a program, which has no still picture; 'reachsat check --html' plays its runs", m.path)
	case format == "dot":
		return f.write(ctx, cmd, graph.WriteDOT)
	}
	return f.write(ctx, cmd, func(w io.Writer) error { return writeSVG(ctx, w, graph) })
}

func writeSVG(ctx context.Context, w io.Writer, graph *picture.Graph) error {
	drawing, err := graph.Layout(ctx)
	if err != nil {
		return suggestDOT(err)
	}
	return drawing.WriteSVG(w)
}

func suggestDOT(err error) error {
	if errors.Is(err, picture.ErrTooLarge) {
		return fmt.Errorf("%w; a .dot file takes any size", err)
	}
	return err
}
