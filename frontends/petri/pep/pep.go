// Package pep reads the low-level net format of the PEP tool, .ll_net, with Cunf's read arcs.
// It opens no file: package load does.
package pep

import (
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

// Read returns the net in a file and the warnings about it. An error is a [*source.Diagnostic].
// The net's names share memory with the file's text.
func Read(file *source.File) (*petri.Net, []*source.Diagnostic, error) {
	r, err := scan(file, 1)
	if err == nil && r.lateDefault {
		r, err = scan(file, r.defaultWeight)
	}
	if err != nil {
		return nil, nil, err
	}
	net, err := r.build()
	if err != nil {
		return nil, nil, err
	}
	return net, r.warnings.List(), nil
}

func scan(file *source.File, defaultWeight petri.Tokens) (*reader, error) {
	r := &reader{
		Cursor:        source.Cursor{File: *file},
		warnings:      source.Warnings{File: file},
		places:        nodeTable{noun: "place"},
		transitions:   nodeTable{noun: "transition"},
		defaultWeight: defaultWeight,
	}
	if err := r.header(); err != nil {
		return nil, err
	}
	return r, r.sections()
}

type reader struct {
	source.Cursor
	warnings            source.Warnings
	places, transitions nodeTable
	defaultWeight       petri.Tokens
	lateDefault         bool           // it was given after some arcs, and holds for those too
	builder             *petri.Builder // nil until the first arc
	arcsAt              []uint32       // offsets, in half the room
	loopNotes           []arc          // the records of RD
}

func (r *reader) header() error {
	for _, line := range []struct {
		what string
		fits func(string) bool
	}{
		{`"PEP"`, func(s string) bool { return s == "PEP" }},
		{`the net class "PTNet" or "PetriBox"`, func(s string) bool { return s == "PTNet" || s == "PetriBox" }},
		{`"FORMAT_N" or "FORMAT_N2"`, func(s string) bool { return strings.HasPrefix(s, "FORMAT_N") }},
	} {
		r.skipEmptyLines()
		at := r.Pos
		word := r.While(isKeywordByte)
		if word == "" {
			return r.Expected(line.what)
		}
		if !line.fits(word) {
			return r.At(at, "expected %s, found %q", line.what, source.Clip(word))
		}
	}
	return nil
}

// recordReaders gives each section the function that reads one of its records.
func (r *reader) recordReaders() map[string]func() error {
	refuse := func(message string) func() error {
		return func() error { return r.At(r.Pos, "%s", message) }
	}
	return map[string]func() error{
		"PL":  func() error { return r.node(&r.places, placeFields) },
		"TR":  func() error { return r.node(&r.transitions, transitionFields) },
		"TP":  func() error { return r.addArc(petri.Out, transitionFirst) },
		"PT":  func() error { return r.addArc(petri.In, placeFirst) },
		"RA":  func() error { return r.addArc(petri.Read, transitionFirst) },
		"RD":  r.loopNote,
		"DPT": r.arcDefaults,
		"DBL": r.nodeDefaults, "DPL": r.nodeDefaults, "DTR": r.nodeDefaults,
		"BL": r.skip, "PTR": r.skip, "PTP": r.skip, "PPT": r.skip, "TX": r.skip,
		"RS": refuse("reset arcs (section RS) are not supported"),
		"RT": refuse("restrictions (section RT) are not supported"),
		"MQ": func() error {
			r.warnings.Add(r.Pos, "the marking query (section MQ) is not checked")
			return r.skip()
		},
	}
}

func (r *reader) skip() error {
	r.NextLine()
	return nil
}

func (r *reader) sections() error {
	readers, seen := r.recordReaders(), map[string]bool{}
	for r.skipEmptyLines(); !r.AtEnd(); {
		if !r.atKeyword() {
			return r.Expected("a section such as PL")
		}
		at := r.Pos
		keyword := r.While(isCapital)
		readRecord, known := readers[keyword]
		if !known {
			return r.At(at, "unknown section %q%s", source.Clip(keyword), source.Hint{Name: keyword, Known: source.Keys(readers)})
		}
		if seen[keyword] {
			return r.At(at, "a second %s section", keyword)
		}
		seen[keyword] = true
		for r.skipEmptyLines(); !r.AtEnd() && !r.atKeyword(); r.skipEmptyLines() {
			if err := readRecord(); err != nil {
				return err
			}
		}
	}
	for _, keyword := range []string{"PL", "TR", "TP", "PT"} {
		if !seen[keyword] {
			return r.At(r.Pos, "the file ends without a %s section", keyword)
		}
	}
	return nil
}

func (r *reader) skipEmptyLines() {
	for r.SkipBlanks(); !r.AtEnd() && r.atRecordEnd(); r.SkipBlanks() {
		r.NextLine()
	}
}

func (r *reader) atRecordEnd() bool { return r.AtLineEnd() || r.Peek() == '%' }

// atKeyword asks for two capitals, because a record of TX starts with one.
func (r *reader) atKeyword() bool {
	rest := r.Rest()
	return len(rest) > 1 && isCapital(rest[0]) && isCapital(rest[1])
}

func isCapital(b byte) bool { return 'A' <= b && b <= 'Z' }

func isKeywordByte(b byte) bool { return b > ' ' && b != '%' }
