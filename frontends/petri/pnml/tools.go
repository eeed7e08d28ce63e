package pnml

import (
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/source/markup"
)

// toolSpecific reads the part of a node or an arc that is meant for one tool. The standard lets others ignore it,
// but tools do keep there what changes firing.
func (r *reader) toolSpecific(e markup.Element, use func(label) error) error {
	switch tool := e.Attribute("tool"); {
	case tool == "WoPeD": // its times are for simulation, and it spells out its operators as plain transitions
		return r.Skip(e)
	case tool == "StochasticPetriNet" && r.Parent() == "transition":
		return r.stochastic(e, use)
	default:
		return r.suspect(tool)
	}
}

// stochastic reads what pm4py and ProM say of a transition. With exponential delays alone, or none at all,
// and one priority, every enabled transition can be the next to fire.
func (r *reader) stochastic(e markup.Element, use func(label) error) error {
	var distribution, priority string
	err := r.Children(func(property markup.Element) error {
		key := property.Attribute("key")
		value, err := r.Content(r.Skip)
		switch value = strings.TrimSpace(value); key {
		case "distributionType":
			distribution = value
		case "priority":
			priority = value
		}
		return err
	})
	switch strings.ToUpper(distribution) {
	case "", "IMMEDIATE":
	case "EXPONENTIAL":
		priority += " after the immediate ones"
	default:
		return r.refuseLabel(label{at: e.At, name: "distribution", text: distribution}, timedNets)
	}
	if err != nil {
		return err
	}
	return use(label{at: e.At, name: "priority", text: priority})
}

// delay reads the firing interval of Tina, which restricts nothing if it runs from 0 to infinity.
func (r *reader) delay(e markup.Element) error {
	var parts []string
	err := r.Children(func(interval markup.Element) error {
		if interval.Name == "graphics" {
			return r.Skip(interval)
		}
		parts = append(parts, interval.Attribute("closure"))
		return r.Children(func(markup.Element) error {
			bound, err := r.Content(r.refuseElement)
			parts = append(parts, strings.TrimSpace(bound))
			return err
		})
	})
	if err != nil || !slices.Equal(parts, []string{"closed-open", "0", "infty"}) {
		return r.refuse(e.At, timedNets, "<delay>")
	}
	return nil
}

// suspect skips the content of the open element, and warns of what may affect firing by its name.
func (r *reader) suspect(tool string) error {
	return r.Children(func(e markup.Element) error {
		switch name := strings.ToLower(e.Name); {
		case featureOf(e.Name) != "", name == "capacity", name == "priority", name == "arctype",
			name == "reset", name == "timed", strings.HasPrefix(name, "inhibit"):
			r.warnings.Add(e.At, "<%s> is ignored, since it is specific to the tool %q; the verdicts are for the net without it",
				source.Clip(e.Name), source.Clip(tool))
			return r.Skip(e)
		}
		return r.suspect(tool)
	})
}
