// Package lola reads and writes the place/transition nets of the model checker LoLA 2.
// It opens no file: package load does.
package lola

import (
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

// Read returns the net in a file and the warnings about it. An error is a [*source.Diagnostic].
func Read(file *source.File) (*petri.Net, []*source.Diagnostic, error) {
	r := &reader{
		Tokens: source.Tokens{File: file, Find: findToken}, warnings: source.Warnings{File: file},
		builder: petri.NewBuilder(""),
	}
	if err := source.Attempt(r.net); err != nil {
		return nil, nil, err
	}
	net, err := r.builder.Build()
	if err != nil {
		return nil, nil, file.Whole("%v", err)
	}
	return net, r.warnings.List(), nil
}

type reader struct {
	source.Tokens
	warnings source.Warnings
	builder  *petri.Builder
	promised []petri.Tokens // by place: the bound that SAFE claims
}

var nameBytes = source.NewClass(func(b byte) bool { return b > ' ' && !strings.ContainsRune(",;:(){}", rune(b)) })

func findToken(f *source.File, from int) (start, end int) {
	start = f.SkipEnclosedComments(from)
	return start, start + max(len(nameBytes.Prefix(f.Text[start:])), min(1, len(f.Text)-start))
}

// IsName reports whether the format can spell a name.
func IsName(name string) bool {
	switch name {
	case "PLACE", "SAFE", "MARKING", "TRANSITION", "STRONG", "WEAK", "FAIR", "CONSUME", "PRODUCE":
		return false
	}
	return nameBytes.Spells(name) && !strings.HasPrefix(name, "/*")
}

func (r *reader) name(what string) (source.Offset, string) {
	at := r.Start
	if !IsName(r.Token) {
		r.Unexpected(what)
	}
	return at, r.Advance()
}

func (r *reader) count(what string) petri.Tokens {
	return petri.Tokens(r.Number(what, 0, int64(petri.MaxTokens)))
}

// list reads items with commas between them, up to a semicolon. LoLA allows a last comma.
func (r *reader) list(item func()) {
	for !r.Accept(";") {
		if item(); r.Token != ";" && !r.Accept(",") {
			r.Unexpected("',' or ';'")
		}
	}
}

func (r *reader) net() {
	if r.Advance(); r.Token == "SORT" || r.Token == "FUNCTION" {
		r.AbortAt(r.Start, "coloured nets are not supported (%s)", r.Token)
	}
	r.Expect("PLACE")
	declarations, _, _ := strings.Cut(r.Text, "MARKING")
	places, transitions := min(strings.Count(declarations, ",")+1, len(r.Text)/len("p1, p1,")), r.Count("TRANSITION", "TRANSITION t CONSUME; PRODUCE;")
	r.builder.Grow(places, transitions, max(0, r.Count(",", "p1,")-places)+2*transitions+1)
	r.promised = make([]petri.Tokens, 0, places)
	for r.Token != "MARKING" {
		r.placeGroup()
	}
	r.Advance()
	r.marking()
	for r.Token != "" {
		r.transition()
	}
}

// placeGroup reads places with their SAFE bound. That is a promise, which LoLA uses to pack markings
// and never enforces, so it does not restrict firing here either.
func (r *reader) placeGroup() {
	bound := petri.Unlimited
	if r.Accept("SAFE") {
		if bound = 1; r.Token != ":" {
			bound = r.count("the bound after SAFE")
		}
		r.Expect(":")
	}
	r.list(func() {
		at, name := r.name("a place or 'MARKING'")
		if _, known := r.builder.Draft().PlaceNamed(name); known {
			r.AbortAt(at, "place %q is declared twice", source.Clip(name))
		}
		r.builder.Place(name, 0)
		r.promised = append(r.promised, bound)
	})
}

// entry reads a place with an optional count.
func (r *reader) entry(what string) (petri.Place, petri.Tokens) {
	p, known := r.builder.Draft().PlaceNamed(r.Token)
	if !known {
		at, name := r.name("a place")
		r.AbortAt(at, "place %q is not declared%s", source.Clip(name), source.Hint{Name: name, Known: slices.Values(r.builder.Draft().PlaceNames())})
	}
	if r.Advance(); r.Accept(":") {
		return p, r.count(what)
	}
	return p, 1
}

func (r *reader) marking() {
	initial := make(petri.Marking, len(r.promised))
	r.list(func() {
		at := r.Start
		p, tokens := r.entry("a token count")
		if initial[p] += tokens; initial[p] > petri.MaxTokens {
			r.AbortAt(at, "%v", petri.ErrOverflow)
		}
		if r.builder.Mark(p, initial[p]); initial[p] > r.promised[p] {
			r.warnings.Add(at, "this place starts with %d tokens, but is declared SAFE %d", initial[p], r.promised[p])
		}
	})
}

func (r *reader) transition() {
	r.Expect("TRANSITION")
	at, name := r.name("the name of a transition")
	if _, known := r.builder.Draft().TransitionNamed(name); known {
		r.AbortAt(at, "transition %q is declared twice", source.Clip(name))
	}
	t := r.builder.Transition(name)
	// Fairness constrains only infinite runs.
	if r.Accept("WEAK") || r.Accept("STRONG") {
		r.Expect("FAIR")
	}
	for kind, keyword := range [...]string{petri.In: "CONSUME", petri.Out: "PRODUCE"} {
		r.Expect(keyword)
		r.list(func() {
			if p, weight := r.entry("a weight"); weight > 0 {
				r.builder.Arc(petri.ArcKind(kind), t, p, weight)
			}
		})
	}
}
