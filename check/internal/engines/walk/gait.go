package walk

import (
	"math"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// preference is a way to choose among the enabled transitions.
type preference uint8

const (
	uniform  preference = iota
	ranked              // by random priorities
	swarming            // all alike, but for some that are as good as switched off
	sloping             // down a random weighting of the places, so that all transitions pull one way
	newest              // which follows one token or process
	oldest              // in rounds, which moves all in step
	rarest              // in all walks so far
	greedy              // for the distance of a climb
	potent              // by how it has changed the distance of a climb, as in TAPAAL

)

// anyBlind draws a preference that needs no climb.
func (w *walker) anyBlind() preference { return preference(w.random.below(int(greedy))) }

// gait is the random parameters of a stretch of a walk.
type gait struct {
	preference preference
	seed       uint64
	rivals     int    // how many transitions are drawn for one choice
	off        uint64 // the share, of 2^64, that swarming switches off
	bulk       int    // of 8 steps, how many fire their transition many times
	burst      int64  // the most firings where there is no natural limit

	round []petri.Transition // what is left of it
}

func (w *walker) newGait(p preference) *gait {
	r := &w.random
	return &gait{
		preference: p, seed: r.next(), rivals: choose(r, 2, 3, 4, 8, 16), off: math.MaxUint64 / 16 * choose[uint64](r, 1, 3, 8, 13),
		bulk: choose(r, 0, 0, 0, 1, 4, 8, 8), burst: 2 << r.below(10),
	}
}

// step takes one step, where the walker is going. It reports false if that overflows.
func (w *walker) step(g *gait) bool {
	t, times := w.pick(g), int64(1)
	if g.bulk > 0 && w.random.below(8) < g.bulk {
		times = w.portion(g, w.state.MaxTimes(t))
	}
	return w.fire(t, times)
}

// portion says how many of the possible repetitions to make.
func (w *walker) portion(g *gait, most int64) int64 {
	const boundless = 1 << 40
	switch {
	case most <= 1:
		return most
	case most > boundless:
		return w.random.upTo(g.burst)
	case w.random.oneIn(4):
		return w.random.upTo(most)
	}
	return most
}

func (w *walker) pick(g *gait) petri.Transition {
	enabled := w.state.Enabled()
	if len(enabled) == 1 {
		return enabled[0]
	}
	best := enabled[w.random.below(len(enabled))]
	switch g.preference {
	case uniform:
	case newest:
		if !w.random.oneIn(4 * g.rivals) {
			best = enabled[len(enabled)-1-w.random.below(min(len(enabled), 1+g.rivals/2))]
		}
	case oldest:
		best = w.nextInRound(g)
	case swarming:
		for tries := 8 * g.rivals; tries > 0 && hash(g.seed, best) < g.off; tries-- {
			best = enabled[w.random.below(len(enabled))]
			w.work += 4
		}
	default:
		score := w.score(g, best)
		for range min(g.rivals-1, 2*len(enabled)) {
			t := enabled[w.random.below(len(enabled))]
			if s := w.score(g, t); s > score {
				best, score = t, s
			}
		}
	}
	return best
}

func (w *walker) nextInRound(g *gait) petri.Transition {
	for {
		if len(g.round) == 0 {
			g.round = append(g.round, w.state.Enabled()...)
		}
		i, last := w.random.below(len(g.round)), len(g.round)-1
		t := g.round[i]
		g.round[i], g.round = g.round[last], g.round[:last]
		if w.work += 5; w.state.IsEnabled(t) {
			return t
		}
	}
}

func (w *walker) score(g *gait, t petri.Transition) (score int64) {
	w.work += 6
	switch g.preference {
	case rarest:
		return -int64(w.fired[t])
	case sloping:
		for _, a := range w.game.Effect(t) {
			score -= int64(min(max(a.Weight, -1<<20), 1<<20)) * int64(hash(g.seed, a.Place)>>54)
		}
		w.work += pace.Work(2 * len(w.game.Effect(t)))
		return score
	case greedy:
		return -w.climb.distanceAfter(w.game.Effect(t), w.game.Touched(t), 1)
	case potent:
		return int64(w.climb.potency[t])
	}
	return int64(hash(g.seed, t))
}

// roam walks blindly for so many steps.
func (w *walker) roam(p preference, length int) {
	g, stretch, looping := w.newGait(p), length, w.random.oneIn(3)
	if w.random.oneIn(2) {
		stretch = 1 + length>>w.random.below(6)
	}
	for left := length; left > 0 && w.going() && w.step(g); left-- {
		if w.climb != nil {
			w.climb.assess()
		}
		if looping && left%64 == 1 {
			w.loop(g)
		}
		if left%stretch == 0 && left != length {
			round := g.round
			g = w.newGait(p)
			g.round = round
		}
	}
}

// loop repeats some of the last moves, if they can be repeated and change something.
func (w *walker) loop(g *gait) {
	w.cycle.Clear()
	end, least := len(w.trail.moves), w.random.below(8)
	for from := end - 1; from >= max(end-24, 0) && w.trail.prepend(w.cycle, from); from-- {
		if times := w.cycle.MaxTimes(w.marking); end-from > least && times > 2 && times < math.MaxInt64 {
			w.repeat(from, w.portion(g, times))
			return
		}
	}
}
