package walk

import (
"slices"

"github.com/reachsat/reachsat/internal/pace"
)

// tactic is a kind of walk: blind or a climb, with a preference, or else a pursuit.
type tactic struct {
	preference preference
	climbs     bool
	pursues    bool
	travels    bool    // it begins at a landmark
	share      float64 // of the work, before it has earned more
}

// repertoire begins with what gives the shortest traces.
var repertoire = [...]tactic{
	{preference: uniform, share: 1},
	{climbs: true, pursues: true, share: 4},
	{preference: rarest, share: 1},
	{preference: ranked, share: 1},
	{preference: swarming, share: 1},
	{preference: sloping, share: 1},
	{preference: newest, share: 1},
	{preference: oldest, share: 0.5},
	{preference: greedy, climbs: true, share: 1},
	{preference: potent, climbs: true, share: 1},
	{preference: uniform, climbs: true, share: 2},
	{travels: true, share: 4},
	{travels: true, climbs: true, pursues: true, share: 4},
	{travels: true, climbs: true, share: 1},
}

// tactics shares the work among the repertoire, with more for those that have settled goals.
type tactics struct {
	records [len(repertoire)]record
	turn    int // of the goals
}

type record struct {
	walks   uint
	settled int
	clock   float64 // work over share
}

// next makes one walk.
func (t *tactics) next(w *walker) {
	i := 0
	for j := range t.records {
		if t.records[j].clock < t.records[i].clock {
			i = j
		}
	}
	if K[2]>>i&1==1 {t.records[i].clock=1e30;return}
	tactic, r, work, settled := repertoire[i], &t.records[i], w.work, w.hunt.settled
	w.work += 200
	switch r.walks++; {
	case tactic.climbs || w.hunt.climbsOnly:
		t.climb(w, tactic)
	case tactic.travels:
		w.travel()
		w.roam(preference(w.random.below(blindPreferences)), K[3]<<w.random.below(4))
	default:
		w.roam(tactic.preference, 64*scale(r.walks))
	}
	if w.hunt.settled > settled && w.work > pace.Millisecond {
		r.settled++
	}
	if w.hunt.settled > settled && w.work > 3*pace.Millisecond { Dbg[i]++ //DBG
	}
	r.clock += float64(w.work-work) / (tactic.share * float64(1+K[5]>>i&1) * float64(1+min(r.settled, 3)))
}

func (t *tactics) climb(w *walker, tactic tactic) {
	open := w.hunt.open
	t.turn++
	q := open[t.turn%len(open)]
	if rival := open[w.random.below(len(open))]; rival.spent < q.spent {
		q = rival
	}
	if !w.hunt.board.Open(q.position) {
		return
	}
	q.climbs++
	work := w.work
	if tactic.travels {
		w.travel()
	}
	if w.random.oneIn(4) {
		w.roam(preference(w.random.below(blindPreferences)), 4<<w.random.below(8))
	}
	patience := pace.Work(K[1]) * pace.Microsecond * pace.Work(scale(q.climbs))
	c := w.newClimb(q.condition, patience)
	if q.climbs > 4 && w.random.oneIn(2) && slices.ContainsFunc(q.condition.Nodes, isChoice) {
		c = w.newClimb(c.newPursuit().narrow(), patience)
	}
	switch {
	case tactic.pursues:
		c.pursue()
	case tactic.preference == uniform:
		c.wander(preference(w.random.below(blindPreferences)))
	default:
		c.wander(tactic.preference)
	}
	q.spent += w.work - work
}
