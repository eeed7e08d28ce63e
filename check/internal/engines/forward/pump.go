package forward

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/structure"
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
	touches, fits := structure.Touches(g.Net, body...)
	if !fits {
		return nil, petri.ErrOverflow
	}
	p := &pump{body: body}
	for _, t := range touches {
		if t.Effect != 0 {
			p.effect = append(p.effect, petri.Arc{Place: t.Place, Weight: t.Effect})
		}
		if tested[t.Place] {
			p.exact = append(p.exact, petri.Arc{Place: t.Place, Weight: m[t.Place]})
		} else if t.Need > 0 {
			p.hurdle = append(p.hurdle, petri.Arc{Place: t.Place, Weight: t.Need})
		}
	}
	return p, nil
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
