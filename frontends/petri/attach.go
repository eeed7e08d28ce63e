package petri

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/internal/memory"
)

func (t *TransitionInfo) arcs(kind ArcKind) *[]Arc {
	return [...]*[]Arc{&t.In, &t.Out, &t.Read, &t.Inhibit}[kind]
}

func (b *Builder) attachArcs() error {
	n := &b.net
	// All lists share one array, so count before filling.
	lengths := memory.Extend[[Inhibit + 1]int32](nil, nil, len(n.Transitions))
	for _, a := range b.arcs {
		if a.kind > Inhibit || uint(a.transition) >= uint(len(n.Transitions)) || uint(a.Place) >= uint(len(n.Places)) {
			return errors.New("an arc names a node that the net does not have")
		}
		if a.Weight != 1 {
			if err := n.checkWeights(a.transition, a.Arc); err != nil {
				return err
			}
		}
		lengths[a.transition][a.kind]++
	}
	free := memory.Extend[Arc](nil, nil, len(b.arcs))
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
			if len(*list) < 2 {
				continue
			}
			if err := b.merge(kind, Transition(t), list); err != nil {
				return err
			}
		}
		if n.Transitions[t].spellReadsAsLoops(); len(n.Transitions[t].Read) > 0 {
			if err := n.checkWeights(Transition(t), n.Transitions[t].Post...); err != nil {
				return err
			}
		}
		n.Inhibitors = n.Inhibitors || len(n.Transitions[t].Inhibit) > 0
	}
	b.arcs = nil
	return nil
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
	weights := map[Place]Tokens{}
	for i, a := range b.arcs {
		if a.kind != kind || a.transition != t {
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

func (t *TransitionInfo) spellReadsAsLoops() {
	t.Pre, t.Post = t.In, t.Out
	var loops []Arc
	for _, a := range t.Read {
		if extra := a.Weight - SortedWeight(t.In, a.Place); extra > 0 {
			loops = append(loops, Arc{a.Place, extra})
		}
	}
	if len(loops) > 0 {
		t.Pre = mergeParallel(In, sortArcs(slices.Concat(t.In, loops)))
		t.Post = mergeParallel(Out, sortArcs(slices.Concat(t.Out, loops)))
	}
}

func (n *Net) linkPlaces() {
	// These lists too share one array.
	lengths, total := make([][Out + 1]int32, len(n.Places)), 0
	for t := range n.Transitions {
		for side, arcs := range [...][]Arc{In: n.Transitions[t].Pre, Out: n.Transitions[t].Post} {
			total += len(arcs)
			for _, a := range arcs {
				lengths[a.Place][side]++
			}
		}
	}
	free := memory.Extend[Transition](nil, nil, total)
	for p := range n.Places {
		for side, list := range [...]*[]Transition{In: &n.Places[p].Consumers, Out: &n.Places[p].Producers} {
			if length := lengths[p][side]; length > 0 {
				*list, free = free[:0:length], free[length:]
			}
		}
	}
	for t := range n.Transitions {
		for _, a := range n.Transitions[t].Pre {
			n.Places[a.Place].Consumers = append(n.Places[a.Place].Consumers, Transition(t))
		}
		for _, a := range n.Transitions[t].Post {
			n.Places[a.Place].Producers = append(n.Places[a.Place].Producers, Transition(t))
		}
	}
}
