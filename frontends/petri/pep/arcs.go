package pep

import (
	"strings"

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

func (r *reader) arc(list *[]arc, order arcOrder) error {
	if *list == nil {
		// Counting the signs that are left costs far less than growing the list.
		*list = memory.Reserve(nil, *list, min(strings.Count(r.Rest(), string(order)), len(r.Rest())/len("1<1\n")))
	}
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
