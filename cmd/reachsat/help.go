package main

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/reachsat/reachsat/internal/terminal"
)

// section is a heading of the help, with the names of what goes under it, between blanks.
type section struct{ title, names string }

// The section with no names takes all that no other has.
func commandSections() []section {
	return []section{
		{"Check a model", "check replay info eval"},
		{"Draw and translate it", "draw unfold convert export decode"},
		{"Compare solvers and encodings", "bench generate"},
		{"List the choices", "properties solvers encodings"},
		{"Other commands", ""},
	}
}

func flagSections() []section {
	return []section{
		{"Properties", "property expression file invariant resumptions"},
		{"For STGs", "mutex except env dummies"},
		{"Witnesses and proofs", "shortest all certificate"},
		{"Engines and solvers", "engine solver encoding bound no-reduce prefix dump-queries"},
		{"Input and output", "output target model format json mcc html vcd stats"},
		{"Options", ""},
		{"Limits", "timeout memory threads"},
		{"General", "color help version"},
	}
}

// members returns those of some names that go in a section.
func (s section) members(all []section, names []string) []string {
	if s.names != "" {
		return slices.DeleteFunc(strings.Fields(s.names), func(name string) bool { return !slices.Contains(names, name) })
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return slices.ContainsFunc(all, func(other section) bool { return slices.Contains(strings.Fields(other.names), name) })
	})
}

// printUsage is the part of the help below the description.
func printUsage(w io.Writer, cmd *cobra.Command) (err error) {
	part := func(title, body string) {
		if body != "" {
			err = cmp.Or(err, terminal.Print(w, "", terminal.Heading, title+":", "\n"+body+"\n"))
		}
	}
	usage := "  " + cmd.UseLine() + "\n"
	if !cmd.HasParent() {
		usage = "  " + cmd.Name() + " COMMAND [flags]\n"
	}
	part("Usage", usage)
	if cmd.HasExample() {
		part("Examples", cmd.Example+"\n")
	}
	var commands, flags []string
	summaries := map[string]string{}
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			commands, summaries[sub.Name()] = append(commands, sub.Name()), sub.Short
		}
	}
	sections := commandSections()
	if cmd.HasParent() {
		sections = []section{{title: "Commands"}}
	}
	for _, s := range sections {
		var body strings.Builder
		for _, name := range s.members(sections, commands) {
			fmt.Fprintf(&body, "  %-12s%s\n", name, summaries[name])
		}
		part(s.title, body.String())
	}
	optionalValue := strings.NewReplacer(" N[=all]", "[=N]    ") // the library shows a blank that the flag does not take
	cmd.Flags().VisitAll(func(f *pflag.Flag) { flags = append(flags, f.Name) })
	for _, s := range flagSections() {
		set := &pflag.FlagSet{}
		for _, name := range s.members(flagSections(), flags) {
			set.AddFlag(cmd.Flag(name))
		}
		part(s.title, optionalValue.Replace(set.FlagUsagesWrapped(terminal.Width(w))))
	}
	if commands != nil {
		_, err = fmt.Fprintf(w, "Run '%s COMMAND --help' for more about a command.\n", cmd.CommandPath())
	}
	return err
}

func printHelp(cmd *cobra.Command, _ []string) {
	fmt.Fprintf(cmd.OutOrStdout(), "%s\n\n", refill(strings.TrimSpace(cmp.Or(cmd.Long, cmd.Short+".")), terminal.Width(cmd.OutOrStdout())))
	_ = printUsage(cmd.OutOrStdout(), cmd) // there is nowhere to say that help cannot be printed
}

// refill breaks the paragraphs of a description anew if they are too wide for a terminal, but for indented lists.
func refill(text string, columns int) string {
	const narrowest, written = 40, 125
	if columns < narrowest || columns >= written {
		return text
	}
	line := regexp.MustCompile(fmt.Sprintf(`(.{1,%d})( |$)`, columns-1))
	paragraphs := strings.Split(text, "\n\n")
	for i, p := range paragraphs {
		if !strings.ContainsRune(p, '\t') && !strings.Contains(p, "\n ") {
			paragraphs[i] = strings.TrimSuffix(line.ReplaceAllString(strings.ReplaceAll(p, "\n", " "), "$1\n"), "\n")
		}
	}
	return strings.Join(paragraphs, "\n\n")
}

func addHelp(root *cobra.Command) {
	root.SetHelpFunc(printHelp)
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Args = func(_ *cobra.Command, topic []string) error {
		_, _, err := root.Find(topic)
		return err
	}
}
