package pep

import (
	"cmp"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/memory"
)

type arc struct {
	at         source.Offset
	transition petri.Transition
	place      petri.Place
	weight     petri.Tokens // 0 for the default
}

// arcOrder says which end an arc names first. The section decides that, whatever sign stands in between.
type arcOrder string

// Each order is spelled as its usual sign.
const (
	transitionFirst arcOrder = "<"
	placeFirst      arcOrder = ">"
)

func (r *reader) addArc(kind petri.ArcKind, order arcOrder) error {
	a, err := r.arc(order)
	if err != nil {
		return err
	}
	if r.builder == nil {
		r.startNet() // an arc has found both its ends, so both their sections are over
	}
	r.builder.Arc(kind, a.transition, a.place, r.weight(&a))
	r.arcsAt = append(memory.Reserve(nil, r.arcsAt, 1), uint32(a.at))
	return nil
}

func (r *reader) loopNote() error {
	a, err := r.arc(placeFirst)
	r.loopNotes = append(r.loopNotes, a)
	return err
}

func (r *reader) arc(order arcOrder) (arc, error) {
	at, firstTable, secondTable := r.Pos, &r.transitions, &r.places
	if order == placeFirst {
		firstTable, secondTable = secondTable, firstTable
	}
	t, err := r.arcEnd(firstTable)
	if err != nil {
		return arc{}, err
	}
	if r.SkipBlanks(); !r.Accept('<') && !r.Accept('>') && !r.Accept('@') {
		return arc{}, r.Expected(`"<" or ">" between the ends of an arc`)
	}
	r.SkipBlanks()
	p, err := r.arcEnd(secondTable)
	if err != nil {
		return arc{}, err
	}
	if order == placeFirst {
		t, p = p, t
	}
	var rec record
	if !r.AtLineEnd() {
		rec, err = r.fields(arcFields)
	}
	return arc{at, petri.Transition(t), petri.Place(p), rec.count}, err
}

func (r *reader) arcEnd(table *nodeTable) (position, error) {
	at := r.Pos
	id, err := r.id()
	if err != nil {
		return 0, err
	}
	i, ok := table.find(id)
	if !ok {
		return 0, r.At(at, "no %s declared so far has id %d", table.noun, id)
	}
	return i, nil
}

func (r *reader) weight(a *arc) petri.Tokens { return cmp.Or(a.weight, r.defaultWeight) }
