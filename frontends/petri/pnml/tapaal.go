package pnml

import (
	"strings"

	"github.com/reachsat/reachsat/frontends/source/markup"
)

// tapaal is what the files that TAPAAL saves have beyond PNML: components, which are nets that share some nodes.
type tapaal struct {
	components int  // that are active
	plain      bool // it says that it has no colours, so those that it spells out are of the one sort "dot"

	prefix    string // of the ids in the current component, as in TAPAAL's queries
	shared    map[string]nodeKind
	constants map[string]string
}

// signReach is how far from the ends of a file TAPAAL shows that it has saved it.
const signReach = 1 << 10

// survey looks ahead in a file of TAPAAL, since its last element says how to read the others. Early versions have none.
func (r *reader) survey() error {
	head, tail := r.Text[:min(len(r.Text), signReach)], r.Text[max(0, len(r.Text)-signReach):]
	if !strings.Contains(tail, "<feature ") && !strings.Contains(head, "<shared-") && !strings.Contains(head, "<net active=") {
		return nil
	}
	ahead := &reader{Document: markup.Document{File: r.File}}
	return ahead.Children(func(markup.Element) error {
		return ahead.Children(func(e markup.Element) error {
			if e.Name == "feature" {
				r.plain = e.Attribute("isColored") == "false"
				return ahead.tapaalFeatures(e)
			} else if e.Name == "net" && isActive(e) {
				r.components++
			}
			return ahead.Skip(e)
		})
	})
}

func isActive(net markup.Element) bool { return net.Attribute("active") != "false" }

func (r *reader) tapaalFeatures(e markup.Element) error {
	return r.labels(e, []string{"isTimed", "isStochastic", "isColored", "isGame"}, func(l label) error {
		switch l.name {
		case "isColored":
			return r.requireNeutral(l, "false", colouredNets)
		case "isGame":
			return r.requireNeutral(l, "false", games)
		}
		return r.requireNeutral(l, "false", timedNets)
	})
}

// spellsDots reports whether elements of this name only repeat, as tokens of the sort "dot", what attributes say.
func (t *tapaal) spellsDots(name string) bool {
	return t.plain && (name == "declaration" || name == "type" || name == "hlinitialMarking" || name == "hlinscription")
}

// share reads the declaration of a node that components have in common. They state it again, in full.
func (r *reader) share(e markup.Element, kind nodeKind) error {
	name, err := r.Required(e, "name")
	if err != nil {
		return err
	}
	if r.shared[name] = kind; kind == placeNode {
		return r.place(e, name)
	}
	return r.Skip(e)
}

// qualified returns the id by which a node of the current component is known in the whole file.
func (t *tapaal) qualified(id string) string {
	if t.prefix == "" || t.shared[id] != "" {
		return id
	}
	return t.prefix + id
}
