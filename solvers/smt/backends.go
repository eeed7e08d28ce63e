// Package smt drives SMT solvers as long-lived processes that speak SMT-LIB 2.6.
// It talks to them through pipes, and writes no file.
package smt

import (
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/internal/process"
)

// Z3 describes the program z3.
func Z3() solvers.Backend {
	// Its older simplex takes about half the time of the default one on large state equations.
	return named("Z3", process.Command{
		Program: "z3", Args: []string{"-in", "-smt2", "smt.arith.solver=2"},
		Install: "install it with apt install z3, or from https://github.com/Z3Prover/z3",
	})
}

// CVC5 describes the program cvc5.
func CVC5() solvers.Backend {
	return named("cvc5", process.Command{
		Program: "cvc5", Args: []string{"--lang=smt2", "--incremental"},
		Install: "install it with apt install cvc5, or from https://github.com/cvc5/cvc5",
	})
}

func named(title string, command process.Command) solvers.Backend {
	backend := describe(command.Program, title+", through SMT-LIB", command)
	backend.Probe, backend.Trusted = command.Version, true
	return backend
}

// Command describes a program that answers each command on its standard input as it comes.
// The command line is split into words, and is not run by a shell.
func Command(line string) solvers.Backend {
	return describe("smtlib:"+line, "a program that reads SMT-LIB on its standard input", process.Parse(line))
}

func describe(name, summary string, command process.Command) solvers.Backend {
	return solvers.Backend{
		Name: name, Summary: summary, Probe: command.Locate,
		Capabilities: solvers.Capabilities{Incremental: true, Cores: true, Weighted: true, Numbers: true},
		New:          command.Starter(func() solvers.SAT { return &solver{command: command} }),
		BytesPerVar:  1000, BytesPerClause: 300, BytesPerLiteral: 20,
	}
}
