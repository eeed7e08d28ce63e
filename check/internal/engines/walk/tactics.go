package walk

import (
	"slices"

	"github.com/reachsat/reachsat/internal/pace"
)

// kind is what steers a walk.
type kind uint8

const (
	roaming   kind = iota // nothing
	wandering             // the distance to a goal
	pursuing              // a plan for a goal
)

// anyBlind stands for a preference that is drawn anew for each walk.
const anyBlind preference = 255

// tactic is a way to make a walk.
type tactic struct {
	kind       kind
	preference preference
	travels    bool    // it begins at a landmark
	share      float64 // of the work, before it has earned more
}

// repertoire begins with what gives the shortest traces.
var repertoire = [...]tactic{
	{pursuing, uniform, false, 4},
	{roaming, uniform, false, 1},
	{roaming, rarest, false, 1},
	{roaming, ranked, false, 1},
	{roaming, swarming, false, 1},
	{roaming, sloping, false, 1},
	{roaming, newest, false, 1},
	{roaming, oldest, false, 0.5},
	{wandering, greedy, false, 1},
	{wandering, potent, false, 1},
	{wandering, anyBlind, false, 1},
	{roaming, anyBlind, true, 4},
	{pursuing, uniform, true, 4},
	{wandering, anyBlind, true, 1},
}

// tactics shares the work among the repertoire, with more for those that have settled goals.
type tactics struct {
	records [len(repertoire)]record
	turn    int // of the goals
}

type record struct {
	walks     uint
	successes int
	clock     float64 // work over share
}

const (
	easy         = pace.Millisecond // what is settled sooner says nothing of a tactic
	maxSuccesses = 3                // that earn a larger share
)

// newTactics gives blind walks a head start on a net that is large, and so dear to plan for.
func newTactics(unit pace.Work) (t tactics) {
	for i, tactic := range repertoire {
		if tactic.kind != roaming {
			t.records[i].clock = float64(max(unit/2-leastUnit, 0))
		}
	}
	return t
}

// next makes one walk, from the start.
func (t *tactics) next(w *walker) {
	w.renewAtlas()
	i := 0
	for j := range t.records {
		if t.records[j].clock < t.records[i].clock {
			i = j
		}
	}
	tactic, r, work, settled := repertoire[i], &t.records[i], w.work, w.hunt.settled
	if tactic.preference == anyBlind {
		tactic.preference = w.anyBlind()
	}
	if r.walks++; tactic.kind == roaming {
		w.explore(tactic, r.walks)
	} else {
		w.aim(tactic, t.nextQuarry(w))
	}
	if w.hunt.settled > settled && w.work > easy {
		r.successes = min(r.successes+1, maxSuccesses)
	}
	w.work += 200
	r.clock += float64(w.work-work) / (tactic.share * float64(1+r.successes))
}

// nextQuarry takes the goals in turn, but passes over those that have had much work.
func (t *tactics) nextQuarry(w *walker) quarry {
	t.turn++
	q, rival := w.hunt.open[t.turn%len(w.hunt.open)], choose(&w.random, w.hunt.open...)
	if rival.spent < q.spent {
		return rival
	}
	return q
}

// explore makes the nth blind walk of a tactic.
func (w *walker) explore(tactic tactic, n uint) {
	length := 64 * scale(n)
	if tactic.travels {
		w.travel()
		length = 48 << w.random.below(4)
	} else if tactic.preference == oldest {
		length += len(w.state.Enabled()) // a part of one round moves nothing in step
	}
	if w.hunt.gauged && !w.stopped {
		w.newClimb(w.hunt.open[0].condition, 0)
	}
	w.roam(tactic.preference, length)
}

// aim makes a climb towards a goal.
func (w *walker) aim(tactic tactic, q quarry) {
	if !w.hunt.board.Open(q.position) {
		return
	}
	work := w.work
	if tactic.travels {
		w.travel()
	}
	if q.climbs > 0 && w.random.oneIn(4) {
		w.roam(w.anyBlind(), 4<<w.random.below(8))
	}
	q.climbs++
	patience := w.unit * pace.Work(scale(q.climbs))
	c := w.newClimb(q.condition, patience)
	if q.climbs > 4 && w.random.oneIn(2) && slices.ContainsFunc(q.condition.Nodes, isChoice) {
		c = w.newClimb(c.newPursuit().narrow(), patience)
	}
	if tactic.kind == pursuing {
		c.pursue()
	} else {
		c.wander(tactic.preference)
	}
	q.spent += w.work - work
}
