package game

import (
	"math"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
)

// Cycle sums up some steps that have just fired, to tell how often they can fire again. It grows backwards.
// That the steps did fire keeps all its numbers within ±MaxTokens.
type Cycle struct {
	game    *Game
	effect  []petri.Arc
	windows []window // beside effect
	index   []int32  // by place: one more than its position in effect
	assigns bool
	inner   *Cycle // for the body of a loop
	work    int64
}

// window is the range of tokens on a place from which the steps fire.
type window struct{ least, most petri.Tokens }

// NewCycle returns a cycle with no steps.
func (g *Game) NewCycle() *Cycle { return &Cycle{game: g, index: make([]int32, len(g.firstStep))} }

// Clear drops the steps.
func (c *Cycle) Clear() {
	for _, a := range c.effect {
		c.index[a.Place] = 0
	}
	c.effect, c.windows, c.assigns = c.effect[:0], c.windows[:0], false
}

// Effect returns what the steps change, with a 0 for the other places that they touch. Do not change it.
func (c *Cycle) Effect() []petri.Arc { return c.effect }

// Work returns about how many nanoseconds were worked since the last call.
func (c *Cycle) Work() int64 {
	work := c.work
	c.work = 0
	return work
}

// Prepend adds the step that fired before the others.
func (c *Cycle) Prepend(step trace.Step) {
	if step.Loop == nil {
		c.prependOnce(step.Transition)
	} else {
		c.PrependLoop(step.Loop.Times, step.Loop.Body...)
	}
}

// PrependLoop is Prepend for one or more rounds of a body.
func (c *Cycle) PrependLoop(times int64, body ...trace.Step) {
	if c.inner == nil {
		c.inner = c.game.NewCycle()
	}
	c.inner.Clear()
	for i := range body {
		c.inner.Prepend(body[len(body)-1-i])
	}
	c.work += c.inner.Work()
	if c.assigns = c.assigns || c.inner.assigns; c.assigns {
		return
	}
	for i, a := range c.inner.effect {
		w, drift := c.inner.windows[i], petri.Tokens(times-1)*a.Weight
		c.prepend(a.Place, drift+a.Weight, window{w.least - min(drift, 0), w.most - max(drift, 0)})
	}
}

func (c *Cycle) prependOnce(t petri.Transition) {
	g := c.game
	if c.assigns = c.assigns || g.assignments(t) != nil; c.assigns {
		return
	}
	for _, a := range g.Effect(t) {
		c.prepend(a.Place, a.Weight, window{0, petri.MaxTokens})
	}
	for _, guard := range g.guards[g.rules[t].guards:g.rules[t+1].guards] {
		if guard.inhibits() {
			c.prepend(guard.place, 0, window{0, guard.weight - 1})
		} else {
			c.prepend(guard.place, 0, window{guard.weight, petri.MaxTokens})
		}
	}
}

func (c *Cycle) prepend(p petri.Place, change petri.Tokens, first window) {
	if c.index[p] == 0 {
		c.effect, c.windows = append(c.effect, petri.Arc{Place: p}), append(c.windows, window{0, petri.MaxTokens})
		c.index[p] = int32(len(c.effect))
	}
	i := c.index[p] - 1
	c.effect[i].Weight += change
	c.windows[i] = window{max(first.least, c.windows[i].least-change), min(first.most, c.windows[i].most-change)}
	c.work += 6
}

// MaxTimes returns how often the steps can fire in a row from m without overflow: math.MaxInt64 if they
// can and change nothing, and 0 if one has assignments.
func (c *Cycle) MaxTimes(m petri.Marking) int64 {
	if c.assigns {
		return 0
	}
	times := petri.Tokens(math.MaxInt64)
	for i, a := range c.effect {
		c.work += 3
		switch w, tokens := c.windows[i], m[a.Place]; {
		case tokens < w.least || tokens > w.most:
			return 0
		case a.Weight < 0:
			times = min(times, (tokens-w.least)/-a.Weight+1)
		case a.Weight > 0:
			times = min(times, (w.most-tokens)/a.Weight+1)
		}
	}
	return int64(times)
}
