// Package registry is the table of solver back ends. Reading it starts no process.
package registry

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/external"
	"github.com/reachsat/reachsat/solvers/gini"
	"github.com/reachsat/reachsat/solvers/gophersat"
	"github.com/reachsat/reachsat/solvers/ipasir"
	"github.com/reachsat/reachsat/solvers/presburger"
	"github.com/reachsat/reachsat/solvers/smt"
)

// All returns the back ends that have a name, installed or not.
func All() []solvers.Backend {
	return []solvers.Backend{
		gini.Backend(),
		presburger.Backend(),
		gophersat.Backend(),
		smt.Z3(),
		smt.CVC5(),
		external.CaDiCaL(),
		external.Kissat(),
		external.MiniSat(),
		external.CryptoMiniSat(),
	}
}

// Default returns the embedded back end for problems with or without numeric variables.
func Default(numbers bool) solvers.Backend {
	if numbers {
		return presburger.Backend()
	}
	return gini.Backend()
}

// Form is a way to name a solver that is not in the table.
type Form struct {
	Name      string // a prefix, a colon, and a word for the argument
	Summary   string
	Supported bool // by this build

	backend func(argument string) solvers.Backend
}

// Forms returns the forms that [Find] reads.
func Forms() []Form {
	return []Form{
		{"dimacs:COMMAND", "any SAT solver that reads a DIMACS file, given in place of {} or as the last argument", true, external.Command},
		{"smtlib:COMMAND", "any incremental SMT solver that reads SMT-LIB on its standard input", true, smt.Command},
		{"ipasir:LIBRARY", "any shared library with the IPASIR interface, in a build with -tags ipasir", ipasir.Supported, ipasir.Library},
	}
}

func knownNames(extra []solvers.Backend) []string {
	names := namesOf(slices.Concat(extra, All()))
	for _, form := range Forms() {
		names = append(names, form.Name)
	}
	return names
}

func namesOf(backends []solvers.Backend) []string {
	names := make([]string, len(backends))
	for i, b := range backends {
		names[i] = b.Name
	}
	return names
}

// Find returns the back end of a name: one of extra, one of [All], or one in a [Form].
// If the solver is not installed, the error says how to install it.
func Find(name string, extra ...solvers.Backend) (solvers.Backend, error) {
	if i := slices.Index(namesOf(extra), name); i >= 0 {
		return extra[i], nil
	}
	backend, known := lookUp(name)
	if !known {
		return solvers.Backend{}, fmt.Errorf("there is no solver %q; the solvers are: %s", name, strings.Join(knownNames(extra), ", "))
	}
	// These back ends look for their program in New, and start it only in Solve.
	solver, err := backend.New()
	if err != nil {
		return solvers.Backend{}, fmt.Errorf("solver %s: %w", name, err)
	}
	return backend, solver.Close()
}

func lookUp(name string) (solvers.Backend, bool) {
	for _, backend := range All() {
		if backend.Name == name {
			return backend, true
		}
	}
	if prefix, argument, found := strings.Cut(name, ":"); found {
		for _, form := range Forms() {
			if strings.HasPrefix(form.Name, prefix+":") {
				return form.backend(argument), true
			}
		}
	}
	return solvers.Backend{}, false
}

// Split splits a list at its commas, but for those within a command: there, only the name
// or the form of a solver starts a new entry.
func Split(list string) (names []string) {
	startsEntry := func(piece string) bool {
		_, known := lookUp(piece)
		return known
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
