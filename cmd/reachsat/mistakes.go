package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/catalogue"
)

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nUsage: %s\nRun '%s --help' for more", err, cmd.UseLine(), cmd.CommandPath())
}

func flagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
		if name := source.Complete(unknown.GetSpecifiedName(), names); name != "" {
			err = fmt.Errorf("%w; did you mean --%s?", err, name)
		}
	} else if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok && invalid.GetFlag().Value.Type() == "uint" {
		err = fmt.Errorf("invalid argument %q for --%s: expected a whole number that is not negative", invalid.GetValue(), invalid.GetFlag().Name)
	}
	return usageError(cmd, err)
}

// placeholders returns the words that stand for the arguments in the usage of a command, such as MODEL and [NAME].
func placeholders(cmd *cobra.Command) []string {
	before, _, _ := strings.Cut(cmd.Use, " -")
	before, _, _ = strings.Cut(before, " [-")
	return strings.Fields(before)[1:]
}

// arguments words the complaints of a check on their number.
func arguments(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		err := check(cmd, args)
		switch wanted := placeholders(cmd); {
		case err == nil:
			return nil
		case len(args) < len(wanted):
			err = fmt.Errorf("%s is missing", strings.Trim(wanted[len(args)], "[.]"))
		case len(args) > len(wanted):
			err = fmt.Errorf("unexpected argument %q%s", args[len(wanted)], guessIntent(cmd, args[len(wanted)]))
		}
		return usageError(cmd, err)
	}
}

// guessIntent says how to write what an extra argument was probably meant for.
func guessIntent(cmd *cobra.Command, extra string) string {
	_, notNumber := strconv.Atoi(extra)
	_, absent := os.Stat(extra)
	_, listed := catalogue.Find(extra)
	extension := strings.ToLower(filepath.Ext(extra))
	switch {
	case cmd.Flags().Changed("all") && notNumber == nil:
		return "; write --all=" + extra
	case cmd.Flag("property") != nil && listed:
		return "; a property is named with -p " + extra
	case cmd.Flag("file") != nil && absent == nil && (extension == ".xml" || !load.ImpliesFormat(extra)):
		return "; a file of properties is named with -f " + extra
	case cmd.Flag("output") != nil && !cmd.Flags().Changed("output") && extension != "":
		return "; the output is named with -o " + extra
	case load.ImpliesFormat(extra) && slices.Contains(placeholders(cmd), "MODEL"):
		return fmt.Sprintf("; %s takes one model, so run it for each, or give their folder to 'reachsat bench'", cmd.Name())
	case cmd.Flag("expression") != nil && strings.ContainsAny(extra, `&|~$@!(){}<>"`) || slices.Contains(placeholders(cmd), "EXPRESSION"):
		return "; put the whole expression between single quotes"
	}
	return ""
}

// correction returns what was probably meant in the arguments of a command that has failed, or "".
func correction(cmd *cobra.Command, args []string, failure error) string {
	if !cmd.HasParent() && len(args) > 0 && load.ImpliesFormat(args[0]) {
		return "reachsat check " + args[0]
	}
	for _, arg := range args {
		if name, _, _ := strings.Cut(arg, "="); len(name) > 2 && name[0] == '-' && cmd.Flag(name[1:]) != nil {
			return "-" + name
		}
	}
	for i := 1; i < len(args); i++ {
		if meant := misplaced(args[i-1], args[i]); meant != "" && cmd.Flag("file") != nil {
			return meant
		}
	}
	for _, name := range []string{"engine", "solver", "encoding"} {
		if !cmd.Flags().Changed(name) {
			continue
		}
		known := valuesOf(choices(name, ""))
		for value := range strings.SplitSeq(strings.Trim(cmd.Flag(name).Value.String(), `["]`), ",") {
			refused := slices.ContainsFunc(strings.Split(value, "="), func(part string) bool { return strings.Contains(failure.Error(), strconv.Quote(part)) })
			if nearest := source.Complete(value, known); refused && nearest != "" && nearest != value {
				return fmt.Sprintf("--%s %s", name, nearest)
			}
		}
	}
	return ""
}

// misplaced returns the right way to ask for a property that follows the wrong flag, or "".
func misplaced(flag, value string) string {
	_, absent := os.Stat(value)
	_, listed := catalogue.Find(value)
	switch {
	case flag == "-p" && strings.Contains(value, "livelock"):
		return "-p " + program.FairTermination.String()
	case flag == "-p" && absent == nil && !listed, flag == "-e" && absent == nil:
		return "-f " + value
	case (flag == "-f" && absent != nil || flag == "-e") && listed:
		return "-p " + value
	}
	return ""
}

// unopenable says why a file cannot be opened, and names one beside it that may be meant.
func unopenable(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		folder, name := filepath.Split(path)
		if nearest := source.Complete(name, filesIn(filepath.Dir(path))); nearest != "" && nearest != name {
			return fmt.Errorf("%s: %w; did you mean %s?", path, errors.Unwrap(err), folder+nearest)
		}
	}
	return fmt.Errorf("%s: %w", path, errors.Unwrap(err))
}

// notAFile is the error for a folder.
func notAFile(folder string) error {
	names := filesIn(folder)
	// The folders of the Model Checking Contest have formulas in XML beside the model.
	if i := slices.IndexFunc(names, func(name string) bool { return load.ImpliesFormat(name) && filepath.Ext(name) != ".xml" }); i >= 0 {
		return fmt.Errorf("%s is a folder; name a file, such as %s", folder, filepath.Join(folder, names[i]))
	}
	return fmt.Errorf("%s is a folder; name a file", folder)
}

func filesIn(folder string) (names []string) {
	entries, _ := os.ReadDir(folder) // they are only for a hint
	for _, entry := range entries {
		if !entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names
}
