// Package formula reads reachability formulas in the XML of the Model Checking Contest and in the syntax of LoLA.
// It opens no file, and decides nothing.
package formula

import (
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

// Kind says what a formula asks.
type Kind uint8

// The kinds of formula.
const (
	Possibly Kind = iota // EF: some reachable marking satisfies the body
	Always               // AG: every reachable marking does
	Bound                // the largest value that a sum takes in a reachable marking
)

// Formula is a question about the reachable markings of a net. It refers to nodes by name.
type Formula struct {
	ID   string
	Kind Kind
	Body Expr         // of a Bound, only the Terms count
	File *source.File // what the offsets point into
}

// Op says what an [Expr] states.
type Op uint8

// The operators.
const (
	And      Op = iota // all Parts hold; true, if there are none
	Or                 // one of the Parts holds
	Not                // the one part does not hold
	Xor                // an odd number of the Parts hold
	AtLeast            // the sum of the Terms is at least Constant
	AtMost             // it is at most Constant
	Equal              // it is Constant
	Fireable           // one of the transitions that the Terms name is enabled
	Deadlock           // no transition is enabled
	Initial            // the marking is an initial one
)

// Expr is a condition on a marking. Its numbers are within ±[petri.MaxTokens].
type Expr struct {
	Op       Op
	At       source.Offset
	Parts    []Expr
	Terms    []Term
	Constant petri.Tokens
}

// Term is a multiple of the tokens of a place, or names a transition.
type Term struct {
	Name   string
	At     source.Offset
	Weight petri.Tokens
}

// Negated returns the negation.
func (e Expr) Negated() Expr {
	if e.Op == Not {
		return e.Parts[0]
	}
	return Expr{Op: Not, At: e.At, Parts: []Expr{e}}
}

// Situation returns the condition whose reachability decides a formula that is no Bound.
func (f *Formula) Situation() Expr {
	if f.Kind == Always {
		return f.Body.Negated()
	}
	return f.Body
}

// Recognise reports whether a text is for [Read]. No valid Reach text is.
func Recognise(file *source.File) bool { return isXML(file) || isLoLA(file) }

func isXML(file *source.File) bool { return strings.HasPrefix(strings.TrimSpace(file.Text), "<") }

// Read returns the formulas of a file in either syntax: one or more. A LoLA formula has no ID.
// An error is a [*source.Diagnostic].
func Read(file *source.File) ([]*Formula, error) {
	read := readLoLA
	if isXML(file) {
		read = readXML
	}
	var formulas []*Formula
	err := source.Attempt(func() { formulas = read(file) })
	return formulas, err
}

func refuseTemporal(file *source.File, at source.Offset, operator string) {
	file.AbortAt(at, "%s is temporal logic beyond reachability; a formula is EF or AG of a condition on one marking", operator)
}

// linear is a sum of terms and a constant, while it is being read.
type linear struct {
	terms    []Term
	constant petri.Tokens
}

// add adds a multiple of another value, which stands at an offset.
func (l *linear) add(file *source.File, at source.Offset, factor petri.Tokens, other linear) {
	mulAdd := func(a, b petri.Tokens) petri.Tokens {
		total, fits := petri.MulAdd(factor, a, b)
		if !fits {
			file.AbortAt(at, "%v", petri.ErrOverflow)
		}
		return total
	}
	l.constant = mulAdd(other.constant, l.constant)
	for _, t := range other.terms {
		l.terms = append(l.terms, Term{t.Name, t.At, mulAdd(t.Weight, 0)})
	}
}

// relation is a comparison, as an operator that may be negated.
type relation struct {
	op      Op
	negated bool
}

func (r relation) between(file *source.File, at source.Offset, left, right linear) Expr {
	left.add(file, at, -1, right)
	e := Expr{Op: r.op, At: at, Terms: left.terms, Constant: -left.constant}
	if r.negated {
		return e.Negated()
	}
	return e
}

// negated returns the formula that holds where f does not. The negation stands at an offset.
func (f *Formula) negated(at source.Offset) *Formula {
	if f.Kind == Bound {
		f.File.AbortAt(at, "a bound is a number, and cannot be negated")
	}
	return &Formula{Kind: Possibly + Always - f.Kind, Body: f.Body.Negated(), File: f.File}
}
