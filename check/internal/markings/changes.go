package markings

import (
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
)

// Changes lists, once each, the places in which something that follows a marking lags behind it.
type Changes struct {
	places []petri.Place
	listed []bool
}

// NewChanges returns an empty list for so many places.
func NewChanges(places int) Changes { return Changes{listed: make([]bool, places)} }

// Add lists a place.
func (c *Changes) Add(p petri.Place) {
	if !c.listed[p] {
		c.listed[p], c.places = true, append(c.places, p)
	}
}

// Take empties the list, and returns what it had until the next Add.
func (c *Changes) Take() []petri.Place {
	places := c.places
	for _, p := range places {
		c.listed[p] = false
	}
	c.places = places[:0]
	return places
}

// Copy empties the list, and gives its places in a state the tokens that they have in m.
func (c *Changes) Copy(state *game.State, m petri.Marking) {
	places, old := c.Take(), state.Marking()
	// Taking before giving enables nothing in passing.
	for _, p := range places {
		if m[p] < old[p] {
			state.Set(p, m[p])
		}
	}
	for _, p := range places {
		if m[p] > old[p] {
			state.Set(p, m[p])
		}
	}
}
