package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/internal/catalogue"
)

type propertyRow struct{ catalogue.Property }

func (p propertyRow) cells() []string { return []string{p.Name, p.Models, p.Summary} }

func propertyRows(context.Context) (rows []propertyRow) {
	for _, p := range catalogue.All() {
		rows = append(rows, propertyRow{p})
	}
	return rows
}

func propertiesCommand() *cobra.Command {
	cmd := tableCommand("properties [PROPERTY]", "List the standard properties, or print the Reach text of one", propertyRows)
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
	p, listed := catalogue.Find(name)
	standard, err := check.FindStandard(name)
	switch {
	case !listed && load.ImpliesFormat(name):
		return fmt.Errorf("properties takes the name of a property; 'reachsat info %s' lists those of that model", name)
	case !listed:
		return err
	case err != nil:
		return fmt.Errorf("%s has no Reach text, since it is not a property of nets\nIt says that %s", name, p.Summary)
	case standard.Text() == "":
		return fmt.Errorf("%s has no Reach text, since it takes a question for each place or transition, or a parallel composition\nIt says that %s", name, p.Summary)
	}
	_, err = io.WriteString(w, standard.Text())
	return err
}
