package petri

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/internal/memory"
)

const arcKinds = int(Inhibit) + 1

func (b *Builder) attachArcs() error {
	n := &b.net
	arcs := newGroups[Arc](arcKinds * len(n.Transitions))
	weights := b.weights
	for _, a := range b.arcs {
		if a.kind > Inhibit || uint(a.transition) >= uint(len(n.Transitions)) || uint(a.place) >= uint(len(n.Places)) {
			return errors.New("an arc names a node that the net does not have")
		}
		if a.weighted {
			if err := n.checkWeights(a.transition, a.take(&weights)); err != nil {
				return err
			}
		}
		arcs.count(arcKinds*int(a.transition) + int(a.kind))
	}
	arcs.allot()
	weights = b.weights
	for _, a := range b.arcs {
		arcs.put(arcKinds*int(a.transition)+int(a.kind), a.take(&weights))
	}
	var loops looper
	for i := range n.Transitions {
		t := &n.Transitions[i]
		for kind, list := range [...]*[]Arc{In: &t.In, Out: &t.Out, Read: &t.Read, Inhibit: &t.Inhibit} {
			if *list = arcs.list(arcKinds*i + kind); increasing(*list) {
				continue
			}
			if err := b.merge(ArcKind(kind), Transition(i), list); err != nil {
				return err
			}
		}
		if t.Pre, t.Post = t.In, t.Out; len(t.Read) > 0 {
			loops.spellReads(t)
			if err := n.checkWeights(Transition(i), t.Post...); err != nil {
				return err
			}
		}
		n.Inhibitors = n.Inhibitors || len(t.Inhibit) > 0
	}
	b.arcs, b.weights = nil, nil
	return nil
}

func increasing(arcs []Arc) bool {
	for i := 1; i < len(arcs); i++ {
		if arcs[i-1].Place >= arcs[i].Place {
			return false
		}
	}
	return true
}

// merge sorts a list of arcs, and leaves one to each place.
func (b *Builder) merge(kind ArcKind, t Transition, list *[]Arc) error {
	if sortArcs(*list); b.once {
		*list = slices.Compact(*list)
	}
	arcs := len(*list)
	switch *list = mergeParallel(kind, *list); {
	case len(*list) == arcs:
		return nil
	case b.once:
		return b.firstRepeat(kind, t)
	}
	return b.net.checkWeights(t, *list...)
}

// RepeatError says that an arc repeats an earlier one with another weight.
type RepeatError struct {
	Arc             int // how many were added before it
	Weight, Earlier Tokens
}

func (e *RepeatError) Error() string {
	return fmt.Sprintf("this arc has weight %d here and %d earlier", e.Weight, e.Earlier)
}

func (b *Builder) firstRepeat(kind ArcKind, t Transition) error {
	weights, rest := map[Place]Tokens{}, b.weights
	for i, loose := range b.arcs {
		a := loose.take(&rest)
		if loose.kind != kind || loose.transition != t {
			continue
		}
		if earlier, seen := weights[a.Place]; seen && earlier != a.Weight {
			return &RepeatError{i, a.Weight, earlier}
		}
		weights[a.Place] = a.Weight
	}
	return nil
}

func (n *Net) checkWeights(t Transition, arcs ...Arc) error {
	for _, a := range arcs {
		if a.Weight < 1 || a.Weight > n.limit() {
			return fmt.Errorf("the arc between %q and %q has weight %d; the range is 1 to %d",
				n.Places[a.Place].Name, n.Transitions[t].Name, a.Weight, n.limit())
		}
	}
	return nil
}

func sortArcs(arcs []Arc) []Arc {
	slices.SortFunc(arcs, func(a, b Arc) int { return cmp.Compare(a.Place, b.Place) })
	return arcs
}

// mergeParallel takes sorted arcs.
func mergeParallel(kind ArcKind, arcs []Arc) []Arc {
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

// looper spells read arcs as loops.
type looper struct {
	loops []Arc // of the current transition
	free  []Arc // empty, with room for the next lists
	made  int   // arcs so far
}

func (l *looper) spellReads(t *TransitionInfo) {
	l.loops = memory.Reserve(nil, l.loops[:0], len(t.Read))
	for _, a := range t.Read {
		if extra := a.Weight - SortedWeight(t.In, a.Place); extra > 0 {
			l.loops = append(l.loops, Arc{a.Place, extra})
		}
	}
	if len(l.loops) > 0 {
		t.Pre, t.Post = l.addedTo(t.In), l.addedTo(t.Out)
	}
}

func (l *looper) addedTo(arcs []Arc) []Arc {
	if need := len(arcs) + len(l.loops); cap(l.free) < need {
		l.free = memory.Reserve[Arc](nil, nil, need+l.made)
	}
	both := l.free
	for _, loop := range l.loops {
		for ; len(arcs) > 0 && arcs[0].Place < loop.Place; arcs = arcs[1:] {
			both = append(both, arcs[0])
		}
		both = append(both, loop)
	}
	both = mergeParallel(In, append(both, arcs...))
	l.free, l.made = both[len(both):], l.made+len(both)
	return slices.Clip(both)
}

func (n *Net) linkPlaces() {
	links := newGroups[Transition](2 * len(n.Places))
	for t := range n.Transitions {
		for _, a := range n.Transitions[t].Pre {
			links.count(2 * int(a.Place))
		}
		for _, a := range n.Transitions[t].Post {
			links.count(2*int(a.Place) + 1)
		}
	}
	links.allot()
	for t := range n.Transitions {
		for _, a := range n.Transitions[t].Pre {
			links.put(2*int(a.Place), Transition(t))
		}
		for _, a := range n.Transitions[t].Post {
			links.put(2*int(a.Place)+1, Transition(t))
		}
	}
	for p := range n.Places {
		n.Places[p].Consumers, n.Places[p].Producers = links.list(2*p), links.list(2*p+1)
	}
}
