package main

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/vassb"
)

func propertiesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "properties [NAME]",
		Short: "List the standard properties, or print the Reach text of one",
		Example: `  reachsat properties
  reachsat properties csc > my-csc.reach`,
		Args: arguments(cobra.MaximumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return listProperties(cmd.OutOrStdout())
			}
			if _, err := program.PropertyNamed(args[0]); err == nil || args[0] == vassb.Reachability.String() {
				return fmt.Errorf("%s has no Reach text, since it is not a property of nets", args[0])
			}
			standard, err := check.FindStandard(args[0])
			if err == nil && standard.Text() == "" {
				err = fmt.Errorf("%s has no Reach text, since it takes a question for each place or transition, or a parallel composition", standard.Name)
			} else if err == nil {
				_, err = io.WriteString(cmd.OutOrStdout(), standard.Text())
			}
			return err
		},
	}
}

func listProperties(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, s := range check.Standards() {
		models := "any net"
		if s.STGOnly {
			models = "STG"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", s.Name, models, s.Summary)
	}
	fmt.Fprint(table, `assertions	program	no assertion fails, and no value leaves its range
termination	program, VASSB	there is no infinite run
fair-termination	program, VASSB	there is no fair infinite run
target	VASSB	no target is reachable
`)
	return table.Flush()
}
