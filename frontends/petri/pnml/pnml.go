// Package pnml reads and writes place/transition nets in the Petri Net Markup Language.
// It opens no file: package load does.
package pnml

import (
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/source/markup"
	"github.com/reachsat/reachsat/internal/hashindex"
	"github.com/reachsat/reachsat/internal/memory"
)

// Read returns the net in a file and the warnings about it. An error is a [*source.Diagnostic].
func Read(file *source.File) (*petri.Net, []*source.Diagnostic, error) {
	const shortest = `<arc source="a" target="b"/>`
	places, transitions, arcs := file.Count("place id=", shortest), file.Count("transition id=", shortest), file.Count("source=", shortest)
	r := &reader{
		Document: markup.Document{File: file},
		warnings: source.Warnings{File: file},
		tapaal:   tapaal{shared: map[string]nodeKind{}, constants: map[string]string{}},
		builder:  petri.NewBuilder(""),
		nodes:    memory.Reserve[node](nil, nil, places+transitions),
	}
	r.ids.Reserve(nil, places+transitions)
	r.builder.Grow(places, transitions, arcs)
	if err := r.survey(); err != nil {
		return nil, nil, err
	}
	if err := r.Children(r.root); err != nil {
		return nil, nil, err
	}
	if !r.hasNet {
		return nil, nil, r.At(r.Offset(), "the file ends without a <net> inside a <pnml> element")
	}
	net, err := r.build()
	if err != nil {
		return nil, nil, err
	}
	return net, r.warnings.List(), nil
}

type reader struct {
	markup.Document
	tapaal
	warnings source.Warnings
	builder  *petri.Builder
	hasNet   bool
	title    string
	priority string // the one that all transitions must share

	nodes []node
	ids   hashindex.Index[int32] // of the nodes
	arcs  []arc                  // that could not be added at once
}

func (r *reader) root(e markup.Element) error {
	if feature := featureOf(e.Name); feature == colouredNets || feature == timedNets {
		return r.refuseElement(e)
	} else if e.Name != "pnml" {
		return r.At(e.At, "expected <pnml>, found <%s>", source.Clip(e.Name))
	}
	return r.Children(func(e markup.Element) error {
		switch e.Name {
		case "net":
			return r.net(e)
		case "shared-place":
			return r.share(e, placeNode)
		case "shared-transition":
			return r.share(e, transitionNode)
		case "constant":
			r.constants[e.Attribute("name")] = e.Attribute("value")
			return r.Skip(e)
		case "feature":
			return r.tapaalFeatures(e)
		}
		return r.other(e)
	})
}

func (r *reader) net(e markup.Element) error {
	switch {
	case !isActive(e):
		return r.Skip(e)
	case r.components > 1:
		r.prefix = e.Attribute("id") + "."
	case r.hasNet:
		return r.At(e.At, "the file holds more than one <net>; put each net in a file of its own")
	}
	r.hasNet = true
	r.title = e.Attribute("id")
	if err := r.checkNetType(e); err != nil {
		return err
	}
	return r.Children(func(e markup.Element) error {
		if e.Name != "name" {
			return r.object(e)
		}
		title, err := r.labelText(e, r.Skip)
		if title != "" {
			r.title = title
		}
		return err
	})
}

func (r *reader) checkNetType(net markup.Element) error {
	netType := net.Attribute("type")
	mentions := func(words ...string) bool {
		for _, word := range words {
			if strings.Contains(strings.ToLower(netType), word) {
				return true
			}
		}
		return false
	}
	switch {
	case mentions("symmetricnet", "highlevel", "hlpn", "colored", "coloured"):
		return r.refuse(net.At, colouredNets, "type "+source.Clip(netType))
	// Tina gives its own type to every net with a test or inhibitor arc, timed or not.
	case netType != "" && !mentions("ptnet", "pnmlcoremodel", "basicpnml", "p/t net", "tina/tpn"):
		r.warnings.Add(net.At, "unknown net type %q is read as a place/transition net", source.Clip(netType))
	}
	return nil
}

// object reads a child of a net or a page.
func (r *reader) object(e markup.Element) error {
	switch e.Name {
	case "page":
		return r.Children(r.object)
	case "place":
		return r.node(e, placeNode)
	case "transition":
		return r.node(e, transitionNode)
	case "referencePlace":
		return r.reference(e, placeNode)
	case "referenceTransition":
		return r.reference(e, transitionNode)
	case "arc", "inputArc", "outputArc":
		return r.arc(e, petri.In)
	case "inhibitorArc":
		return r.arc(e, petri.Inhibit)
	case "readArc", "testArc":
		return r.arc(e, petri.Read)
	}
	return r.other(e)
}
