package work

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/source/markup"
)

// model is the math model. The visual one adds nothing: a read arc is two connections here, and a replica is its place.
type model struct {
	*markup.Document
	stg    bool
	title  string
	rooted bool

	places, transitions, connections []node
}

// node has the properties of all its classes together.
type node struct {
	at         source.Offset
	name       string // in full, with its pages
	dummy      bool
	properties map[string]string
}

func readModel(d *markup.Document, stg bool) (*petri.Net, []petri.Mutex) {
	m := &model{Document: d, stg: stg}
	children(d, func(markup.Element) {
		children(d, func(e markup.Element) {
			if e.Name == "root" {
				m.rooted = true
				children(d, m.member)
			} else {
				m.title = cmp.Or(m.node(e).properties["title"], m.title)
			}
		})
	})
	if !m.rooted {
		source.Abort(d.Whole("the model has no <root>"))
	}
	return m.build()
}

// member reads a child of the root or of a page.
func (m *model) member(e markup.Element) {
	switch class := className(e); {
	case e.Name != "node", class == "CommentNode":
		descend(m.Document, func(markup.Element) {})
	case class == "PageNode", class == "MathGroup":
		children(m.Document, m.member)
	case class == "MathConnection":
		m.connections = append(m.connections, m.node(e))
	case class == "Place", strings.EqualFold(class, "StgPlace"):
		m.places = append(m.places, m.namedNode(e))
	case m.stg && (class == "SignalTransition" || class == "DummyTransition"), !m.stg && class == "Transition":
		t := m.namedNode(e)
		t.dummy = class == "DummyTransition"
		m.transitions = append(m.transitions, t)
	default:
		m.AbortAt(e.At, "a node of the class %q has no known meaning in this kind of model", source.Clip(e.Attribute("class")))
	}
}

func (m *model) namedNode(e markup.Element) node {
	source.Must(m.Required(e, "ref"))
	return m.node(e)
}

func (m *model) node(e markup.Element) node {
	n := node{at: e.At, name: e.Attribute("ref"), properties: map[string]string{}}
	descend(m.Document, func(e markup.Element) {
		switch e.Name {
		case "property":
			n.properties[e.Attribute("name")] = e.Attribute("value")
		case "MathConnection":
			n.properties["first"], n.properties["second"] = e.Attribute("first"), e.Attribute("second")
		}
	})
	return n
}

// choose returns what the value of a property stands for. A missing property has the value "".
func choose[T any](m *model, n node, property string, meanings map[string]T) T {
	meaning, known := meanings[n.properties[property]]
	if !known {
		m.AbortAt(n.at, "the %s of %q cannot be %q", property, source.Clip(n.name), source.Clip(n.properties[property]))
	}
	return meaning
}

func (m *model) build() (*petri.Net, []petri.Mutex) {
	b := petri.NewBuilder(m.title)
	if m.stg {
		b = petri.NewSTGBuilder(m.title)
	}
	var mutexes []petri.Mutex
	places := map[string]petri.Place{}
	for _, n := range m.places {
		tokens := source.Must(source.Number(m.File, n.at, n.properties["tokens"], "the tokens of a place", 0, petri.MaxSTGTokens))
		places[n.name] = b.Place(n.name, tokens)
		if choose(m, n, "mutex", map[string]bool{"": false, "false": false, "true": true}) {
			protocol := choose(m, n, "mutexProtocol", map[string]petri.Protocol{"": petri.Early, "EARLY": petri.Early, "LATE": petri.Late})
			mutexes = append(mutexes, petri.Mutex{Place: places[n.name], Protocol: protocol})
		}
	}
	m.connect(b, places, m.addTransitions(b))
	net, err := b.Build()
	if err != nil {
		source.Abort(m.Whole("%v", err))
	}
	for p, place := range net.Places {
		if strings.HasPrefix(place.Name, "<") && (len(place.Producers) != 1 || len(place.Consumers) != 1) {
			m.AbortAt(m.places[p].at, "the implicit place %q needs one arc in and one out", source.Clip(place.Name))
		}
	}
	return net, mutexes
}

func (m *model) addTransitions(b *petri.Builder) map[string]petri.Transition {
	signals, transitions := m.addSignals(b), map[string]petri.Transition{}
	for _, n := range m.transitions {
		switch {
		case !m.stg:
			transitions[n.name] = b.Transition(n.name)
		case n.dummy:
			transitions[n.name] = b.SignalTransition(n.name, signals[n.signal()], petri.NoEdge)
		default:
			edge := choose(m, n, "direction", map[string]petri.Edge{"PLUS": petri.Rise, "MINUS": petri.Fall, "TOGGLE": petri.Toggle})
			transitions[n.name] = b.SignalTransition(n.name, signals[n.signal()], edge)
		}
	}
	return transitions
}

// signal returns the name of a transition without its sign and instance.
func (n node) signal() string {
	label, _, _ := strings.Cut(n.name, "/")
	return strings.TrimRight(label, "+-~")
}

// addSignals orders them by kind and name, as an export does. The file has no list of them.
func (m *model) addSignals(b *petri.Builder) map[string]petri.Signal {
	if !m.stg {
		return nil
	}
	kinds := map[string]petri.SignalKind{}
	for _, n := range m.transitions {
		kind := petri.Dummy
		if !n.dummy {
			kind = choose(m, n, "signalType", map[string]petri.SignalKind{"INPUT": petri.Input, "OUTPUT": petri.Output, "INTERNAL": petri.Internal})
		}
		if earlier, seen := kinds[n.signal()]; seen && earlier != kind {
			m.AbortAt(n.at, "%q is used both as %v and as %v", source.Clip(n.signal()), earlier, kind)
		}
		kinds[n.signal()] = kind
	}
	signals := map[string]petri.Signal{}
	for _, name := range slices.SortedFunc(maps.Keys(kinds), func(a, b string) int { return cmp.Or(cmp.Compare(kinds[a], kinds[b]), cmp.Compare(a, b)) }) {
		signals[name] = b.Signal(name, kinds[name], petri.Unknown)
	}
	return signals
}

// connect counts a repeated arc once, as an export does.
func (m *model) connect(b *petri.Builder, places map[string]petri.Place, transitions map[string]petri.Transition) {
	for _, n := range m.transitions {
		if _, clash := places[n.name]; clash {
			m.AbortAt(n.at, "a place and a transition are both named %q", source.Clip(n.name))
		}
	}
	b.CountRepeatsOnce()
	for _, n := range m.connections {
		ends := [2]string{n.properties["first"], n.properties["second"]}
		kind, place, transition := petri.In, ends[0], ends[1]
		if _, fromPlace := places[place]; !fromPlace {
			kind, place, transition = petri.Out, transition, place
		}
		p, isPlace := places[place]
		t, isTransition := transitions[transition]
		if !isPlace || !isTransition {
			m.AbortAt(n.at, "the arc from %q to %q does not join a place and a transition of the model", source.Clip(ends[0]), source.Clip(ends[1]))
		}
		b.Arc(kind, t, p, 1)
	}
}
