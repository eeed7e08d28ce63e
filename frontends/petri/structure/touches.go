package structure

import (
	"cmp"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// Touch is what a sequence of transitions asks of a place, and does to it.
type Touch struct {
	Place  petri.Place
	Need   petri.Tokens // it must hold at least this
	Limit  petri.Tokens // and less than this, which may be Unlimited
	Effect petri.Tokens
}

// Touches sums up the arcs of a sequence, sorted by place. It reports false if a need or an effect goes beyond
// ±MaxTokens, which that of one transition does not.
func Touches(net *petri.Net, sequence ...petri.Transition) (touches []Touch, fits bool) {
	var arcs []Touch
	for _, t := range sequence {
		info := &net.Transitions[t]
		for _, a := range info.Inhibit {
			arcs = append(arcs, Touch{a.Place, 0, a.Weight, 0})
		}
		for _, a := range info.Pre {
			arcs = append(arcs, Touch{a.Place, a.Weight, petri.Unlimited, -a.Weight})
		}
		for _, a := range info.Post {
			arcs = append(arcs, Touch{a.Place, 0, petri.Unlimited, a.Weight})
		}
	}
	slices.SortStableFunc(arcs, func(a, b Touch) int { return cmp.Compare(a.Place, b.Place) })
	touches = arcs[:0]
	for _, next := range arcs {
		if n := len(touches); n == 0 || touches[n-1].Place != next.Place {
			touches = append(touches, next)
		} else if !touches[n-1].follow(next) {
			return nil, false
		}
	}
	return touches, true
}

func (t *Touch) follow(next Touch) (fits bool) {
	if next.Need > 0 {
		t.Need = max(t.Need, next.Need-t.Effect)
	}
	if next.Limit != petri.Unlimited {
		t.Limit = min(t.Limit, next.Limit-t.Effect)
	}
	t.Effect += next.Effect
	return max(t.Need, t.Effect) <= petri.MaxTokens // a loss is at most the need
}
