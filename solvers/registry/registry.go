// Package registry is the table of solver back ends.
package registry

import (
	"fmt"
	"strings"

	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/gini"
)

func backends() []solvers.Backend {
	return []solvers.Backend{
		gini.Backend(),
	}
}

// Names lists the back ends, the default first.
func Names() []string {
	var names []string
	for _, b := range backends() {
		names = append(names, b.Name)
	}
	return names
}

// Find returns the back end of a name, or the default for "".
func Find(name string) (solvers.Backend, error) {
	for _, b := range backends() {
		if b.Name == name || name == "" {
			return b, nil
		}
	}
	return solvers.Backend{}, fmt.Errorf("there is no solver %q; the solvers are: %s", name, strings.Join(Names(), ", "))
}
