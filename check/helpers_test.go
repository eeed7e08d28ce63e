package check_test

import (
	"context"
	"strings"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

// tester is what testing.TB and rapid.T have in common.
type tester interface {
	Helper()
	Fatal(...any)
	Context() context.Context
}

func named(t tester, name string) check.Property {
	t.Helper()
	properties, err := check.Named(name)
	if err != nil {
		t.Fatal(err)
	}
	return properties[0]
}

func reachText(t tester, text string) check.Property {
	t.Helper()
	property, err := check.Reach(text, &source.File{Name: "test", Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return property
}

func one(t tester, net *petri.Net, property check.Property, options check.Options) check.Result {
	t.Helper()
	results, err := check.All(t.Context(), net, []check.Property{property}, options)
	if err != nil {
		t.Fatal(err)
	}
	return results[0]
}

// stg reads a .g file whose lines are separated by semicolons.
func stg(t tester, text string) *petri.Net {
	t.Helper()
	model, err := load.Read(strings.NewReader(strings.ReplaceAll(text, ";", "\n")+"\n.end\n"), "test.g", "")
	if err != nil {
		t.Fatal(err)
	}
	return model.Net
}

func steps(w check.Witness) int {
	total := 0
	for _, run := range w.Runs {
		total += int(run.Steps.Len())
	}
	return total
}
