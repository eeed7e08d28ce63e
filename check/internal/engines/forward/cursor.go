package forward

import (
	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/bitset"
	"github.com/reachsat/reachsat/internal/pace"
)

// omega stands for as many tokens as anything may need. It satisfies every weight, and no true count may reach it.
const omega = petri.MaxTokens

type placeSet = bitset.Set[petri.Place]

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
		tokens: make(petri.Marking, places), marked: bitset.New[petri.Place](places), omegas: bitset.New[petri.Place](places), state: g.Start(nil),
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
	c.marked.Put(p, tokens > 0 && tokens != omega)
	c.omegas.Put(p, tokens == omega)
	c.unplayed.Add(p)
	c.ungauged.Add(p)
	c.work += 10
}

// finite returns the true counts above 0, in order of place. They last until the next call.
func (c *cursor) finite() []petri.Arc {
	c.arcs = c.arcs[:0]
	for p := range c.marked.All() {
		c.arcs = append(c.arcs, petri.Arc{Place: p, Weight: c.tokens[p]})
	}
	c.work += pace.Work(len(c.marked) + 3*len(c.arcs))
	return c.arcs
}

func (c *cursor) moveTo(omegas placeSet, finite []petri.Arc) {
	for p := range c.omegas.Without(omegas) {
		c.set(p, 0)
	}
	for p := range omegas.Without(c.omegas) {
		c.set(p, omega)
	}
	rest := finite
	for p := range c.marked.All() {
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
