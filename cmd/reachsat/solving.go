package main

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/encode/cnf"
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
	cmd.Flags().StringSliceVar(&e.settings, "encoding", nil, "choose an encoding as `KEY=VALUE`; 'reachsat encodings' lists them")
	cmd.Flags().Func("bound", fmt.Sprintf("the depth `N` of bmc and induction; also how far numbers go for a solver without arithmetic, there %d by default", cnf.DefaultBound), e.setBound)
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
