package walk

import (
	"math"

	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/pace"
)

// climb is a local search on the distance to one goal. It makes excursions from a base, which moves to each
// nearer marking. Moves that led from one base to the next are repeated as a loop for as long as that helps.
type climb struct {
	*walker
	condition *predicate.Condition
	gauge     *game.Gauge
	scratch   petri.Marking
	potency   map[petri.Transition]int32

	bases     []int // their positions in the trail
	level     int64 // the distance of the base
	best      int64
	bestAt    pace.Work
	bestMoves int  // that reach the best marking; no retreat goes back beyond it
	sideways  bool // the base moves to equally near markings too
	patience  pace.Work
	limit     pace.Work
}

// newClimb starts a climb where the walker is. It ends when it has come no nearer for some work.
func (w *walker) newClimb(condition *predicate.Condition, patience pace.Work) *climb {
	c := &climb{
		walker: w, condition: condition, gauge: game.NewGauge(condition, w.marking), scratch: make(petri.Marking, len(w.marking)),
		sideways: w.random.oneIn(2),
	}
	c.best = c.gauge.Distance()
	setUp := pace.Work(c.gauge.Work()) + pace.Microsecond
	w.climb, w.work = c, w.work+setUp
	c.patience = patience + 4*setUp
	c.bestAt, c.bestMoves, c.limit = w.work, len(w.trail.moves), w.work+64*c.patience
	c.rebase(c.best)
	return c
}

func (c *climb) rebase(distance int64) {
	c.state.Rebase()
	c.rebased, c.level, c.bases = c.rebased || len(c.trail.moves) > 0 || c.origin != nil, distance, append(c.bases, len(c.trail.moves))
}

func (c *climb) hopeful() bool {
	return !c.stopped && c.best > 0 && c.work < min(c.bestAt+c.patience, c.limit)
}

// run makes excursions of growing lengths. Each calls advance, which reports whether it can go on.
func (c *climb) run(unit int, advance func() bool) {
	restless := c.random.oneIn(2)
	for n := uint(1); c.hopeful(); n++ {
		for left, level := unit*scale(n), c.level; left > 0 && c.going() && c.hopeful() && advance(); left-- {
			if c.level < level {
				left, level = max(left, unit*scale(n)), c.level
			}
		}
		switch base := c.bases[len(c.bases)-1]; {
		case restless && c.going() && c.random.oneIn(8): // a worse base may lead out of a local minimum
			c.rebase(c.gauge.Distance())
		case len(c.trail.moves) > base || c.going():
			c.retreat(base)
		default:
			return
		}
	}
}

// wander climbs by single steps.
func (c *climb) wander(p preference) {
	g := c.newGait(p)
	if p == potent {
		c.potency = map[petri.Transition]int32{}
	}
	c.run(choose(&c.random, 8, 32, 256), func() bool {
		if c.random.oneIn(256) {
			g = c.newGait(p)
		}
		before := c.gauge.Distance()
		if !c.step(g) {
			return false
		}
		if p == potent {
			c.potency[c.trail.moves[len(c.trail.moves)-1].transition] += int32(min(max(before-c.gauge.Distance(), -4), 4))
			c.work += 30
		}
		c.assess()
		return true
	})
}

// assess moves the base if the last move has earned that.
func (c *climb) assess() {
	distance := c.gauge.Distance()
	c.work += pace.Work(5 + c.gauge.Work())
	switch {
	case distance < c.level:
		distance = c.accelerate(distance)
		if distance < c.best {
			c.best, c.bestAt, c.bestMoves = distance, c.work, len(c.trail.moves)
		}
		c.rebase(distance)
	case distance == c.level && c.sideways && len(c.state.Enabled()) > 0 && c.random.oneIn(4):
		c.bases = c.bases[:len(c.bases)-1]
		c.rebase(distance)
	}
}

// accelerate repeats the last move, or those since one of the last bases, and returns the new distance.
func (c *climb) accelerate(distance int64) int64 {
	const maxBases, maxBody = 4, 1 << 12
	c.cycle.Clear()
	end, base := len(c.trail.moves), len(c.bases)-1
	for from := end - 1; from >= max(end-maxBody, 0) && base >= max(len(c.bases)-maxBases, 0) && distance > 1; from-- {
		if !c.trail.prepend(c.cycle, from) {
			break
		}
		if from > c.bases[base] && from < end-1 {
			continue
		}
		if from <= c.bases[base] {
			base--
		}
		if most := c.cycle.MaxTimes(c.marking); most > 2 && most < math.MaxInt64 {
			if times := c.lineSearch(most, distance); times > 2 {
				c.repeat(from, times)
				return c.gauge.Distance()
			}
		}
	}
	return distance
}

// lineSearch returns how many repetitions of the cycle bring the goal nearest, as far as galloping shows.
func (c *climb) lineSearch(most, distance int64) (times int64) {
	effect := c.cycle.Effect()
	places := placesOf(effect)
	for stride, growing := int64(1), true; stride > 0; {
		nearer := false
		if stride <= most-times {
			if after := c.distanceAfter(effect, places, times+stride); after < distance {
				times, distance, nearer = times+stride, after, true
			}
		}
		if growing = growing && nearer; growing {
			stride *= 2
		} else {
			stride /= 2
		}
	}
	return times
}

// distanceAfter returns the distance if so many times an effect were added to some places.
func (c *climb) distanceAfter(effect []petri.Arc, places []petri.Place, times int64) int64 {
	places = places[:len(effect)]
	for _, a := range effect {
		c.scratch[a.Place] = min(c.marking[a.Place]+petri.Tokens(times)*a.Weight, petri.MaxTokens)
	}
	c.gauge.Update(c.scratch, places)
	distance := c.gauge.Distance()
	c.gauge.Update(c.marking, places)
	c.work += pace.Work(10 + c.gauge.Work())
	return distance
}
