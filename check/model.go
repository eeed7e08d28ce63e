package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// Model checks a model of any kind, and returns the results in the order of the properties.
// With no properties it checks the model's [Defaults]. The errors are those of [Run].
func Model(ctx context.Context, m *load.Model, properties []Property, options Options) ([]Result, error) {
	return collect(func(report func(Result)) error { return RunModel(ctx, m, properties, options, report) })
}

// RunModel is like [Model], and reports each result as it is settled, as [Run] does.
func RunModel(ctx context.Context, m *load.Model, properties []Property, options Options, report func(Result)) error {
	if m == nil || m.Net == nil && m.Program == nil && m.Balloons == nil {
		return errors.New("the model has no net, program or VASS with balloons")
	} else if len(properties) == 0 {
		properties = Defaults(m)
	}
	switch m.Kind() {
	case load.Program:
		asked, err := askedOf(m.Kind(), properties, program.PropertyNamed)
		if err != nil {
			return err
		}
		return RunProgram(ctx, m.Program, *cmp.Or(options.K, new(DefaultK)), asked, options, report)
	case load.Balloons:
		asked, err := askedOf(m.Kind(), properties, vassb.PropertyNamed)
		if err != nil {
			return err
		} else if slices.Contains(asked, vassb.Reachability) && len(m.Balloons.Targets) == 0 {
			return fmt.Errorf("%s has no target; add one, or ask for termination or fair-termination", cmp.Or(m.Name, "the model"))
		}
		return RunVASSB(ctx, m.Balloons, asked, options, report)
	}
	return Run(ctx, m.Net, properties, options, report)
}

// Defaults returns the properties that are checked when none is asked for: the model's own target if it has one,
// all three of a program, and otherwise those of [DefaultNames].
func Defaults(m *load.Model) []Property {
	switch {
	case m.Program != nil:
		return derivedProperties(program.Properties())
	case m.Balloons != nil:
		return []Property{derivedProperty(vassb.Reachability)}
	case m.Target != nil:
		return []Property{Formula(cmp.Or(m.Name, "target"), m.Target)}
	}
	properties, _ := Named(DefaultNames(m.Net)...) // these names come from the table
	return properties
}

// askedOf translates properties for a kind of model that has only named ones.
func askedOf[P any](kind load.Kind, properties []Property, find func(string) (P, error)) (asked []P, err error) {
	asked = make([]P, len(properties))
	for i, p := range properties {
		if !p.IsStandard() && !p.isDerived() {
			return nil, fmt.Errorf("%v takes only properties from check.Named, and %q is none", kind, p.Name)
		} else if asked[i], err = find(p.Name); err != nil {
			return nil, err
		}
	}
	return asked, nil
}

// collect gathers what a call reports, in the order of its properties.
func collect(run func(report func(Result)) error) ([]Result, error) {
	var results []Result
	err := run(func(r Result) { results = append(results, r) })
	slices.SortFunc(results, func(a, b Result) int { return a.position - b.position })
	return results, err
}
