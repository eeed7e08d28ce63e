package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/stats"
)

// stdinName stands for standard input in messages and pictures.
const stdinName = "<stdin>"

// files are the flags for a command's model and output.
type files struct {
	formats []string
	output  string

	outputFormats []string // which are also their extensions
	stdinTaken    bool
}

func (f *files) register(cmd *cobra.Command, outputFormats ...string) {
	var names []string
	for _, format := range load.Formats() {
		names = append(names, format.Name)
	}
	usage := "`FORMAT` of the model, if neither its extension nor its content says: " + strings.Join(names, ", ")
	if f.outputFormats = outputFormats; len(outputFormats) > 0 {
		usage += "; likewise of the output: " + strings.Join(outputFormats, ", ")
		outputVar(cmd, &f.output, "output", "o", "write to `FILE` (."+strings.Join(outputFormats, ", .")+"), or - for standard output")
		_ = cmd.MarkFlagFilename("output", outputFormats...) // the flag exists
	}
	cmd.Flags().StringSliceVar(&f.formats, "format", nil, usage)
}

// format returns the last value of --format that is one for the output, or one that is not.
func (f *files) format(forOutput bool) string {
	for _, name := range slices.Backward(f.formats) {
		if slices.Contains(f.outputFormats, strings.ToLower(name)) == forOutput {
			return strings.ToLower(name)
		}
	}
	return ""
}

func (f *files) open(cmd *cobra.Command, path string) (io.ReadCloser, string, error) {
	if err := vetInputs(cmd, path); err != nil {
		return nil, "", err
	}
	if path != standardStream {
		file, err := os.Open(path)
		if err != nil {
			return nil, "", unopenable(path, err)
		} else if info, err := file.Stat(); err == nil && info.IsDir() {
			return nil, "", errors.Join(notAFile(path), file.Close())
		}
		return file, path, nil
	}
	if f.stdinTaken {
		return nil, "", errors.New("only one input can come from standard input")
	}
	f.stdinTaken = true
	return io.NopCloser(cmd.InOrStdin()), stdinName, nil
}

// readInput gives up when the context ends, though reading itself cannot be interrupted.
func readInput[T any](ctx context.Context, cmd *cobra.Command, f *files, path string, read func(io.Reader, string) (T, error)) (T, error) {
	defer stats.Enter(ctx, stats.Read).Leave()
	var none T
	file, name, err := f.open(cmd, path)
	if err != nil {
		return none, err
	}
	var value T
	done := make(chan error, 1)
	go func() {
		defer file.Close()
		var err error
		value, err = read(memory.Input{Reader: file, Guard: memory.GuardOf(ctx)}, name)
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, fmt.Errorf("reading %s: %w", name, context.Cause(ctx))
	}
}

// largeFileBytes limits an export, an answer or a prefix, which can be far larger than any model.
func largeFileBytes(options check.Options) int64 { return max(options.Memory/2, load.MaxTextBytes) }

// model is a net and where it came from.
type model struct {
	*load.Model
	path, format string
}

func (m *model) origin() check.Origin {
	return check.Origin{Path: m.path, Format: m.format, Digest: m.Digest()}
}

func (f *files) readModel(ctx context.Context, cmd *cobra.Command, path string) (*model, error) {
	read, err := readInput(ctx, cmd, f, path, func(r io.Reader, name string) (*load.Model, error) {
		return load.Read(r, name, f.format(false))
	})
	if err != nil {
		return nil, err
	}
	read.Name = path
	warn(cmd, read.Warnings)
	return &model{read, path, f.format(false)}, nil
}

// readNet is like readModel for a command that takes only nets.
func (f *files) readNet(ctx context.Context, cmd *cobra.Command, path string) (*model, error) {
	m, err := f.readModel(ctx, cmd, path)
	if err == nil && m.Kind() != load.Net {
		return nil, notANet(cmd, path, m.Kind())
	}
	return m, err
}

func notANet(cmd *cobra.Command, path string, kind load.Kind) error {
	return fmt.Errorf("%s is %v, and %s takes a net; 'reachsat convert' makes one", path, kind, cmd.Name())
}

// outputFormat returns the format of the output, or "" if there is to be none.
func (f *files) outputFormat() (string, error) {
	extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(f.output), "."))
	switch {
	case f.output == "":
		return "", nil
	case f.format(true) != "":
		return f.format(true), nil
	case slices.Contains(f.outputFormats, extension):
		return extension, nil
	}
	return "", fmt.Errorf("cannot tell what to write to %s: use the extension or the --format %s", f.output, strings.Join(f.outputFormats, " or "))
}

func (f *files) write(ctx context.Context, cmd *cobra.Command, write func(io.Writer) error) error {
	defer stats.Enter(ctx, stats.Encode).Leave()
	return writeOutput(cmd, f.output, func(w io.Writer) error { return write(untilDone{ctx, w}) })
}
