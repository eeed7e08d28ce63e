package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/reachsat/reachsat/internal/atomicfile"
)

// standardStream is the file name of standard input and standard output.
const standardStream = "-"

// The annotations of a flag that names a file to write.
const (
	outputMark  = "output"
	sharingMark = "sharing" // it may replace the model, or have another output follow it on standard output
)

// outputVar adds a flag that names a file to write.
func outputVar(cmd *cobra.Command, path *string, name, shorthand, usage string) *pflag.Flag {
	cmd.Flags().StringVarP(path, name, shorthand, *path, usage)
	flag := cmd.Flag(name)
	flag.Annotations = map[string][]string{outputMark: {}}
	return flag
}

// outputsOf returns those flags, if they have a value.
func outputsOf(cmd *cobra.Command) (outputs []*pflag.Flag) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Annotations[outputMark] != nil && flag.Value.String() != "" {
			outputs = append(outputs, flag)
		}
	})
	return outputs
}

// vetOutputs refuses, before any work is done, what cannot be written or would be written over something else.
func vetOutputs(cmd *cobra.Command, args []string) error {
	var taken []string
	for _, flag := range outputsOf(cmd) {
		path := flag.Value.String()
		same := func(other string) bool { return samePlace(path, other) }
		if slices.ContainsFunc(taken, same) {
			return usageError(cmd, errors.New("two outputs cannot go to the same place"))
		}
		sharing := flag.Annotations[sharingMark] != nil
		if !sharing || path != standardStream {
			taken = append(taken, path)
		}
		if path == standardStream {
			continue
		} else if err := atomicfile.Probe(path); err != nil {
			return err
		}
	}
	return vetInputs(cmd, args...)
}

// vetInputs refuses a file to read that an output would replace.
func vetInputs(cmd *cobra.Command, paths ...string) error {
	for _, flag := range outputsOf(cmd) {
		output := flag.Value.String()
		same := func(input string) bool { return samePlace(output, input) }
		if output != standardStream && flag.Annotations[sharingMark] == nil && slices.ContainsFunc(paths, same) {
			return fmt.Errorf("%s is an input, and --%s would replace it", output, flag.Name)
		}
	}
	return nil
}

// samePlace reports whether what is written to one path replaces the other. A device takes any number of outputs.
func samePlace(a, b string) bool {
	if a == standardStream || b == standardStream {
		return a == b
	}
	first, err := os.Stat(a)
	if err != nil {
		return filepath.Clean(a) == filepath.Clean(b)
	}
	second, err := os.Stat(b)
	return err == nil && first.Mode().IsRegular() && os.SameFile(first, second)
}

func stdoutTaken(cmd *cobra.Command) bool {
	return slices.ContainsFunc(outputsOf(cmd), func(flag *pflag.Flag) bool { return flag.Value.String() == standardStream })
}

// resultStream is standard output, unless a file goes there.
func resultStream(cmd *cobra.Command) io.Writer {
	if stdoutTaken(cmd) {
		return cmd.ErrOrStderr()
	}
	return cmd.OutOrStdout()
}

func writeOutput(cmd *cobra.Command, path string, write func(io.Writer) error) error {
	if path == standardStream {
		return write(cmd.OutOrStdout())
	}
	return atomicfile.Write(path, write)
}

// untilDone is a writer that fails once its context has ended.
type untilDone struct {
	ctx context.Context
	w   io.Writer
}

func (u untilDone) Write(data []byte) (int, error) {
	if u.ctx.Err() != nil {
		return 0, context.Cause(u.ctx)
	}
	return u.w.Write(data)
}
