package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/internal/render"
	"github.com/reachsat/reachsat/solvers/registry"
)

type checkFlags struct {
	limits
	files
	questions
	engine, solver string
	shortest, json bool
	witnesses      int
}

func checkCommand() *cobra.Command {
	var f checkFlags
	var engines strings.Builder
	for _, e := range check.Engines() {
		fmt.Fprintf(&engines, "\n  %-10s%s", e.Name, e.Summary)
	}
	cmd := &cobra.Command{
		Use:   "check MODEL",
		Short: "Decide properties of a net or an STG",
		Long: `Decide properties of a net or an STG. Give any number of -p, -e, -f and --invariant; they share one prefix.
With none, an STG is checked for safeness, consistency, deadlock freeness, input properness and output
persistency, and another net for deadlock freeness.

A Reach text describes the bad situation, so "reachable" is "violated".

Engines:
  auto      lets them all try, and takes the first answer` + engines.String(),
		Example: `  reachsat check examples/vme.g
  reachsat check examples/vme.g -p csc -p usc --shortest
  reachsat check examples/vme.g -e '$S"dtack" & ~$S"d"' --all
  reachsat check examples/arbiter.g --invariant '!(g1 && g2)' --json
  gzip -c examples/vme.g | reachsat check - --format g`,
		Args: arguments(cobra.ExactArgs(1)),
		RunE: f.run,
	}
	f.questions.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.engine, "engine", "auto", "the `ENGINE` to use")
	flags.StringVar(&f.solver, "solver", "", "the SAT `SOLVER` to use: "+strings.Join(registry.Names(), ", "))
	flags.BoolVar(&f.shortest, "shortest", false, "give a trace with the fewest steps")
	flags.Func("all", "list all bad states, or at most `N`", f.setWitnesses)
	flags.Lookup("all").NoOptDefVal = everyWitness
	flags.BoolVar(&f.json, "json", false, "print one JSON object for each property")
	f.files.register(cmd)
	f.limits.register(cmd)
	flags.SortFlags = false
	return cmd
}

const everyWitness = "all"

func (f *checkFlags) setWitnesses(text string) (err error) {
	if text == everyWitness {
		f.witnesses = math.MaxInt
	} else if f.witnesses, err = strconv.Atoi(text); err != nil || f.witnesses < 1 {
		return errors.New("expected a positive number")
	}
	return nil
}

func (f *checkFlags) run(cmd *cobra.Command, args []string) error {
	ctx, options, cancel := f.apply(cmd)
	defer cancel()
	options.Engine, options.Solver, options.Shortest, options.Witnesses = f.engine, f.solver, f.shortest, f.witnesses
	net, properties, err := f.pose(ctx, cmd, &f.files, args[0], &options, check.DefaultNames)
	if err != nil {
		return err
	}
	exit := statusHolds
	var printing error
	err = check.Run(ctx, net, properties, options, func(r check.Result) {
		warn(cmd, r.Notes)
		if r.Verdict == check.Violated {
			exit = statusViolated
		} else if r.Verdict == check.Unknown && exit == statusHolds {
			exit = statusUnknown
		}
		var err error
		if f.json {
			err = render.ResultJSON(cmd.OutOrStdout(), args[0], net, r, f.witnesses > 0)
		} else {
			_, err = io.WriteString(cmd.OutOrStdout(), render.Result(net, r))
		}
		printing = cmp.Or(printing, err)
	})
	return cmp.Or(err, printing, error(exit))
}
