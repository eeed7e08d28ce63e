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
)

// design holds the flags that say about an STG what a .g file cannot.
type design struct {
	declared    check.Declarations
	environment string
}

func (d *design) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&d.declared.Mutexes, "mutex", nil, "mark a `PLACE` of an STG as a mutex; PLACE=late chooses the late protocol")
	flags.StringArrayVar(&d.declared.Exceptions, "except", nil,
		"exempt `SIGNALS`, between commas, from input-properness, di-interface and no-local-self-triggering; PROPERTY=SIGNALS from one")
	flags.StringVar(&d.environment, "env", "", "the STG in `FILE` is the environment for -p conformation")
}

// addEnvironment gives it to the properties that need one.
func (d *design) addEnvironment(ctx context.Context, cmd *cobra.Command, f *files, properties []check.Property) error {
	if needed := slices.ContainsFunc(properties, check.Property.NeedsEnvironment); needed != (d.environment != "") {
		return usageError(cmd, errors.New("-p conformation and --env FILE go together"))
	} else if !needed {
		return nil
	}
	environment, err := readInput(ctx, cmd, f, d.environment, func(r io.Reader, name string) (*load.Model, error) {
		if load.ImpliesFormat(name) {
			return load.Read(r, name, "")
		}
		return load.Read(r, name, f.format(false))
	})
	if err != nil {
		return err
	} else if environment.Net == nil {
		return fmt.Errorf("%s is %v, and an environment is an STG", d.environment, environment.Kind())
	}
	warn(cmd, environment.Warnings)
	for i, p := range properties {
		if p.NeedsEnvironment() {
			properties[i] = p.Against(environment.Net, d.environment)
		}
	}
	return nil
}
