package explicit

import (
	"math"

	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
)

// footprint sums up the guards that a transition has, and that it may make true and false. Guards share bits,
// which can only make independent transitions look dependent.
type footprint struct{ guards, enables, disables uint64 }

func newFootprint(g *game.Game, t petri.Transition) (f footprint) {
	info := &g.Net.Transitions[t]
	if len(info.Assign) > 0 {
		return footprint{math.MaxUint64, math.MaxUint64, math.MaxUint64}
	}
	// With one bit that all have, every transition depends on those that assign.
	f.guards = 1 << 63
	lower := func(p petri.Place) uint64 { return 1 << (p % 63) }
	upper := func(p petri.Place) uint64 {
		if !g.Net.Inhibitors {
			return 0
		}
		return lower(p + 31)
	}
	for _, a := range info.Pre {
		f.guards |= lower(a.Place)
	}
	for _, a := range info.Inhibit {
		f.guards |= upper(a.Place)
	}
	for _, a := range g.Effect(t) {
		if a.Weight > 0 {
			f.enables, f.disables = f.enables|lower(a.Place), f.disables|upper(a.Place)
		} else {
			f.enables, f.disables = f.enables|upper(a.Place), f.disables|lower(a.Place)
		}
	}
	return f
}

// canPrecede reports whether a transition that fires right after another could as well fire right before it.
func (f *footprint) canPrecede(other *footprint) bool {
	return other.enables&f.guards|f.disables&other.guards == 0
}
