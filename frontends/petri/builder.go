package petri

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/internal/hashindex"
	"github.com/reachsat/reachsat/internal/memory"
)

// ArcKind is the role of an arc.
type ArcKind uint8

// The kinds of arc.
const (
	In      ArcKind = iota // from the place to the transition
	Out                    // from the transition to the place
	Read                   // tests for tokens without taking them
	Inhibit                // tests for their absence
	Assign                 // is no arc, but an obstacle: the place would be assigned a negative value
)

// Builder assembles a net.
type Builder struct {
	net     Net
	arcs    []looseArc
	weights []Tokens // of the arcs that are weighted
	once    bool
	clash   error // about the first name that is given twice
	spent   bool
}

// looseArc is small, since fresh memory is a third of the time that reading takes.
type looseArc struct {
	transition Transition
	place      Place
	kind       ArcKind
	weighted   bool // its weight is not 1
}

// take returns the arc with its weight, which may be the first of some.
func (a looseArc) take(weights *[]Tokens) Arc {
	arc := Arc{a.place, 1}
	if a.weighted {
		arc.Weight, *weights = (*weights)[0], (*weights)[1:]
	}
	return arc
}

// NewBuilder starts a plain net.
func NewBuilder(name string) *Builder { return &Builder{net: Net{Name: name}} }

// NewSTGBuilder starts an STG.
func NewSTGBuilder(name string) *Builder { return &Builder{net: Net{Name: name, STG: true}} }

// Grow makes room for so many more places, transitions and arcs.
func (b *Builder) Grow(places, transitions, arcs int) {
	n := &b.net
	n.Places, n.Transitions, b.arcs = memory.Reserve(nil, n.Places, places), memory.Reserve(nil, n.Transitions, transitions), memory.Reserve(nil, b.arcs, arcs)
	n.places.Reserve(nil, places)
	n.transitions.Reserve(nil, transitions)
}

// Draft returns the nodes so far, without their arcs, so that a reader can find them by name. It is for reading only.
func (b *Builder) Draft() *Net { return &b.net }

// addNode appends a node to its list, and its name to the index of that.
func addNode[ID ~int32, Info any](b *Builder, what string, nodes *[]Info, index *hashindex.Index[ID], info Info, name func(*Info) string) ID {
	id := ID(len(*nodes))
	*nodes = append(memory.Reserve(nil, *nodes, 1), info)
	own := name(&(*nodes)[id])
	hash := hashindex.String(own)
	for other := range index.Matches(hash) {
		if name(&(*nodes)[other]) == own {
			if b.clash == nil {
				b.clash = fmt.Errorf("two %s are named %q", what, own)
			}
			return id
		}
	}
	index.Add(nil, hash, id)
	return id
}

// Place adds a place.
func (b *Builder) Place(name string, initial Tokens) Place {
	return addNode(b, "places", &b.net.Places, &b.net.places, PlaceInfo{Name: name, Initial: initial}, func(p *PlaceInfo) string { return p.Name })
}

// Mark sets the initial tokens of a place.
func (b *Builder) Mark(p Place, initial Tokens) { b.net.Places[p].Initial = initial }

// Open lets a place start with up to so many tokens more than its initial ones, or with Unlimited more.
func (b *Builder) Open(p Place, extra Tokens) { b.net.Places[p].Extra = extra }

// Assign adds an assignment to a transition. It keeps the sum.
func (b *Builder) Assign(t Transition, a Assignment) {
	b.net.Transitions[t].Assign = append(b.net.Transitions[t].Assign, a)
}

// Transition adds a transition to a plain net.
func (b *Builder) Transition(name string) Transition {
	return b.SignalTransition(name, NoSignal, NoEdge)
}

// Signal adds a signal or a dummy name to an STG.
func (b *Builder) Signal(name string, kind SignalKind, declared Level) Signal {
	info := SignalInfo{Name: name, Kind: kind, Declared: declared}
	return addNode(b, "signals", &b.net.Signals, &b.net.signals, info, func(s *SignalInfo) string { return s.Name })
}

// Declare sets the initial value of a signal.
func (b *Builder) Declare(s Signal, level Level) { b.net.Signals[s].Declared = level }

// SignalTransition adds a transition to an STG. The edge of a dummy is NoEdge.
func (b *Builder) SignalTransition(name string, s Signal, edge Edge) Transition {
	info := TransitionInfo{Name: name, Signal: s, Edge: edge}
	return addNode(b, "transitions", &b.net.Transitions, &b.net.transitions, info, func(t *TransitionInfo) string { return t.Name })
}

// Arc adds an arc. The weights of parallel In or Out arcs add up; of parallel Read or Inhibit
// arcs the strictest counts.
func (b *Builder) Arc(kind ArcKind, t Transition, p Place, weight Tokens) {
	b.arcs = append(memory.Reserve(nil, b.arcs, 1), looseArc{t, p, kind, weight != 1})
	if weight != 1 {
		b.weights = append(memory.Reserve(nil, b.weights, 1), weight)
	}
}

// CountRepeatsOnce makes parallel arcs of a kind one arc. If their weights differ, Build returns a [*RepeatError].
func (b *Builder) CountRepeatsOnce() { b.once = true }

// Build checks the net and returns it. A builder makes one net.
func (b *Builder) Build() (*Net, error) {
	if b.spent {
		return nil, errors.New("the builder has made its net already")
	}
	own := *b // so that no later call reaches the net
	*b = Builder{spent: true}
	return own.build()
}

func (b *Builder) build() (*Net, error) {
	n := &b.net
	if b.clash != nil {
		return nil, b.clash
	}
	for _, p := range n.Places {
		if p.Initial < 0 || p.Initial > n.limit() {
			return nil, fmt.Errorf("place %q starts with %d tokens; the range is 0 to %d", p.Name, p.Initial, n.limit())
		}
		if p.Extra < 0 || p.Extra != Unlimited && p.Extra > MaxTokens-p.Initial {
			return nil, fmt.Errorf("place %q may start with %d more tokens; the range is 0 to %d", p.Name, p.Extra, MaxTokens-p.Initial)
		}
		n.OpenStart = n.OpenStart || p.Extra > 0
	}
	if err := errors.Join(b.attachArcs(), n.attachSignals()); err != nil {
		return nil, err
	}
	if err := n.checkAssignments(); err != nil {
		return nil, err
	}
	if n.STG && (n.OpenStart || n.Assignments) {
		return nil, errors.New("an STG has one initial marking, and no assignments")
	}
	n.linkPlaces()
	return n, nil
}

func (n *Net) limit() Tokens {
	if n.STG {
		return MaxSTGTokens
	}
	return MaxTokens
}

func (n *Net) checkAssignments() error {
	for i := range n.Transitions {
		t := &n.Transitions[i]
		if len(t.Assign) == 0 {
			continue
		}
		n.Assignments = true
		slices.SortFunc(t.Assign, func(a, b Assignment) int { return cmp.Compare(a.Place, b.Place) })
		for j := range t.Assign {
			a := &t.Assign[j]
			stray := func(a Arc) bool { return uint(a.Place) >= uint(len(n.Places)) || a.Weight < 1 }
			if stray(Arc{a.Place, 1}) || slices.ContainsFunc(a.Sum, stray) {
				return fmt.Errorf("transition %q: an assignment needs places of the net, and positive weights", t.Name)
			}
			if j > 0 && t.Assign[j-1].Place == a.Place || SortedWeight(t.In, a.Place)+SortedWeight(t.Out, a.Place) > 0 {
				return fmt.Errorf("transition %q changes place %q twice", t.Name, n.Places[a.Place].Name)
			}
			var fits bool
			if a.Sum, fits = a.Sum.Normal(); !fits || a.Constant > MaxTokens || a.Constant < -MaxTokens {
				return fmt.Errorf("transition %q: an assignment has a number beyond %d", t.Name, MaxTokens)
			}
		}
	}
	return nil
}

func (n *Net) attachSignals() error {
	edges := newGroups[Transition](len(n.Signals))
	for i := range n.Transitions {
		t := &n.Transitions[i]
		if !n.STG && t.Signal == NoSignal {
			continue
		}
		if !n.STG || uint(t.Signal) >= uint(len(n.Signals)) {
			return fmt.Errorf("transition %q: an STG labels every transition with one of its signals, and a plain net none", t.Name)
		}
		if len(t.Inhibit) > 0 {
			return fmt.Errorf("transition %q: an STG has no inhibitor arcs", t.Name)
		}
		s := &n.Signals[t.Signal]
		if (s.Kind == Dummy) != (t.Edge == NoEdge) {
			return fmt.Errorf("transition %q: a signal needs an edge, and a dummy has none", t.Name)
		}
		edges.count(int(t.Signal))
	}
	if !n.STG {
		return nil
	}
	edges.allot()
	for t := range n.Transitions {
		edges.put(int(n.Transitions[t].Signal), Transition(t))
	}
	for s := range n.Signals {
		n.Signals[s].Transitions = edges.list(s)
	}
	return nil
}
