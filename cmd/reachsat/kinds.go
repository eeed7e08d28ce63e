package main

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
)

// resumptions is the flag for the k of a program.
type resumptions struct{ k int }

const kFlag = "resumptions"

func (r *resumptions) register(cmd *cobra.Command) {
	r.k = check.DefaultK
	cmd.Flags().FuncP(kFlag, "k", fmt.Sprintf("each thread of a program gets at most `N`+1 turns (default %d)", r.k), func(text string) error {
		k, err := strconv.ParseUint(text, 10, 30)
		if r.k = int(k); err != nil {
			return errors.New("expected a number from 0 to 1073741823")
		}
		return nil
	})
}

// refuseFlags returns an error if a flag is set that means nothing for a kind of model.
func refuseFlags(cmd *cobra.Command, kind load.Kind) error {
	ofNets := []string{"expression", "file", "invariant", "dummies", "mutex", "except", "env", "prefix", "shortest", "all", "certificate", "mcc"}
	for _, name := range map[load.Kind][]string{load.Net: {kFlag}, load.Program: ofNets, load.Balloons: append(ofNets, kFlag)}[kind] {
		if flag := cmd.Flag(name); flag != nil && flag.Changed {
			spelling := "--" + name
			if flag.Shorthand != "" {
				spelling = "-" + flag.Shorthand
			}
			return usageError(cmd, fmt.Errorf("%s does not apply to %v", spelling, kind))
		}
	}
	return nil
}
