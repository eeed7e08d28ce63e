package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/registry"
)

const autoEngine, autoSummary = "auto", "lets them all try, and takes the first answer"

// encoding is the flags that say how a question becomes a problem.
type encoding struct {
	engine   string
	settings []string
	bound    int64
}

func (e *encoding) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&e.engine, "engine", autoEngine, "the `ENGINE` to use")
	cmd.Flags().StringSliceVar(&e.settings, "encoding", nil, "`KEY=VALUE`; 'reachsat encodings' lists them")
	cmd.Flags().Func("bound", fmt.Sprintf("bmc and induction unroll to depth `N`; other engines spell unlimited numbers in bits up to N (default %d)", cnf.DefaultBound), e.setBound)
}

func (e *encoding) setBound(text string) (err error) {
	if e.bound, err = strconv.ParseInt(text, 10, 64); err != nil || e.bound < 1 {
		return errors.New("expected a positive number")
	}
	return nil
}

func (e *encoding) addTo(options *check.Options) {
	options.Engine, options.Encodings, options.Bound = e.engine, e.settings, e.bound
}

// splitSolvers splits a list at its commas, but for those within a command: there, only the name
// or the form of a solver starts a new entry.
func splitSolvers(list string) (names []string) {
	startsEntry := func(piece string) bool {
		kind, _, hasCommand := strings.Cut(piece, ":")
		return slices.ContainsFunc(registry.All(), func(b solvers.Backend) bool { return b.Name == piece }) ||
			hasCommand && slices.ContainsFunc(registry.Forms(), func(f registry.Form) bool { return strings.HasPrefix(f.Name, kind+":") })
	}
	for piece := range strings.SplitSeq(list, ",") {
		if last := len(names) - 1; last >= 0 && strings.Contains(names[last], ":") && !startsEntry(strings.TrimSpace(piece)) {
			names[last] += "," + piece
		} else {
			names = append(names, strings.TrimSpace(piece))
		}
	}
	return names
}
