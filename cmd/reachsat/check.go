package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/internal/atomicfile"
	"github.com/reachsat/reachsat/solvers/registry"
)

type checkFlags struct {
	limits
	files
	questions
	resumptions
	encoding
	results
	solvers   []string
	shortest  bool
	witnesses int
	noReduce  bool
	queries   string
	proofs    string
}

func checkCommand() *cobra.Command {
	var f checkFlags
	var engines strings.Builder
	for _, e := range append([]check.EngineInfo{{Name: autoEngine, Summary: autoSummary}}, check.Engines()...) {
		fmt.Fprintf(&engines, "\n  %-16s%s", e.Name, e.Summary)
	}
	cmd := &cobra.Command{
		Use:   "check MODEL",
		Short: "Decide properties of a net, an STG, a program or a VASS with balloons",
		Long: `Decide properties of a net or an STG. Give any number of -p, -e, -f and --invariant; they share the engines.
With none, a file with a target is checked for that; an STG for safeness, consistency, deadlock freeness, input
properness, output persistency and the protocol of its mutex places; and another net for deadlock freeness.

A program (.prog) has the properties assertions, termination and fair-termination, by default all three, which speak of the
runs in which no thread gets more than k+1 turns. A VASS with balloons (.vassb) has target, the default, and the other two.

A Reach text or a target describes the bad situation, so "reachable" is "violated". A contest formula holds if it is true.

Engines:` + engines.String(),
		Example: `  reachsat check examples/vme.g
  reachsat check examples/vme.g -p csc -p usc --shortest
  reachsat check examples/vme.g -e '$S"dtack" & ~$S"d"' --all
  reachsat check examples/arbiter.g --invariant '!(g1 && g2)' --json
  reachsat check examples/vme.g -p csc --solver gini,gophersat --encoding at-most-one=product
  reachsat check examples/programs/livelock.prog -p fair-termination -k 1
  reachsat check examples/vme.g -p csc --html vme.html --vcd vme.vcd
  gzip -c examples/vme.g | reachsat check - --format g`,
		SuggestFor: []string{"verify", "run", "prove", "solve"},
		Args:       arguments(cobra.ExactArgs(1)),
		RunE:       f.run,
	}
	f.questions.register(cmd)
	f.resumptions.register(cmd)
	f.encoding.register(cmd)
	flags := cmd.Flags()
	flags.StringArrayVar(&f.solvers, "solver", nil, "the `SOLVER` to use, or several between commas to race; 'reachsat solvers' lists them")
	flags.BoolVar(&f.shortest, "shortest", false, "give a trace with the fewest steps")
	flags.Func("all", "list all bad states, or at most `N`", f.setWitnesses)
	flags.Lookup("all").NoOptDefVal = everyWitness
	flags.BoolVar(&f.noReduce, "no-reduce", false, "give the engines the net as it is")
	outputVar(cmd, &f.proofs, "certificate", "", "write an SMT-LIB script to `FILE` that confirms each \"unreachable\"")
	flags.StringVar(&f.queries, "dump-queries", "", "write each call of a solver to a file in `DIR`")
	f.results.register(cmd)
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
	format, _ := load.FormatOf(args[0], f.format(false)) // the content may yet tell
	if f.posed = f.expect; format.Kind == load.Program {
		f.programK = &f.k
	}
	f.uncertified.Store(f.proofs != "")
	ctx, options, cancel := f.begin(cmd, &f.limits, args[0], f.foresee(format))
	defer cancel()
	f.addTo(&options)
	options.Shortest, options.Witnesses, f.listing = f.shortest, f.witnesses, f.witnesses > 0
	options.NoReduce, options.Certify, options.K = f.noReduce, f.proofs != "", &f.k
	for _, list := range f.solvers {
		options.Solvers = append(options.Solvers, registry.Split(list)...)
	}
	ctx, finish := f.watch(ctx, cmd, &options)
	defer finish()
	return f.conclude(ctx, cmd, f.check(ctx, cmd, args[0], options))
}

func (f *checkFlags) check(ctx context.Context, cmd *cobra.Command, path string, options check.Options) error {
	m, properties, err := f.pose(ctx, cmd, &f.files, path, &options)
	if err != nil {
		return err
	} else if len(properties) == 0 {
		f.expect(check.Defaults(m.Model))
	}
	if f.queries != "" {
		if err := os.MkdirAll(f.queries, 0o777); err != nil {
			return err
		}
		options.DumpQueries = func(name string, write func(io.Writer) error) error {
			return atomicfile.Write(filepath.Join(f.queries, name), write)
		}
	}
	if len(f.asked) == 0 && f.queries == "" {
		options.Dead = func(dead check.Dead) { warn(cmd, dead.Warnings(m.Net, m.path)) }
	}
	var proofs certificates
	err = check.RunModel(ctx, m.Model, properties, options, func(r check.Result) {
		if f.print(cmd, m, r); options.Certify {
			proofs.add(cmd, r)
		}
	})
	if err == nil && options.Certify {
		err = proofs.write(cmd, f.proofs)
		f.uncertified.Store(err != nil)
	}
	return err
}
