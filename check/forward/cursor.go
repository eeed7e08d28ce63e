package forward

import (
	"iter"
	"math/bits"

	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// omega stands for as many tokens as anything may need. It satisfies every weight, and no true count may reach it.
const omega = petri.MaxTokens

// placeSet has a bit for each place.
type placeSet []uint64

func newPlaceSet(places int) placeSet { return make(placeSet, (places+63)/64) }

func (s placeSet) has(p petri.Place) bool { return s[p>>6]>>(p&63)&1 != 0 }

func (s placeSet) put(p petri.Place, member bool) {
	if s[p>>6] &^= 1 << (p & 63); member {
		s[p>>6] |= 1 << (p & 63)
	}
}

func (s placeSet) within(other placeSet) bool {
	for i, word := range s {
		if word&^other[i] != 0 {
			return false
		}
	}
	return true
}

// without yields, in order, the members that another set lacks. That may be nil.
func (s placeSet) without(other placeSet) iter.Seq[petri.Place] {
	return func(yield func(petri.Place) bool) {
		for i, word := range s {
			if other != nil {
				word &^= other[i]
			}
			for ; word != 0; word &= word - 1 {
				if !yield(petri.Place(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// cursor is the omega-marking that the search is at.
type cursor struct {
	tokens         petri.Marking
	marked, omegas placeSet // the places with a true count above 0, and those with omega

	state               *game.State
	unplayed, ungauged  markings.Changes // where the state lags, and the gauge of the goal
	arcs, before, after []petri.Arc
	work                pace.Work
}

func newCursor(g *game.Game) cursor {
	places := len(g.Net.Places)
	c := cursor{
		tokens: make(petri.Marking, places), marked: newPlaceSet(places), omegas: newPlaceSet(places), state: g.Start(nil),
		unplayed: markings.NewChanges(places), ungauged: markings.NewChanges(places),
	}
	for p, tokens := range start(g.Net) {
		c.set(petri.Place(p), tokens)
	}
	return c
}

// start returns the initial omega-marking.
func start(net *petri.Net) petri.Marking {
	m := net.InitialMarking()
	for p := range m {
		if net.Places[p].Extra == petri.Unlimited {
			m[p] = omega
		}
	}
	return m
}

func (c *cursor) set(p petri.Place, tokens petri.Tokens) {
	c.tokens[p] = tokens
	c.marked.put(p, tokens > 0 && tokens != omega)
	c.omegas.put(p, tokens == omega)
	c.unplayed.Add(p)
	c.ungauged.Add(p)
	c.work += 10
}

// finite returns the true counts above 0, in order of place. They last until the next call.
func (c *cursor) finite() []petri.Arc {
	c.arcs = c.arcs[:0]
	for p := range c.marked.without(nil) {
		c.arcs = append(c.arcs, petri.Arc{Place: p, Weight: c.tokens[p]})
	}
	c.work += pace.Work(len(c.marked) + 3*len(c.arcs))
	return c.arcs
}

func (c *cursor) moveTo(omegas placeSet, finite []petri.Arc) {
	for p := range c.omegas.without(omegas) {
		c.set(p, 0)
	}
	for p := range omegas.without(c.omegas) {
		c.set(p, omega)
	}
	rest := finite
	for p := range c.marked.without(nil) {
		for len(rest) > 0 && rest[0].Place < p {
			rest = rest[1:]
		}
		if len(rest) == 0 || rest[0].Place != p {
			c.set(p, 0)
		}
	}
	for _, a := range finite {
		if c.tokens[a.Place] != a.Weight {
			c.set(a.Place, a.Weight)
		}
	}
	c.work += pace.Work(20 + 3*len(omegas) + 5*len(finite))
}

func (c *cursor) enabled() []petri.Transition {
	c.unplayed.Copy(c.state, c.tokens)
	c.work += pace.Work(c.state.Work())
	return c.state.Enabled()
}

// fire fires an enabled transition. After an error the cursor means nothing.
func (c *cursor) fire(g *game.Game, t petri.Transition) error {
	c.before, c.after = c.before[:0], c.after[:0]
	for _, a := range g.Effect(t) {
		if c.tokens[a.Place] != omega {
			c.after = append(c.after, petri.Arc{Place: a.Place, Weight: c.tokens[a.Place] + a.Weight})
		}
	}
	for _, a := range g.Net.Transitions[t].Assign {
		value, fits := a.Sum.Plus(c.tokens, a.Constant)
		if !fits {
			return petri.ErrOverflow
		}
		c.after = append(c.after, petri.Arc{Place: a.Place, Weight: value})
	}
	for _, a := range c.after {
		if a.Weight >= omega {
			return petri.ErrOverflow
		}
		c.before = append(c.before, petri.Arc{Place: a.Place, Weight: c.tokens[a.Place]})
		c.set(a.Place, a.Weight)
	}
	return nil
}

// undo takes back the last firing, if nothing else has changed since.
func (c *cursor) undo() {
	for _, a := range c.before {
		c.set(a.Place, a.Weight)
	}
}
