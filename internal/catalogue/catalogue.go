// Package catalogue says which named properties each kind of model has. It reads only tables.
package catalogue

import (
	"slices"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// Property is one that [check.Named] knows.
type Property struct {
	Name    string `json:"name"`
	Models  string `json:"models"`
	Summary string `json:"summary"`

	kinds   []load.Kind
	stgOnly bool
}

// AppliesTo reports whether some models of a kind have the property.
func (p Property) AppliesTo(kind load.Kind) bool { return slices.Contains(p.kinds, kind) }

// All returns the properties, those of nets first.
func All() (all []Property) {
	for _, s := range check.Standards() {
		p := Property{Name: s.Name, Models: "any net", Summary: s.Summary, kinds: []load.Kind{load.Net}, stgOnly: s.STGOnly}
		if s.STGOnly {
			p.Models = "STG"
		}
		all = append(all, p)
	}
	both := []load.Kind{load.Program, load.Balloons}
	return append(all,
		Property{Name: program.Assertions.String(), Models: "program", Summary: "no assertion fails, and no value leaves its range", kinds: both[:1]},
		Property{Name: program.Termination.String(), Models: "program, VASSB", Summary: "there is no infinite run", kinds: both},
		Property{Name: program.FairTermination.String(), Models: "program, VASSB", Summary: "there is no fair infinite run: no livelock", kinds: both},
		Property{Name: vassb.Reachability.String(), Models: "VASSB", Summary: "no target is reachable", kinds: both[1:]})
}

// Find returns the property of a name.
func Find(name string) (_ Property, found bool) {
	for _, p := range All() {
		if p.Name == name {
			return p, true
		}
	}
	return Property{}, false
}

// Of returns the names of the properties that a model has, and of those that are checked by default.
func Of(m *load.Model) (names, defaults []string) {
	target, targetless := vassb.Reachability.String(), m.Balloons != nil && len(m.Balloons.Targets) == 0
	for _, p := range All() {
		if p.AppliesTo(m.Kind()) && (!p.stgOnly || m.Net.STG) && (!targetless || p.Name != target) {
			names = append(names, p.Name)
		}
	}
	switch {
	case targetless:
		return names, []string{}
	case m.Target != nil:
		return names, []string{target}
	}
	for _, p := range check.Defaults(m) {
		defaults = append(defaults, p.Name)
	}
	return names, defaults
}

// Typical returns the default properties of most models in a format, for when the model has not been read.
func Typical(format load.Format) []check.Property {
	typical := &load.Model{Net: &petri.Net{STG: format.Name == "g"}}
	switch {
	case format.Kind == load.Program:
		typical.Program = &program.Program{}
	case format.Kind == load.Balloons:
		typical.Balloons = &vassb.System{}
	case format.Name == "spec":
		return []check.Property{{Name: "target"}}
	}
	return check.Defaults(typical)
}
