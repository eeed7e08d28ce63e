package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// listedProperty is a property that -p can name.
type listedProperty struct {
	Name    string `json:"name"`
	Models  string `json:"models"`
	Summary string `json:"summary"`

	kinds   []load.Kind
	stgOnly bool
}

func (p listedProperty) cells() []string { return []string{p.Name, p.Models, p.Summary} }

func catalogue() (all []listedProperty) {
	for _, s := range check.Standards() {
		p := listedProperty{Name: s.Name, Models: "any net", Summary: s.Summary, kinds: []load.Kind{load.Net}, stgOnly: s.STGOnly}
		if s.STGOnly {
			p.Models = "STG"
		}
		all = append(all, p)
	}
	both := []load.Kind{load.Program, load.Balloons}
	return append(all,
		listedProperty{Name: program.Assertions.String(), Models: "program", Summary: "no assertion fails, and no value leaves its range", kinds: both[:1]},
		listedProperty{Name: program.Termination.String(), Models: "program, VASSB", Summary: "there is no infinite run", kinds: both},
		listedProperty{Name: program.FairTermination.String(), Models: "program, VASSB", Summary: "there is no fair infinite run: no livelock", kinds: both},
		listedProperty{Name: vassb.Reachability.String(), Models: "VASSB", Summary: "no target is reachable", kinds: both[1:]})
}

func isListed(name string) bool {
	return slices.ContainsFunc(catalogue(), func(p listedProperty) bool { return p.Name == name })
}

func propertiesCommand() *cobra.Command {
	cmd := tableCommand("properties [PROPERTY]", "List the standard properties, or print the Reach text of one", func(context.Context) []listedProperty { return catalogue() })
	cmd.Long = `List the properties that 'check -p' takes, with the models that have them. With a name, print the Reach text that
defines that one; edit it, and give it to 'check -f'. 'reachsat info MODEL' says which apply to a model.`
	cmd.Example = `  reachsat properties
  reachsat properties csc > my-csc.reach`
	list := cmd.RunE
	cmd.Args, cmd.RunE = arguments(cobra.MaximumNArgs(1)), func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return list(cmd, args)
		} else if cmd.Flags().Changed("json") {
			return usageError(cmd, errors.New("--json is for the list, and takes no name"))
		}
		return printReachText(cmd.OutOrStdout(), args[0])
	}
	return cmd
}

func printReachText(w io.Writer, name string) error {
	all := catalogue()
	i := slices.IndexFunc(all, func(p listedProperty) bool { return p.Name == name })
	standard, err := check.FindStandard(name)
	switch {
	case i < 0 && load.ImpliesFormat(name):
		return fmt.Errorf("properties takes the name of a property; 'reachsat info %s' lists those of that model", name)
	case i < 0:
		return err
	case err != nil:
		return fmt.Errorf("%s has no Reach text, since it is not a property of nets\nIt says that %s", name, all[i].Summary)
	case standard.Text() == "":
		return fmt.Errorf("%s has no Reach text, since it takes a question for each place or transition, or a parallel composition\nIt says that %s", name, all[i].Summary)
	}
	_, err = io.WriteString(w, standard.Text())
	return err
}
