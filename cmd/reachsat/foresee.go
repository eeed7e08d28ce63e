package main

import (
	"strings"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// foresee returns the properties as far as the command line tells them, before any file is read.
func (f *checkFlags) foresee(path string) (properties []check.Property) {
	for _, q := range f.asked {
		if q.kind != byName {
			properties = append(properties, check.Property{Name: q.text})
		} else if named, err := check.Named(strings.Split(q.text, ",")...); err == nil { // a wrong name is reported later
			properties = append(properties, named...)
		}
	}
	if len(f.asked) > 0 {
		return properties
	}
	// These are the defaults of most models in the format.
	format, _ := load.FormatOf(path, f.format(false))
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
