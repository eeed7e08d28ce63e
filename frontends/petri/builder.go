package petri

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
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
	net   Net
	arcs  []looseArc
	spent bool
}

type looseArc struct {
	kind       ArcKind
	transition Transition
	Arc
}

// NewBuilder starts a plain net.
func NewBuilder(name string) *Builder { return &Builder{net: Net{Name: name}} }

// NewSTGBuilder starts an STG.
func NewSTGBuilder(name string) *Builder { return &Builder{net: Net{Name: name, STG: true}} }

// Grow makes room for so many more places, transitions and arcs.
func (b *Builder) Grow(places, transitions, arcs int) {
	b.net.Places, b.net.Transitions = slices.Grow(b.net.Places, places), slices.Grow(b.net.Transitions, transitions)
	b.arcs = slices.Grow(b.arcs, arcs)
}

// Place adds a place.
func (b *Builder) Place(name string, initial Tokens) Place {
	b.net.Places = append(b.net.Places, PlaceInfo{Name: name, Initial: initial})
	return Place(len(b.net.Places) - 1)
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
	b.net.Signals = append(b.net.Signals, SignalInfo{Name: name, Kind: kind, Declared: declared})
	return Signal(len(b.net.Signals) - 1)
}

// SignalTransition adds a transition to an STG. The edge of a dummy is NoEdge.
func (b *Builder) SignalTransition(name string, s Signal, edge Edge) Transition {
	b.net.Transitions = append(b.net.Transitions, TransitionInfo{Name: name, Signal: s, Edge: edge})
	return Transition(len(b.net.Transitions) - 1)
}

// Arc adds an arc. The weights of parallel In or Out arcs add up; of parallel Read or Inhibit
// arcs the strictest counts.
func (b *Builder) Arc(kind ArcKind, t Transition, p Place, weight Tokens) {
	b.arcs = append(b.arcs, looseArc{kind, t, Arc{p, weight}})
}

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
	var errs [3]error
	n.places, errs[0] = indexNames[Place]("places", n.Places, func(p *PlaceInfo) string { return p.Name })
	n.transitions, errs[1] = indexNames[Transition]("transitions", n.Transitions, func(t *TransitionInfo) string { return t.Name })
	n.signals, errs[2] = indexNames[Signal]("signals", n.Signals, func(s *SignalInfo) string { return s.Name })
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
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
		n.Assignments = n.Assignments || len(t.Assign) > 0
		slices.SortFunc(t.Assign, func(a, b Assignment) int { return cmp.Compare(a.Place, b.Place) })
		for j := range t.Assign {
			a := &t.Assign[j]
			stray := func(a Arc) bool { return uint(a.Place) >= uint(len(n.Places)) || a.Weight < 1 }
			if stray(Arc{a.Place, 1}) || slices.ContainsFunc(a.Sum, stray) {
				return fmt.Errorf("transition %q: an assignment needs places of the net, and positive weights", t.Name)
			}
			if j > 0 && t.Assign[j-1].Place == a.Place || Weight(t.In, a.Place)+Weight(t.Out, a.Place) > 0 {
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

func indexNames[ID ~int32, Info any](what string, nodes []Info, name func(*Info) string) (map[string]ID, error) {
	index := make(map[string]ID, len(nodes))
	for i := range nodes {
		index[name(&nodes[i])] = ID(i)
		if len(index) == i {
			return nil, fmt.Errorf("two %s are named %q", what, name(&nodes[i]))
		}
	}
	return index, nil
}

func (t *TransitionInfo) arcs(kind ArcKind) *[]Arc {
	return [...]*[]Arc{&t.In, &t.Out, &t.Read, &t.Inhibit}[kind]
}

func (b *Builder) attachArcs() error {
	n := &b.net
	// All lists share one array, so count before filling.
	lengths := make([][Inhibit + 1]int32, len(n.Transitions))
	for _, a := range b.arcs {
		if a.kind > Inhibit || uint(a.transition) >= uint(len(n.Transitions)) || uint(a.Place) >= uint(len(n.Places)) {
			return errors.New("an arc names a node that the net does not have")
		}
		if err := n.checkWeight(a.transition, a.Arc); err != nil {
			return err
		}
		lengths[a.transition][a.kind]++
	}
	free := make([]Arc, len(b.arcs))
	for t := range n.Transitions {
		for kind, length := range lengths[t] {
			if length > 0 {
				*n.Transitions[t].arcs(ArcKind(kind)), free = free[:0:length], free[length:]
			}
		}
	}
	for _, a := range b.arcs {
		list := n.Transitions[a.transition].arcs(a.kind)
		*list = append(*list, a.Arc)
	}
	for t := range n.Transitions {
		for kind := In; kind <= Inhibit; kind++ {
			list := n.Transitions[t].arcs(kind)
			*list = mergeParallel(kind, *list)
			for _, a := range *list {
				if err := n.checkWeight(Transition(t), a); err != nil {
					return err
				}
			}
		}
		n.Transitions[t].spellReadsAsLoops()
		for _, a := range n.Transitions[t].Post {
			if err := n.checkWeight(Transition(t), a); err != nil {
				return err
			}
		}
		n.Inhibitors = n.Inhibitors || len(n.Transitions[t].Inhibit) > 0
	}
	b.arcs = nil
	return nil
}

func (n *Net) checkWeight(t Transition, a Arc) error {
	if a.Weight < 1 || a.Weight > n.limit() {
		return fmt.Errorf("the arc between %q and %q has weight %d; the range is 1 to %d",
			n.Places[a.Place].Name, n.Transitions[t].Name, a.Weight, n.limit())
	}
	return nil
}

func mergeParallel(kind ArcKind, arcs []Arc) []Arc {
	slices.SortFunc(arcs, func(a, b Arc) int { return cmp.Compare(a.Place, b.Place) })
	merged := arcs[:0]
	for _, a := range arcs {
		if len(merged) == 0 || merged[len(merged)-1].Place != a.Place {
			merged = append(merged, a)
			continue
		}
		switch weight := &merged[len(merged)-1].Weight; kind {
		case Read:
			*weight = max(*weight, a.Weight)
		case Inhibit:
			*weight = min(*weight, a.Weight)
		default:
			*weight = min(*weight, MaxTokens+1) + a.Weight
		}
	}
	return merged
}

func (t *TransitionInfo) spellReadsAsLoops() {
	t.Pre, t.Post = t.In, t.Out
	var loops []Arc
	for _, a := range t.Read {
		if extra := a.Weight - Weight(t.In, a.Place); extra > 0 {
			loops = append(loops, Arc{a.Place, extra})
		}
	}
	if len(loops) > 0 {
		t.Pre = mergeParallel(In, slices.Concat(t.In, loops))
		t.Post = mergeParallel(Out, slices.Concat(t.Out, loops))
	}
}

func (n *Net) attachSignals() error {
	for i, t := range n.Transitions {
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
		s.Transitions = append(s.Transitions, Transition(i))
	}
	return nil
}

func (n *Net) linkPlaces() {
	for t := range n.Transitions {
		for _, a := range n.Transitions[t].Pre {
			n.Places[a.Place].Consumers = append(n.Places[a.Place].Consumers, Transition(t))
		}
		for _, a := range n.Transitions[t].Post {
			n.Places[a.Place].Producers = append(n.Places[a.Place].Producers, Transition(t))
		}
	}
}
