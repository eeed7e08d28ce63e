package main

import (
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/encode/encodings"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/internal/catalogue"
	"github.com/reachsat/reachsat/internal/terminal"
	"github.com/reachsat/reachsat/solvers/registry"
)

// choices returns the values of a flag, each with its description, for the model at a path if that is not "".
func choices(flag, model string) (all []cobra.Completion) {
	add := func(value, description string) { all = append(all, cobra.CompletionWithDesc(value, description)) }
	switch flag {
	case "property":
		for _, p := range catalogue.All() {
			if !load.ImpliesFormat(model) || p.AppliesTo(load.KindOf(model, "")) {
				add(p.Name, p.Summary)
			}
		}
	case "engine":
		add(autoEngine, autoSummary)
		for _, e := range check.Engines() {
			add(e.Name, e.Summary)
		}
	case "solver":
		for _, backend := range registry.All() {
			add(backend.Name, backend.Summary)
		}
		for _, form := range registry.Forms() {
			kind, _, _ := strings.Cut(form.Name, ":")
			add(kind+":", form.Summary)
		}
	case "encoding":
		for _, key := range encodings.Table() {
			for _, value := range key.Values {
				add(key.Name+"="+value, key.Summary)
			}
		}
	case "format":
		for _, format := range load.Formats() {
			add(format.Name, format.Description)
		}
	case "dummies":
		for _, reading := range []reach.Reading{reach.Direct, reach.Through, reach.Settled} {
			all = append(all, reading.String())
		}
	case "color":
		for _, when := range terminal.Whens() {
			all = append(all, string(when))
		}
	}
	return all
}

func valuesOf(completions []cobra.Completion) []string {
	values := make([]string, len(completions))
	for i, c := range completions {
		values[i], _, _ = strings.Cut(c, "\t")
	}
	return values
}

// prepareCompletion does for a command that is about to run what no other should spend time on.
func prepareCompletion(cmd *cobra.Command) {
	switch root := cmd.Root(); strings.TrimPrefix(cmd.CommandPath(), root.Name()+" ") {
	case cobra.ShellCompRequestCmd:
		addCompletion(root)
	case "completion zsh":
		cmd.RunE = mendedScript(func(w io.Writer, descriptions bool) error {
			if descriptions {
				return root.GenZshCompletion(w)
			}
			return root.GenZshCompletionNoDesc(w)
		})
	case "completion fish":
		cmd.RunE = mendedScript(root.GenFishCompletion)
	}
}

// mendedScript keeps a script of the library from taking the tail of a word such as at-most-one=binary for a flag.
func mendedScript(generate func(w io.Writer, descriptions bool) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) error {
		var script strings.Builder
		if err := generate(&script, cmd.Flag("no-descriptions").Value.String() != "true"); err != nil {
			return err
		}
		_, err := io.WriteString(cmd.OutOrStdout(), strings.ReplaceAll(script.String(), `'-.*='`, `'^-.*='`))
		return err
	}
}

// addCompletion teaches the shell the arguments and flags of a command and those below it, by their placeholders.
func addCompletion(cmd *cobra.Command) {
	if cmd.ValidArgsFunction == nil && cmd.ValidArgs == nil {
		cmd.ValidArgsFunction = completeArgument
	}
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		// It fails for a flag that has its own way, which then stays.
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, completeFlag(flag))
	})
	for _, sub := range cmd.Commands() {
		addCompletion(sub)
	}
}

func completeArgument(cmd *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	wanted := placeholders(cmd)
	if len(wanted) == 0 || len(args) >= len(wanted) && !strings.Contains(cmd.Use, "...") {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return completePlaceholder(strings.Trim(wanted[min(len(args), len(wanted)-1)], "[.]"))
}

func completePlaceholder(word string) ([]cobra.Completion, cobra.ShellCompDirective) {
	switch word {
	case "MODEL":
		extensions := []string{"gz", "xz"}
		for _, format := range load.Formats() {
			for _, extension := range format.Extensions {
				extensions = append(extensions, strings.TrimPrefix(extension, "."))
			}
		}
		return extensions, cobra.ShellCompDirectiveFilterFileExt
	case "PROPERTY":
		return choices("property", ""), cobra.ShellCompDirectiveNoFileComp
	case "DIR":
		return nil, cobra.ShellCompDirectiveFilterDirs
	case "N", "EXPRESSION", "TEXT", "ASSERTION", "PLACE", "SIGNALS", "DURATION", "SIZE":
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return nil, cobra.ShellCompDirectiveDefault
}

func completeFlag(flag *pflag.Flag) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		all := choices(flag.Name, cmd.Flags().Arg(0))
		if all == nil {
			word, _ := pflag.UnquoteUsage(flag)
			return completePlaceholder(word)
		} else if output := cmd.Flag("output"); flag.Name == "format" && output != nil {
			all = append(all, output.Annotations[cobra.BashCompFilenameExt]...)
		}
		// The flags that take lists take them between commas.
		done := typed[:strings.LastIndex(typed, ",")+1]
		var matching []cobra.Completion
		for _, c := range all {
			if done != "" {
				c, _, _ = strings.Cut(c, "\t") // bash matches nothing with both a comma and a description
			}
			if strings.HasPrefix(done+c, typed) {
				matching = append(matching, done+c)
			}
		}
		if len(matching) == 1 && strings.HasSuffix(valuesOf(matching)[0], ":") {
			return matching, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
		}
		return matching, cobra.ShellCompDirectiveNoFileComp
	}
}
