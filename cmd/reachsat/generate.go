package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/bench/generate"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/source"
)

type generateFlags struct {
	convertFlags
	json bool
}

func generateCommand() *cobra.Command {
	var f generateFlags
	cmd := &cobra.Command{
		Use:   "generate [FAMILY [N]]",
		Short: "Write a model of any size with known verdicts",
		Long: `Write the model of size N of a family, with its known verdicts in a comment. Without N, describe the family,
or all of them.

The model goes to standard output in the family's own format. -o or --format choose another, as for 'convert'.`,
		Example: `  reachsat generate
  reachsat generate philosophers 100 -o philosophers.pnml
  reachsat generate filter-lock 5 | reachsat check - --format spec`,
		Args: arguments(cobra.MaximumNArgs(2)),
		RunE: f.run,
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
			if len(args) == 0 {
				for _, family := range generate.Families() {
					names = append(names, cobra.CompletionWithDesc(family.Name, family.Summary))
				}
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
	}
	f.register(cmd, standardStream)
	cmd.Flags().StringSliceVar(&f.formats, "format", nil, "format of the output, if it is not the family's own and the extension does not say")
	cmd.Flags().BoolVar(&f.json, "json", false, "describe each family as a JSON object")
	return cmd
}

func (f *generateFlags) run(cmd *cobra.Command, args []string) error {
	families := generate.Families()
	if len(args) > 0 {
		family, err := generate.Find(args[0])
		if err != nil {
			return fmt.Errorf("%w\nRun 'reachsat generate' for the list", err)
		}
		families = []generate.Family{family}
	}
	switch {
	case len(args) < 2 && slices.ContainsFunc([]string{"output", "format", "property", "target", kFlag}, cmd.Flags().Changed):
		return usageError(cmd, errors.New("name a family and a size N"))
	case len(args) < 2:
		return printRows(cmd, familyRows(families), f.json)
	case f.json:
		return usageError(cmd, errors.New("--json describes families, and takes no size"))
	case len(f.formats) > 1:
		return usageError(cmd, errors.New("--format takes one format"))
	}
	family := families[0]
	n, err := strconv.Atoi(args[1])
	if err != nil {
		return fmt.Errorf("%s has sizes from %d to %d, and not %q", family.Name, family.Least, family.Greatest, source.Clip(args[1]))
	}
	if err := family.CheckSize(n); err != nil {
		return err
	}
	return f.generate(cmd, family, n)
}

func (f *generateFlags) generate(cmd *cobra.Command, family generate.Family, n int) error {
	ctx, options, finish := f.start(cmd, &f.monitoring)
	defer finish()
	own, kind := family.Extension[1:], load.KindOf(family.FileName(n), "")
	property, err := f.property(cmd, kind)
	if err != nil {
		return err
	}
	named := strings.Join(f.formats, "")
	format, err := f.takeOutputFormat()
	if err != nil {
		return usageError(cmd, err)
	}
	if format = cmp.Or(format, named); format == "" && (f.output == standardStream || strings.EqualFold(filepath.Ext(f.output), family.Extension)) {
		format = own
	}
	if strings.EqualFold(format, own) && !slices.ContainsFunc([]string{"property", "target", kFlag}, cmd.Flags().Changed) {
		return f.write(ctx, cmd, func(w io.Writer) error { return family.Write(w, n) })
	} else if strings.EqualFold(format, own) && kind == load.Program {
		return usageError(cmd, errors.New("-p, -k and --target apply only if the program is written in another format"))
	}
	m, err := family.Build(n)
	if err != nil {
		return err
	}
	conversion, err := f.convert(ctx, m, property, format, options.Memory)
	if err != nil {
		return err
	}
	conversion.Comment = f.converted(family, property, conversion).Comment(n)
	return f.writeConversion(ctx, cmd, conversion)
}

// converted returns the family with the verdicts that are known of a conversion.
func (f *generateFlags) converted(family generate.Family, property program.Property, conversion *load.Conversion) generate.Family {
	target, written := conversion.Target()
	hasTarget := target == nil || written || f.target != "" // a VASS with balloons holds its own
	var kept []generate.Known
	for _, known := range family.Known {
		if family.K > 0 && family.K == f.k && known.Property == property.String() {
			known.Property = generate.Target
		}
		if known.Property == generate.Target && hasTarget || known.Property == "deadlock-freeness" || known.Property == "safeness" {
			kept = append(kept, known)
		}
	}
	if family.Known = kept; family.K > 0 {
		family.Summary += fmt.Sprintf("; the target is to violate %v at k = %d", property, f.k)
		family.K = 0
	}
	return family
}

type familyRow struct {
	Name     string            `json:"name"`
	Summary  string            `json:"summary"`
	Format   string            `json:"format"`
	Least    int               `json:"least"`
	Greatest int               `json:"greatest"`
	K        int               `json:"k,omitempty"`
	Verdicts map[string]string `json:"verdicts"`

	known []generate.Known
}

func familyRows(families []generate.Family) (rows []familyRow) {
	for _, f := range families {
		r := familyRow{f.Name, f.Summary, f.Extension[1:], f.Least, f.Greatest, f.K, map[string]string{}, f.Known}
		for _, known := range f.Known {
			r.Verdicts[known.Property] = known.Verdict()
		}
		rows = append(rows, r)
	}
	return rows
}

func (r familyRow) cells() []string {
	lines := []string{r.Summary}
	for _, verdict := range []string{"holds", "violated"} {
		var properties []string
		for _, known := range r.known {
			if known.Verdict() == verdict {
				properties = append(properties, known.Property)
			}
		}
		if r.K > 0 {
			verdict += fmt.Sprintf(" (k = %d)", r.K)
		}
		if len(properties) > 0 {
			lines = append(lines, verdict+": "+strings.Join(properties, " "))
		}
	}
	return []string{r.Name, r.Format, fmt.Sprintf("%d..%d", r.Least, r.Greatest), strings.Join(lines, "\n\t\t\t  ")}
}
