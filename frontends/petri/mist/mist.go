// Package mist reads and writes the .spec format of the coverability checker MIST. It opens no file: package load does.
package mist

import (
	"strings"

	"github.com/reachsat/reachsat/frontends/formula"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/memory"
)

// Read returns the net in a file, the formula that no target is reachable (nil if it has none), and the
// warnings about it. An error is a [*source.Diagnostic].
func Read(file *source.File) (*petri.Net, *formula.Formula, []*source.Diagnostic, error) {
	r := &reader{
		Tokens: source.Tokens{File: file, Find: findToken}, warnings: source.Warnings{File: file},
		builder: petri.NewBuilder(""),
	}
	var target *formula.Formula
	if err := source.Attempt(func() { target = r.sections() }); err != nil {
		return nil, nil, nil, err
	}
	net, err := r.builder.Build()
	if err != nil {
		return nil, nil, nil, file.Whole("%v", err)
	}
	return net, target, r.warnings.List(), nil
}

type reader struct {
	source.Tokens
	warnings  source.Warnings
	builder   *petri.Builder
	variables []variable
	touched   []petri.Place // the variables that the current rule mentions
}

func (r *reader) sections() *formula.Formula {
	r.Advance()
	r.Expect("vars")
	// Each variable is usually given a start.
	_, start, _ := strings.Cut(r.Text, "\ninit")
	variables := min(strings.Count(start, ",")+1, len(start)/len("x=0,"))
	r.builder.Grow(variables, r.Count(";", "x >= 1 -> x' = x - 1;"), r.Count("=", "x >= 1,"))
	for r.variables = memory.Reserve(nil, r.variables, variables); !r.Accept("rules"); {
		r.declare()
	}
	for t := petri.Transition(0); !r.Accept("init"); t++ {
		r.rule(r.builder.Transition(RuleName(t)))
	}
	r.start()
	target := r.target()
	if r.Accept("invariants") {
		for r.Token != "" {
			r.list(func() { r.atom() })
		}
	}
	if r.Token != "" {
		r.Unexpected("',', 'target', 'invariants' or the end of the file")
	}
	return target
}

func (r *reader) declare() {
	if !IsName(r.Token) {
		r.Unexpected("a variable or 'rules'")
	}
	if _, known := r.builder.Draft().PlaceNamed(r.Token); known {
		r.AbortAt(r.Start, "variable %q is declared twice", source.Clip(r.Token))
	}
	r.builder.Place(r.Token, 0)
	r.variables = append(r.variables, variable{interval: anyValue})
	r.Advance()
}

// start reads the initial markings. A variable that they leave out may have any value.
func (r *reader) start() {
	if IsName(r.Token) {
		r.list(func() {
			at, name := r.Start, r.Token
			p, allowed := r.atom()
			v := &r.variables[p]
			if v.narrow(allowed); v.least > v.most {
				r.AbortAt(at, "no initial value of %q meets these conditions", source.Clip(name))
			}
		})
	}
	for p, v := range r.variables {
		r.builder.Mark(petri.Place(p), v.least)
		if v.most != petri.Unlimited {
			v.most -= v.least
		}
		r.builder.Open(petri.Place(p), v.most)
	}
}

// target reads conjunctions. Where a comma is missing, the next one starts.
func (r *reader) target() *formula.Formula {
	bad := formula.Expr{Op: formula.Or, At: r.Start}
	if !r.Accept("target") {
		return nil
	}
	for len(bad.Parts) == 0 || IsName(r.Token) {
		cube := formula.Expr{Op: formula.And, At: r.Start}
		r.list(func() {
			variable := formula.Term{Name: r.Token, At: r.Start, Weight: 1}
			_, allowed := r.atom()
			cube.Parts = append(cube.Parts, allowed.condition(variable))
		})
		bad.Parts = append(memory.Reserve(nil, bad.Parts, 1), cube)
	}
	return &formula.Formula{ID: "target", Kind: formula.Always, Body: bad.Negated(), File: r.File}
}
