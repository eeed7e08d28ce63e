// Command reachsat checks Petri nets, Signal Transition Graphs and thread programs. It holds flags, messages and exit
// statuses, and opens the files that they name; other packages do the work.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/process"
	"github.com/reachsat/reachsat/internal/terminal"
	"github.com/reachsat/reachsat/internal/version"
)

// status is an exit status. As an error, it ends the program with nothing more to say.
type status int

const (
	statusHolds status = iota
	statusViolated
	statusBadInput
	statusUnknown
	statusInternal

	statusClosedPipe status = 141 // what a shell reports of a program that SIGPIPE has ended
)

func (s status) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() { os.Exit(int(run())) }

func run() (exit status) {
	// Left alone, a panic would exit with the status of bad input.
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(os.Stderr, "reachsat: internal error: %v\n%s", cause, debug.Stack())
			exit = statusInternal
		}
	}()
	ctx, stop := process.Interruptible()
	defer stop()
	console := terminal.Open(os.Stdout, os.Stderr, stop)

	cmd, err := rootCommand(console, os.Args[1:]...).ExecuteContextC(ctx)
	if console.Closed() {
		return statusClosedPipe
	}
	return exitStatus(cmd, err)
}

// exitStatus prints the error of a command, if it has anything to say, and returns the exit status.
func exitStatus(cmd *cobra.Command, err error) status {
	if exit, plain := errors.AsType[status](err); plain || err == nil {
		return exit
	}
	complain(cmd, err)
	if _, internal := errors.AsType[*check.InternalError](err); internal {
		return statusInternal
	}
	if isLimit(err) {
		return statusUnknown
	}
	if meant := correction(cmd, os.Args[1:], err); meant != "" {
		fmt.Fprintf(cmd.ErrOrStderr(), "Did you mean '%s'?\n", meant)
	}
	return statusBadInput
}

func complain(cmd *cobra.Command, err error) {
	_ = terminal.Print(cmd.ErrOrStderr(), "", terminal.Bad, "reachsat:", " "+strings.TrimSpace(err.Error())+"\n")
}

func warn[W *source.Diagnostic | string](cmd *cobra.Command, warnings []W) {
	for _, warning := range warnings {
		warnf(cmd, "%v", warning)
	}
}

func warnf(cmd *cobra.Command, format string, args ...any) {
	_ = terminal.Print(cmd.ErrOrStderr(), "reachsat: ", terminal.Doubt, "warning:", " "+fmt.Sprintf(format, args...)+"\n")
}

// subcommands builds only the one that the arguments start with, if any: all together are a twentieth of a small check.
func subcommands(args []string) (commands []*cobra.Command) {
	builders := map[string]func() *cobra.Command{
		"check": checkCommand, "info": infoCommand, "unfold": unfoldCommand, "draw": drawCommand, "export": exportCommand,
		"decode": decodeCommand, "replay": replayCommand, "convert": convertCommand, "generate": generateCommand, "bench": benchCommand,
		"properties": propertiesCommand, "eval": evalCommand, "solvers": solversCommand, "encodings": encodingsCommand, "version": versionCommand,
	}
	if len(args) > 0 && builders[args[0]] != nil {
		return append(commands, builders[args[0]]())
	}
	for _, name := range slices.Sorted(maps.Keys(builders)) {
		commands = append(commands, builders[name]())
	}
	return commands
}

func rootCommand(console *terminal.Console, args ...string) *cobra.Command {
	root := &cobra.Command{
		Use:   "reachsat",
		Short: "Check Petri nets, Signal Transition Graphs and thread programs",
		Long: `reachsat decides whether a Petri net or a Signal Transition Graph (STG) can reach a situation,
and shows a trace to it that it has replayed. It also decides safety and termination of thread programs and of
VASS with balloons.

Exit status: 0 all properties hold, 1 one is violated, 2 bad input or usage,
3 none is violated and one is unknown, 4 internal error.`,
		Example: `  reachsat check examples/vme.g
  reachsat check examples/vme.g -p csc --shortest
  reachsat check examples/programs/livelock.prog
  reachsat info examples/warehouse.pnml
  reachsat check examples/philosophers.ll_net -f examples/philosophers-neighbours.reach`,
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, args []string) error {
			prepareCompletion(cmd)
			return vetOutputs(cmd, args)
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			return cmp.Or(printUsage(cmd.ErrOrStderr(), cmd), error(statusBadInput))
		},
	}
	root.SetOut(console.Out)
	root.SetErr(console.Err)
	root.PersistentFlags().Func("color", "`WHEN` to use colour: auto, always or never (default auto)", console.Colour.Set)
	root.SetFlagErrorFunc(flagError)
	root.AddCommand(subcommands(args)...)
	addHelp(root)
	return root
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version", Args: arguments(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), cmd.Root().Name(), "version", cmd.Root().Version)
			return err
		},
	}
}
