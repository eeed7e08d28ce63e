// Package astg reads Signal Transition Graphs in the .g format, as Petrify, MPSAT and Workcraft write it.
// It opens no file: package load does.
package astg

import (
	"errors"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

// Read returns the STG in a file and the warnings about it. An error is a [*source.Diagnostic].
// The net's names share memory with the file's text.
func Read(file *source.File) (*petri.Net, []*source.Diagnostic, error) {
	r := &reader{
		scanner:  scanner{source.Cursor{File: *file}},
		warnings: source.Warnings{File: file},
		graph:    newGraph(),
	}
	if err := r.lines(); err != nil {
		return nil, nil, err
	}
	if err := r.declareLevels(); err != nil {
		return nil, nil, err
	}
	net, err := r.builder.Build()
	if repeat, ok := errors.AsType[*petri.RepeatError](err); ok {
		return nil, nil, file.At(source.Offset(r.arcsAt[repeat.Arc]), "%v", err)
	} else if err != nil {
		return nil, nil, file.Whole("%v", err)
	}
	net.Name = r.title
	return net, r.warnings.List(), nil
}

// part is one of the stretches of a file, in their order.
type part uint8

const (
	inHeader part = iota
	inGraph
	inFooter
	pastEnd
)

type reader struct {
	scanner
	graph
	warnings source.Warnings
	part     part
	title    string

	levels         []statedLevel
	hasSignedDummy bool

	marked []bool // by place; nil until there is a .marking
}

// directive reads what follows its keyword. It may stand in the parts from first to last.
type directive struct {
	read        func() error
	first, last part
}

func (r *reader) directives() map[string]directive {
	declaration := func(kind petri.SignalKind) directive {
		return directive{func() error { return r.declare(kind) }, inHeader, inHeader}
	}
	title := directive{func() error { r.title = r.freeText(); return nil }, inHeader, inFooter}
	return map[string]directive{
		".model":    title,
		".name":     title,
		".mode":     {func() error { r.freeText(); return nil }, inHeader, inFooter},
		".inputs":   declaration(petri.Input),
		".outputs":  declaration(petri.Output),
		".internal": declaration(petri.Internal),
		".dummy":    declaration(petri.Dummy),
		".silent":   declaration(petri.Dummy),
		".initial":  {r.initialState, inHeader, inFooter},
		".graph":    {r.startGraph, inHeader, inHeader},
		".marking":  {r.marking, inGraph, inFooter},
		".capacity": {r.capacities, inGraph, inFooter},
		".end":      {r.end, inGraph, inFooter},
	}
}

func (r *reader) lines() error {
	directives := r.directives()
	for r.part != pastEnd {
		var err error
		switch r.skipEmptyLines(); {
		case r.AtEnd():
			err = r.At(r.Pos, "the file ends without .end; it may be truncated")
		case r.Peek() == '.':
			err = r.directive(directives)
		case r.part == inGraph:
			err = r.arcLine()
		case r.part == inHeader:
			err = r.Expected("a directive such as .inputs or .graph")
		default:
			err = r.Expected(".marking, .capacity or .end")
		}
		if err != nil {
			return err
		}
		if r.more() {
			return r.Expected("the end of the line")
		}
	}
	return nil
}

func (r *reader) directive(directives map[string]directive) error {
	at := r.Pos
	keyword := r.While(isNameByte)
	d, known := directives[keyword]
	switch {
	case !known:
		r.warnings.Add(at, "unknown directive %s is ignored%s", source.Clip(keyword), source.Hint{Name: keyword, Known: source.Keys(directives)})
		r.freeText()
		return nil
	case r.part < d.first:
		return r.At(at, "%s must come after .graph", keyword)
	case r.part > d.last:
		return r.At(at, "%s cannot come after .graph", keyword)
	}
	return d.read()
}

// freeText reads the rest of a line as words.
func (r *reader) freeText() string {
	var words []string
	for r.more() {
		at := r.Pos
		for !r.atSeparator() {
			r.Pos++
		}
		words = append(words, r.Text[at:r.Pos])
	}
	return strings.Join(words, " ")
}
