package forward

import (
	"maps"
	"slices"

	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
)

// pump is a sequence of steps that can repeat without limit wherever it can fire, given omega on the places that it
// drains. It then puts omega on those that it fills. Pumps are kept for other branches and other questions, like the
// accelerations of Finkel, Haddad and Khmelnitsky ("Minimal coverability tree construction made complete and efficient").
type pump struct {
	body   trace.Trace
	effect []petri.Arc // without zeros
	hurdle []petri.Arc // the least marking from which the body fires, on the places that are not tested
	exact  []petri.Arc // the tokens that it was seen with on the tested places that it touches
}

// newPump sums up a body that has no assignments, and leaves the tested places of a marking as they are.
func newPump(g *game.Game, body trace.Trace, m petri.Marking, tested []bool) (*pump, error) {
	effect, hurdle, exact := map[petri.Place]petri.Tokens{}, map[petri.Place]petri.Tokens{}, map[petri.Place]petri.Tokens{}
	for _, t := range body {
		info := &g.Net.Transitions[t]
		for _, a := range info.Pre {
			hurdle[a.Place] = max(hurdle[a.Place], a.Weight-effect[a.Place])
		}
		for _, a := range g.Effect(t) {
			effect[a.Place] += a.Weight
			if max(effect[a.Place], -effect[a.Place], hurdle[a.Place]) > petri.MaxTokens {
				return nil, petri.ErrOverflow
			}
		}
		for _, arcs := range [][]petri.Arc{info.Pre, info.Post, info.Inhibit} {
			for _, a := range arcs {
				if tested[a.Place] {
					exact[a.Place] = m[a.Place]
					delete(hurdle, a.Place)
				}
			}
		}
	}
	maps.DeleteFunc(effect, func(_ petri.Place, change petri.Tokens) bool { return change == 0 })
	return &pump{body, arcsOf(effect), arcsOf(hurdle), arcsOf(exact)}, nil
}

func arcsOf(weights map[petri.Place]petri.Tokens) (arcs []petri.Arc) {
	for _, p := range slices.Sorted(maps.Keys(weights)) {
		arcs = append(arcs, petri.Arc{Place: p, Weight: weights[p]})
	}
	return arcs
}

func (p *pump) bytes() int {
	return 120 + 4*len(p.body) + 16*(len(p.effect)+len(p.hurdle)+len(p.exact))
}

// suits reports whether the pump drains only places of a set, and fills another.
func (p *pump) suits(omegas placeSet) (useful bool) {
	for _, a := range p.effect {
		if !omegas.Has(a.Place) {
			if useful = true; a.Weight < 0 {
				return false
			}
		}
	}
	return useful
}

// fires reports whether the body can fire once.
func (p *pump) fires(m petri.Marking) bool {
	return !slices.ContainsFunc(p.hurdle, func(a petri.Arc) bool { return m[a.Place] < a.Weight }) &&
		!slices.ContainsFunc(p.exact, func(a petri.Arc) bool { return m[a.Place] != a.Weight })
}
