package schedule

import (
	"math/rand/v2"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
)

// Limits of the search.
const (
	maxSteps    = 1 << 20
	maxDeadEnds = 1 << 18
	maxSearch   = 250 * pace.Millisecond
)

// searcher tries the orders of single firings depth first, at random and with restarts. It takes back a firing
// that starves another, as Fleury's algorithm for Eulerian paths avoids bridges.
type searcher struct {
	*scheduler
	random *rand.Rand
	path   trace.Trace
	work   pace.Work

	// What has fired fixes the marking but for assignments, so a hash identifies a dead end. A collision can only lose a run.
	hashes   []uint64 // by transition
	fired    uint64
	deadEnds map[uint64]bool
}

func (s *scheduler) search() (trace.Steps, error) {
	s.restart()
	d := &searcher{scheduler: s, random: rand.New(rand.NewPCG(1, 2)), hashes: make([]uint64, len(s.counts)), deadEnds: map[uint64]bool{}}
	var total int64
	for _, t := range s.support {
		if d.hashes[t], total = d.random.Uint64(), total+min(s.counts[t], maxSteps); total >= maxSteps {
			return nil, ErrNoRun
		}
	}
	for effort, failures := maxSearch, uint(0); s.unfinished > 0; {
		switch t := d.choose(); {
		case t != petri.NoTransition:
			d.advance(t)
		case len(d.path) == 0 || len(d.deadEnds) > maxDeadEnds || effort < 0:
			return nil, ErrNoRun
		default:
			d.exclude(d.retreat())
			failures++
			d.restartAfter(failures)
		}
		d.work += pace.Work(50 + s.state.Work())
		if err := pace.Spend(s.ctx, d.work); err != nil {
			return nil, err
		}
		effort, d.work = effort-d.work, 0
	}
	return d.path.Steps(), nil
}

// restartAfter now and then goes back to a random step, or to the first, since the mistake may be an early one.
// The dead ends stay known, so the search is still complete.
func (d *searcher) restartAfter(failures uint) {
	const some, all = 16, 128
	keep := len(d.path)
	switch {
	case failures%all == 0:
		keep = 0
	case failures%some == 0:
		keep = d.random.IntN(keep + 1)
	}
	for len(d.path) > keep {
		d.retreat()
	}
}

// advance fires t, unless that leads straight to a dead end.
func (d *searcher) advance(t petri.Transition) {
	harmless := d.harmless(t)
	if !d.state.Fire(t) {
		d.exclude(t)
		return
	}
	d.count(t, 1)
	d.path, d.fired = append(d.path, t), d.fired+d.hashes[t]
	if harmless {
		return
	}
	d.work += d.forwards.Cost
	if d.left[t] == 0 {
		d.work += d.forwards.Cost
	}
	if d.starves(d.left[t] == 0) {
		d.exclude(d.retreat())
	}
}

func (d *searcher) retreat() petri.Transition {
	t := d.path[len(d.path)-1]
	d.state.Undo(t)
	d.count(t, -1)
	d.path, d.fired = d.path[:len(d.path)-1], d.fired-d.hashes[t]
	return t
}

// exclude records that firing t now leads to a dead end.
func (d *searcher) exclude(t petri.Transition) {
	d.deadEnds[d.key()+d.hashes[t]] = true
	d.work += 50
}

func (d *searcher) key() uint64 {
	key := d.fired
	if d.net.Assignments {
		for _, tokens := range d.state.Marking() {
			key = (key ^ key>>29 ^ uint64(tokens)) * 0x9e3779b97f4a7c15
		}
		d.work += pace.Work(2 * len(d.net.Places))
	}
	return key
}

// choose draws a transition that is not known to fail, more likely one with many firings left, or finds none.
func (d *searcher) choose() petri.Transition {
	chosen, key, total := petri.NoTransition, d.key(), 0.0
	for _, t := range d.state.Enabled() {
		d.work += 40
		fails := d.deadEnds[key+d.hashes[t]]
		switch harmless := d.harmless(t); {
		case harmless && fails:
			return petri.NoTransition
		case harmless:
			return t
		case !fails:
			weight := float64(d.left[t])
			if total += weight; d.random.Float64()*total <= weight {
				chosen = t
			}
		}
	}
	return chosen
}

// harmless reports whether t can disable no other that has firings left. Then, if there is an order, one begins with t.
func (d *searcher) harmless(t petri.Transition) bool {
	if d.net.Inhibitors || d.net.Assignments {
		return false
	}
	for _, a := range d.game.Effect(t) {
		if a.Weight > 0 {
			break // the losses come first
		}
		for rival := range d.forwards.Users(a.Place) {
			if rival != t && d.left[rival] > 0 {
				return false
			}
		}
	}
	return true
}
