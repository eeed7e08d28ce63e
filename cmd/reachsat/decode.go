package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/stats"
)

type decodeFlags struct {
	limits
	files
	results
	model string
}

func decodeCommand() *cobra.Command {
	var f decodeFlags
	cmd := &cobra.Command{
		Use:   "decode FILE ANSWER",
		Short: "Turn a solver's output for an export into a result",
		Long: `Turn a solver's output for an exported problem into a result. A model is checked against FILE and
replayed on the net. "Unsatisfiable" cannot be checked, and is taken on the solver's word.`,
		Example: `  reachsat export examples/vme.g -p csc -o vme.cnf
  cadical vme.cnf > answer; reachsat decode vme.cnf answer
  reachsat export examples/vme.g -p csc -o vme.smt2
  z3 vme.smt2 | reachsat decode vme.smt2 - --json`,
		Args: arguments(cobra.ExactArgs(2)),
		RunE: f.run,
	}
	cmd.Flags().StringVar(&f.model, "model", "", "the `MODEL` that FILE was exported from, if it has moved")
	f.results.register(cmd)
	f.files.register(cmd)
	f.limits.register(cmd)
	return cmd
}

func (f *decodeFlags) run(cmd *cobra.Command, args []string) error {
	// The property has the name of FILE until that is decoded.
	ctx, options, cancel := f.begin(cmd, &f.limits, args[0], []check.Property{{Name: args[0]}})
	defer cancel()
	ctx, finish := f.watch(ctx, cmd, &options)
	defer finish()
	return f.conclude(ctx, cmd, f.decode(ctx, cmd, args, options))
}

func (f *decodeFlags) decode(ctx context.Context, cmd *cobra.Command, args []string, options check.Options) error {
	defer stats.Enter(ctx, stats.Read).Leave()
	readLarge := func(r io.Reader, name string) (*source.File, error) {
		return load.TextWithin(r, name, largeFileBytes(options))
	}
	text, err := readInput(ctx, cmd, &f.files, args[0], readLarge)
	if err != nil {
		return err
	}
	exported, err := check.ReadExport(text)
	if err != nil {
		return err
	}
	model, err := f.findModel(ctx, cmd, args[0], exported.Origin())
	if err != nil {
		return err
	}
	answer, err := readInput(ctx, cmd, &f.files, args[1], readLarge)
	if err != nil {
		return err
	}
	stats.Enter(ctx, stats.Decode)
	var result check.Result
	switch model.Kind() {
	case load.Net:
		result, err = exported.Decode(ctx, model.Net, model.origin(), answer, options)
	case load.Balloons:
		result, err = exported.DecodeVASSB(ctx, model.Balloons, model.origin(), answer)
	case load.Program:
		err = fmt.Errorf("%s is a program, and nothing is exported from one", model.path)
	}
	if err != nil {
		return err
	}
	f.expect([]check.Property{result.Property})
	f.print(cmd, model, result)
	return nil
}

// findModel looks where the export says, and then beside the export.
func (f *decodeFlags) findModel(ctx context.Context, cmd *cobra.Command, export string, origin check.Origin) (*model, error) {
	if f.format(false) == "" {
		f.formats = []string{origin.Format}
	}
	if f.model != "" {
		return f.readModel(ctx, cmd, f.model)
	}
	beside := filepath.Dir(export)
	for _, path := range []string{origin.Path, filepath.Join(beside, origin.Path), filepath.Join(beside, filepath.Base(origin.Path))} {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && origin.Path != standardStream {
			return f.readModel(ctx, cmd, path)
		}
	}
	return nil, fmt.Errorf("%s was exported from %q, which is not here; name the model with --model", export, origin.Path)
}
