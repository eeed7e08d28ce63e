package work

import (
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/source/markup"
)

// exceptions reads the stored lists. They outlive the signals that they name, so an unknown name only warns.
func (a archive) exceptions(net *petri.Net) (exceptions []petri.Exception, warnings []*source.Diagnostic) {
	entries := map[petri.Waivable]string{
		petri.InputProperness:       "input-properness",
		petri.DIInterface:           "delay-insensitive-interface",
		petri.NoLocalSelfTriggering: "absence-of-local-self-triggering",
	}
	for _, property := range petri.Waivables() {
		d := a.optional("resources/" + entries[property] + ".xml")
		if d == nil {
			continue
		}
		l := lists{d, net, &source.Warnings{File: d.File}}
		children(d, func(markup.Element) {
			children(d, func(e markup.Element) {
				if group := l.signals(e); group != nil {
					exceptions = append(exceptions, petri.Exception{From: property, Signals: group})
				}
			})
		})
		warnings = append(warnings, l.warnings.List()...)
	}
	return exceptions, warnings
}

type lists struct {
	*markup.Document
	net      *petri.Net
	warnings *source.Warnings
}

// signals reads an item, or a list of them.
func (l lists) signals(e markup.Element) (group []petri.Signal) {
	if e.Name == "list" {
		children(l.Document, func(item markup.Element) { group = append(group, l.signals(item)...) })
		return group
	} else if e.Name != "item" {
		l.AbortAt(e.At, "expected <item> or <list>, not <%s>", source.Clip(e.Name))
	}
	name := strings.TrimSpace(source.Must(l.Content(l.Skip)))
	if s, known := l.net.SignalNamed(name); known && l.net.Signals[s].Kind != petri.Dummy {
		return []petri.Signal{s}
	}
	l.warnings.Add(e.At, "the exception for %q is ignored, since there is no such signal", source.Clip(name))
	return nil
}
