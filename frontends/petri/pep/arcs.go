package pep

import (
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

type arc struct {
	at         source.Offset
	transition petri.Transition
	place      petri.Place
	weight     petri.Tokens // 0 for the default
}

// arcOrder says which end an arc names first. The section decides that, not the sign in between.
type arcOrder bool

const (
	transitionFirst arcOrder = false
	placeFirst      arcOrder = true
)

func (r *reader) arc(list *[]arc, order arcOrder) error {
	at, firstTable, secondTable := r.Pos, &r.transitions, &r.places
	if order == placeFirst {
		firstTable, secondTable = secondTable, firstTable
	}
	t, err := r.arcEnd(firstTable)
	if err != nil {
		return err
	}
	if r.SkipBlanks(); !r.Accept('<') && !r.Accept('>') && !r.Accept('@') {
		return r.Expected(`"<" or ">" between the ends of an arc`)
	}
	r.SkipBlanks()
	p, err := r.arcEnd(secondTable)
	if err != nil {
		return err
	}
	if order == placeFirst {
		t, p = p, t
	}
	rec, err := r.fields(arcFields)
	*list = append(*list, arc{at, petri.Transition(t), petri.Place(p), rec.count})
	return err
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

func (r *reader) weight(a *arc) petri.Tokens {
	if a.weight == 0 {
		return r.defaultWeight
	}
	return a.weight
}
