// Command reachsat checks Petri nets, Signal Transition Graphs and thread programs.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/internal/process"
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

	err := rootCommand().ExecuteContext(ctx)
	if exit, plain := errors.AsType[status](err); plain || err == nil {
		return exit
	}
	fmt.Fprintln(os.Stderr, "reachsat:", err)
	if _, internal := errors.AsType[*check.InternalError](err); internal {
		return statusInternal
	}
	if isLimit(err) {
		return statusUnknown
	}
	return statusBadInput
}

func rootCommand() *cobra.Command {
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
  reachsat check examples/philosophers.ll_net -f examples/philosophers-neighbours.reach`,
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cmd.PrintErr(cmd.UsageString())
			return statusBadInput
		},
	}
	root.SetFlagErrorFunc(usageError)
	root.AddCommand(checkCommand(), unfoldCommand(), drawCommand(), exportCommand(), decodeCommand(), replayCommand(), convertCommand(), generateCommand(),
		propertiesCommand(), evalCommand(), solversCommand(), encodingsCommand(), versionCommand())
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

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nUsage: %s\nRun '%s --help' for more", err, cmd.UseLine(), cmd.CommandPath())
}

func arguments(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if err := check(cmd, args); err != nil {
			return usageError(cmd, err)
		}
		return nil
	}
}
