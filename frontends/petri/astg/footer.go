package astg

import (
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

// entry is an item of .marking or .capacity.
type entry struct {
	at     source.Offset
	name   string
	place  petri.Place
	exists bool
	count  petri.Tokens
}

func (r *reader) marking() error {
	if r.part = inFooter; r.marked == nil {
		r.marked = make([]bool, len(r.draft.Places))
	}
	if r.skipEmptyLines(); !r.Accept('{') {
		return r.Expected(`"{" after .marking`)
	}
	for r.skipEmptyLines(); !r.Accept('}'); r.skipEmptyLines() {
		if r.Peek() != '<' && !isNameStart(r.Peek()) {
			return r.Expected(`a place or the "}" that closes the marking`)
		}
		e, err := r.entry("a token count")
		if err != nil {
			return err
		}
		if !e.exists {
			return r.At(e.at, "the marking names %q, which is not a place of the graph%s", source.Clip(e.name), r.placeHint(e.name))
		}
		if r.marked[e.place] {
			r.warnings.Add(e.at, "place %q is marked again; the last entry counts", source.Clip(e.name))
		}
		r.marked[e.place] = true
		r.builder.Mark(e.place, e.count)
	}
	return nil
}

// capacities checks a .capacity line and keeps nothing: it claims bounds, and does not block firing.
func (r *reader) capacities() error {
	r.part = inFooter
	for r.more() {
		e, err := r.entry("a capacity")
		if err != nil {
			return err
		}
		if !e.exists {
			r.warnings.Add(e.at, "%q has a capacity, but is not a place of the graph%s", source.Clip(e.name), r.placeHint(e.name))
		}
	}
	return nil
}

func (r *reader) end() error {
	if r.marked == nil && len(r.draft.Places) > 0 {
		r.warnings.Add(r.Pos, "there is no .marking, so every place starts empty")
	}
	r.part = pastEnd
	r.RestOfLine()
	return nil
}

func (r *reader) entry(what string) (e entry, err error) {
	e = entry{at: r.Pos, count: 1}
	if r.Accept('<') {
		err = r.implicitPlace(&e)
	} else {
		var w word
		w, err = r.word()
		e.name = w.text
		e.place, e.exists = r.draft.PlaceNamed(w.text)
	}
	if err == nil && r.accept('=') {
		e.count, err = r.count(what, 0)
	}
	return e, err
}

// implicitPlace reads what follows the "<" of <from,to>.
func (r *reader) implicitPlace(e *entry) error {
	var names [2]string
	for i, closer := range []byte(",>") {
		r.skipEmptyLines()
		w, err := r.word()
		if err != nil {
			return err
		}
		if r.skipEmptyLines(); !r.Accept(closer) {
			return r.Expected(`"` + string(closer) + `" in an implicit place`)
		}
		names[i] = w.text
		if s, declared := r.draft.SignalNamed(w.name); declared {
			if t, _, known := r.findTransition(&w, s); known {
				names[i] = r.draft.Transitions[t].Name
			}
		}
	}
	e.name = implicitName(names[0], names[1])
	e.place, e.exists = r.draft.PlaceNamed(e.name)
	return nil
}

func (g *graph) placeHint(name string) source.Hint {
	return source.Hint{Name: name, Known: source.Names(g.draft.Places, func(p petri.PlaceInfo) string { return p.Name })}
}
