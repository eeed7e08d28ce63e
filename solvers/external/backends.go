// Package external runs SAT solvers that read DIMACS, one process for each call.
// A problem goes through a pipe or a temporary file.
package external

import (
	"slices"
	"strings"

	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/internal/process"
)

// CaDiCaL describes the program cadical.
func CaDiCaL() solvers.Backend {
	return named("cadical", "CaDiCaL", program{Command: process.Command{
		Program: "cadical", Args: []string{"-q"},
		Install: "install it with apt install cadical, or from https://github.com/arminbiere/cadical",
	}})
}

// Kissat describes the program kissat.
func Kissat() solvers.Backend {
	// It gets no -q, which a build without messages rejects.
	return named("kissat", "Kissat", program{Command: process.Command{
		Program: "kissat",
		Install: "build it from https://github.com/arminbiere/kissat",
	}})
}

// MiniSat describes the program minisat.
func MiniSat() solvers.Backend {
	p := program{answersInFile: true, Command: process.Command{
		Program: "minisat", Args: []string{"-verb=0", placeholder},
		Install: "install it with apt install minisat, or from https://github.com/niklasso/minisat",
	}}
	backend := named("minisat", "MiniSat", p)
	backend.Probe = p.Locate
	return backend
}

// CryptoMiniSat describes the program cryptominisat5.
func CryptoMiniSat() solvers.Backend {
	return named("cryptominisat", "CryptoMiniSat", program{Command: process.Command{
		Program: "cryptominisat5", Args: []string{"--verb", "0"},
		Install: "install it with apt install cryptominisat, or from https://github.com/msoos/cryptominisat",
	}})
}

func named(name, title string, p program) solvers.Backend {
	backend := p.backend(name, title+", through DIMACS")
	backend.Probe, backend.Trusted = p.Version, true
	return backend
}

// Command describes a program that answers in the format of the SAT competition. The command line is split
// into words, and is not run by a shell. The problem's file replaces each {}, or else is the last argument.
func Command(line string) solvers.Backend {
	p := program{Command: process.Parse(line)}
	if !p.readsFile() {
		p.Args = append(p.Args, placeholder)
	}
	return p.backend("dimacs:"+line, "a program that reads a DIMACS file")
}

// placeholder stands for the problem's file in an argument.
const placeholder = "{}"

// program is a solver and how to call it. If no argument has the placeholder, it reads its standard input.
type program struct {
	process.Command
	answersInFile bool // it reads a file, and writes its answer to the one that a further argument names
}

func (p program) readsFile() bool {
	return slices.ContainsFunc(p.Args, func(arg string) bool { return strings.Contains(arg, placeholder) })
}

func (p program) backend(name, summary string) solvers.Backend {
	return solvers.Backend{
		Name: name, Summary: summary, Probe: p.Locate,
		New:         p.Starter(func() solvers.SAT { return solvers.Restarting(p.solve) }),
		BytesPerVar: 250, BytesPerClause: 64, BytesPerLiteral: 8,
	}
}
