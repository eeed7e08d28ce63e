// Package program reads programs of recursive threads that spawn threads, and replays their runs.
// docs/programs.md defines the language and the properties. It knows no net, and opens no file.
package program

import (
	"fmt"

	"github.com/reachsat/reachsat/frontends/source"
)

// Program is a checked program: every name is resolved, every call has its arguments, and no expression
// or part of one can leave the range of int64. Nothing changes it once made.
type Program struct {
	File       *source.File
	Shared     []*Variable
	Init       []Start // the threads that are pending at first
	Procedures []*Procedure
	Statements []*Statement // all of them, nested ones included, in the order of the text
}

// Start describes a thread that has not yet run.
type Start struct {
	Procedure *Procedure
	Arguments []Value
}

// Value is what a variable holds. Any value but 0 counts as true.
type Value = int64

// Type is a range of values. That of bool is 0 to 1.
type Type struct{ Min, Max Value }

// Has reports whether a value is in the range. To store or pass any other fails like an assertion.
func (t Type) Has(v Value) bool { return t.Min <= v && v <= t.Max }

// Variable is a shared variable, a parameter or a local.
type Variable struct {
	Name    string
	Type    Type
	Shared  bool
	Index   int   // in Program.Shared, or else in Procedure.Locals
	Initial Value // of a shared one
}

// Procedure can be called, and spawned as a thread.
type Procedure struct {
	Name       string
	Index      int // in Program.Procedures
	Position   Position
	Parameters []*Variable // the start of Locals
	Locals     []*Variable // one for each declaration
	Body       []*Statement
}

// Position is a place in the text. Lines and columns count from 1.
type Position struct{ Line, Column int }

// Statement is a node of a procedure's body. Its Kind says which fields count.
type Statement struct {
	Kind     Kind
	Index    int // in Program.Statements
	Position Position
	Text     string      // on one line, without a label, and without the blocks of an if or a while
	Scope    []*Variable // the parameters and locals that exist just before it, hidden ones included

	Variable  *Variable
	Expr      *Expr // nil for the free choice, *
	Procedure *Procedure
	Arguments []*Expr
	Body      []*Statement
	Else      []*Statement
}

// Kind tells statements apart.
type Kind uint8

// The kinds of statement, with the fields that they use.
const (
	Skip    Kind = iota
	Assign       // Variable := Expr
	Declare      // local Variable := Expr
	Spawn        // spawn(Procedure, Arguments)
	Call         // Procedure(Arguments)
	Return
	If     // if Expr { Body } else { Else }
	While  // while Expr { Body }
	Atomic // atomic { Body }, with no While, Call or Atomic at any depth, and no Await but Body[0]
	Await  // await(Expr)
	Assert // assert(Expr)
)

// Expr is an expression. Evaluating it has no effect and cannot fail.
type Expr struct {
	Op       Op
	Value    Value     // of a Constant
	Variable *Variable // of a Load
	X, Y     *Expr     // the operands; Not and Negate have only X
}

// Op is an operator. Those from Not on give 0 or 1.
type Op uint8

// The operators.
const (
	Constant Op = iota
	Load
	Negate
	Add
	Subtract
	Multiply
	Not
	And
	Or
	Equal
	NotEqual
	Less
	LessEqual
	Greater
	GreaterEqual
)

// Property is a claim about the runs in which no thread gets more than k + 1 turns.
type Property uint8

// The properties, with what violates them.
const (
	Assertions      Property = iota // a run to a failed assertion
	Termination                     // an infinite run
	FairTermination                 // a fair infinite run
)

// Properties lists them all.
func Properties() []Property { return []Property{Assertions, Termination, FairTermination} }

func (p Property) String() string {
	return [...]string{"assertions", "termination", "fair-termination"}[p]
}

// PropertyNamed is the inverse of [Property.String].
func PropertyNamed(name string) (Property, error) {
	for _, p := range Properties() {
		if p.String() == name {
			return p, nil
		}
	}
	hint := source.Hint{Name: name, Known: source.Names(Properties(), Property.String)}
	return 0, fmt.Errorf("a program has no property %q, only assertions, termination and fair-termination%s", source.Clip(name), hint)
}
