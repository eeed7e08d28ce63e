package projection

import (
	"context"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

const (
	maxPlaces = 64 // of a window, whose markings are words

	// maxArcs is the size beyond which a transition does not make its places neighbours.
	maxArcs = 32
)

// variable is some places that the same transitions change, as the two levels of a wire are.
type variable struct {
	places     []petri.Place
	inputs     []int // the variables of the transitions that change it
	neighbours []int // those, and the ones of which it is an input
}

// layout is the graph on which windows are chosen. No verdict depends on how.
type layout struct{ variables []variable }

func newLayout(net *petri.Net) *layout {
	changers := make([][]petri.Transition, len(net.Places))
	for t := range petri.Transition(len(net.Transitions)) {
		for _, p := range changed(&net.Transitions[t]) {
			changers[p] = append(changers[p], t)
		}
	}
	l, of, known := &layout{}, make([]int, len(net.Places)), map[string]int{}
	for p := range petri.Place(len(net.Places)) {
		key := fmt.Sprint(changers[p])
		v, ok := known[key]
		if !ok || len(l.variables[v].places) == maxPlaces/8 {
			v, known[key], l.variables = len(l.variables), len(l.variables), append(l.variables, variable{})
		}
		of[p], l.variables[v].places = v, append(l.variables[v].places, p)
	}
	for v := range l.variables {
		own := &l.variables[v]
		for _, t := range changers[own.places[0]] {
			if info := &net.Transitions[t]; len(info.Pre)+len(info.Post) <= maxArcs {
				for _, a := range slices.Concat(info.Pre, info.Post) {
					own.inputs = append(own.inputs, of[a.Place])
				}
			}
		}
		own.inputs = distinct(own.inputs)
		for _, u := range own.inputs {
			own.neighbours, l.variables[u].neighbours = append(own.neighbours, u), append(l.variables[u].neighbours, v)
		}
	}
	for v := range l.variables {
		l.variables[v].neighbours = distinct(l.variables[v].neighbours)
	}
	return l
}

func distinct[T ~int | ~int32](list []T) []T {
	slices.Sort(list)
	return slices.Compact(list)
}

// changed returns the places whose tokens a transition changes.
func changed(t *petri.TransitionInfo) (places []petri.Place) {
	for in, out := t.In, t.Out; len(in)+len(out) > 0; {
		switch {
		case len(out) == 0 || len(in) > 0 && in[0].Place < out[0].Place:
			places, in = append(places, in[0].Place), in[1:]
		case len(in) == 0 || out[0].Place < in[0].Place:
			places, out = append(places, out[0].Place), out[1:]
		default:
			if in[0].Weight != out[0].Weight {
				places = append(places, in[0].Place)
			}
			in, out = in[1:], out[1:]
		}
	}
	return places
}

// windows returns sorted sets of places, such that each variable is in the midst of one.
func (l *layout) windows(ctx context.Context, width int) (windows [][]petri.Place, err error) {
	central := make([]bool, len(l.variables))
	for seed := range l.variables {
		if central[seed] {
			continue
		}
		members, work := l.grow(seed, width)
		var places []petri.Place
		for _, v := range members {
			places = append(places, l.variables[v].places...)
			central[v] = central[v] || !slices.ContainsFunc(l.variables[v].neighbours, func(u int) bool { return !slices.Contains(members, u) })
		}
		windows = append(windows, distinct(places))
		if err := pace.Spend(ctx, work); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(windows, slices.Compare)
	return slices.CompactFunc(windows, slices.Equal), nil
}

// grow starts with a variable and its inputs, and adds the one with the most neighbours inside, again and again.
func (l *layout) grow(seed, width int) (members []int, work pace.Work) {
	const taken, favoured = -1 << 30, 1 << 20
	ties, fringe := map[int]int{}, append([]int{seed}, l.variables[seed].inputs...)
	for _, v := range fringe {
		ties[v] = favoured
	}
	for places := 0; len(members) < width; {
		best := fringe[0]
		for _, v := range fringe {
			if ties[v] > ties[best] {
				best = v
			}
		}
		if places += len(l.variables[best].places); ties[best] < 0 || places > maxPlaces {
			break
		}
		members, ties[best] = append(members, best), taken
		for _, v := range l.variables[best].neighbours {
			if ties[v]++; ties[v] == 1 {
				fringe = append(fringe, v)
			}
		}
		work += pace.Work(200 + 40*len(fringe))
	}
	return members, work
}
