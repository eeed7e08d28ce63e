// Package tina reads and writes the .net format of the Tina toolbox, for nets without time or priorities.
// It opens no file: package load does.
package tina

import (
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

// Read returns the net in a file. There are no warnings. An error is a [*source.Diagnostic].
func Read(file *source.File) (*petri.Net, []*source.Diagnostic, error) {
	r := &reader{
		Tokens: source.Tokens{File: file, Find: findToken}, builder: petri.NewBuilder(""),
	}
	places, transitions := file.Count("\npl ", "\npl p1 (0)"), file.Count("\ntr ", "\ntr t1 p1 -> p2")
	r.builder.Grow(places, transitions, max(0, file.Count(" ", " p1")-2*(places+transitions)))
	if err := source.Attempt(r.declarations); err != nil {
		return nil, nil, err
	}
	net, err := r.builder.Build()
	if err != nil {
		return nil, nil, file.Whole("%v", err)
	}
	net.Name = r.title
	return net, nil, nil
}

// reader adds a node where the file first names it, since declarations come in any order and add up.
type reader struct {
	source.Tokens
	builder *petri.Builder
	title   string
}

func (r *reader) declarations() {
	for r.Advance(); ; {
		switch {
		case r.Accept("tr"):
			r.transitionDeclaration()
		case r.Accept("pl"):
			r.placeDeclaration()
		case r.Accept("net"):
			r.title = r.name("the name of the net")
		case r.Accept("lb"):
			r.name("a place or a transition")
			r.name("a label")
		case r.Accept("nt"):
			r.name("the name of a note")
			r.Number("the flag of a note", 0, 1)
			r.name("the text of a note")
		case r.Token == "pr":
			r.AbortAt(r.Start, "transition priorities are not supported")
		default:
			r.Unexpected("a declaration, such as 'tr' or 'pl'")
		}
		if r.Token == "" {
			return
		}
	}
}

func (r *reader) place() petri.Place {
	name := r.name("a place")
	p, known := r.builder.Draft().PlaceNamed(name)
	if !known {
		p = r.builder.Place(name, 0)
	}
	return p
}

func (r *reader) transition() petri.Transition {
	name := r.name("a transition")
	t, known := r.builder.Draft().TransitionNamed(name)
	if !known {
		t = r.builder.Transition(name)
	}
	return t
}

func (r *reader) label() {
	if r.Accept(":") {
		r.name("a label")
	}
}

func (r *reader) transitionDeclaration() {
	t := r.transition()
	r.label()
	if at := r.Start; r.Token == "[" || r.Token == "]" {
		if interval := r.Advance() + r.Advance() + r.Advance() + r.Advance() + r.Advance(); interval != "[0,w[" {
			r.AbortAt(at, "timed nets are not supported (interval %q); only [0,w[ leaves firing unrestricted", source.Clip(interval))
		}
	}
	r.sides(func() { r.input(t, r.place()) }, func() { r.output(t, r.place()) })
}

func (r *reader) placeDeclaration() {
	p := r.place()
	r.label()
	if at := r.Start; r.Accept("(") {
		initial := r.builder.Draft().Places[p].Initial + r.count("a token count", 0)
		if initial > petri.MaxTokens {
			r.AbortAt(at, "%v", petri.ErrOverflow)
		}
		r.builder.Mark(p, initial)
		r.Expect(")")
	}
	r.sides(func() { r.output(r.transition(), p) }, func() { r.input(r.transition(), p) })
}

// sides reads the arcs around an arrow, if the declaration has any.
func (r *reader) sides(left, right func()) {
	if !r.atName() && r.Token != "->" {
		return
	}
	for r.atName() {
		left()
	}
	for r.Expect("->"); r.atName(); {
		right()
	}
}

func (r *reader) input(t petri.Transition, p petri.Place) {
	switch {
	case r.Accept("?"):
		r.builder.Arc(petri.Read, t, p, r.count("a weight", 1))
	case r.Accept("?-"):
		r.builder.Arc(petri.Inhibit, t, p, r.count("a weight", 1))
	case strings.HasPrefix(r.Token, "!"):
		r.AbortAt(r.Start, "timed nets are not supported (stopwatch arc)")
	default:
		r.builder.Arc(petri.In, t, p, r.weight())
	}
}

func (r *reader) output(t petri.Transition, p petri.Place) {
	r.builder.Arc(petri.Out, t, p, r.weight())
}

func (r *reader) weight() petri.Tokens {
	if r.Accept("*") {
		return r.count("a weight", 1)
	}
	return 1
}
