package walk

import (
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
)

// Limits of an atlas.
const (
	maxWords      = 64       // of a set of places; beyond that, places share bits
	maxAtlasBytes = 48 << 20 // then it starts afresh
	maxLeg        = 1 << 12  // moves from one landmark to the next
	maxDepth      = 1 << 16  // moves to a landmark
	atlasShare    = 12       // marking takes one part in so many of the work
	firstShare    = 2        // or of so many, for the first landmark after each transition
	perRegion     = 16
	atlasDelay    = 500 * pace.Microsecond // most questions are settled sooner
)

// atlas keeps markings for later walks to begin at: those in which a transition first led to some place being marked.
// That is the novelty of width 2 (Lipovetzky and Geffner, 2012). It gets the walks through narrow passages one by one.
type atlas struct {
	marked  []uint64 // the places that have tokens now
	regions []region // by transition
	known   []petri.Transition
	bytes   int64
	spent   pace.Work
}

// region is what is known of the markings just after one transition.
type region struct {
	seen      []uint64 // the places that were marked in any
	landmarks []landmark
	visits    int
}

type landmark struct {
	path   *path
	tokens []petri.Arc // where they differ from the start
	visits int
}

// path is a run from the start. Nil is the empty one.
type path struct {
	before *path
	leg    trace.Steps
	length int
}

func (p *path) len() int {
	if p == nil {
		return 0
	}
	return p.length
}

func (p *path) bytes() int64 {
	if p == nil {
		return 0
	}
	return int64(100 + 16*len(p.leg))
}

// then returns the steps of the path followed by some more.
func (p *path) then(more trace.Steps) trace.Steps {
	if p == nil {
		return more
	}
	steps := make(trace.Steps, p.length+len(more))
	for copy(steps[p.length:], more); p != nil; p = p.before {
		copy(steps[p.before.len():], p.leg)
	}
	return steps
}

func (a *atlas) update(m petri.Marking, changed []petri.Place) {
	for _, p := range changed {
		word := &a.marked[uint(p)/64%maxWords]
		*word = *word&^(1<<(uint(p)%64)) | uint64(-m[p])>>63<<(uint(p)%64)
	}
}

// dropAtlas forgets the landmarks.
func (w *walker) dropAtlas() {
	if w.atlas != nil {
		w.trail.memory.Charge(-w.atlas.bytes)
		w.atlas = nil
	}
}

// renewAtlas makes an atlas when there is none or it is full.
func (w *walker) renewAtlas() {
	if w.atlas != nil && w.atlas.bytes < maxAtlasBytes && w.trail.memory.Affords(1<<20) || w.work < atlasDelay {
		return
	}
	w.dropAtlas()
	w.atlas = &atlas{marked: make([]uint64, min(len(w.marking)/64+1, maxWords)), regions: make([]region, len(w.fired))}
	for p := range w.marking {
		w.atlas.update(w.marking, []petri.Place{petri.Place(p)})
	}
	w.work += pace.Work(3*len(w.marking) + 10*len(w.fired))
}

// survey makes the marking a landmark if it is new after t, and if the atlas has not had too much of the work.
func (w *walker) survey(t petri.Transition) {
	a := w.atlas
	r := &a.regions[t]
	var news uint64
	for i, seen := range r.seen {
		news |= a.marked[i] &^ seen
	}
	w.work += pace.Work(6 + len(r.seen)/2)
	if r.seen != nil && (news == 0 || atlasShare*a.spent > w.work) || firstShare*a.spent > w.work || !w.canMark() {
		return
	}
	if r.seen == nil {
		r.seen, a.known = make([]uint64, len(a.marked)), append(a.known, t)
	}
	for i, marked := range a.marked {
		r.seen[i] |= marked
	}
	before := w.work
	r.landmarks = w.mark(r.landmarks)
	a.spent += w.work - before
}

func (w *walker) canMark() bool {
	return len(w.trail.moves) <= maxLeg && w.origin.len() <= maxDepth && len(w.state.Enabled()) > 0
}

// mark adds the marking to some landmarks, in place of a random one if there are enough.
func (w *walker) mark(landmarks []landmark) []landmark {
	fresh := len(w.trail.moves) - len(w.trail.spelt)
	if cap(w.trail.spelt) < len(w.trail.moves) {
		fresh = 2 * len(w.trail.moves)
	}
	l := landmark{path: &path{w.origin, w.trail.steps(), w.origin.len() + len(w.trail.moves)}}
	w.differences = w.differences[:0]
	for p, tokens := range w.marking {
		if tokens != w.start[p] {
			w.differences = append(w.differences, petri.Arc{Place: petri.Place(p), Weight: tokens})
		}
	}
	at := len(landmarks)
	if at < perRegion {
		landmarks = append(landmarks, landmark{})
	} else {
		at = w.random.below(perRegion)
	}
	old := landmarks[at]
	l.tokens = old.tokens[:0]
	l.tokens = append(l.tokens, w.differences...)
	bytes := l.path.bytes() + int64(16*(cap(l.tokens)-cap(old.tokens)))
	if old.visits == 0 { // no path leads on from it
		bytes -= old.path.bytes()
	}
	w.trail.memory.Charge(bytes)
	landmarks[at], w.atlas.bytes = l, w.atlas.bytes+bytes
	w.work += pace.Work(200 + len(w.marking) + 3*len(l.tokens) + 8*fresh)
	return landmarks
}

// travel goes from the start to a landmark, more likely one after a rare transition and with few visits.
func (w *walker) travel() {
	a := w.atlas
	if a == nil || len(a.known) == 0 {
		return
	}
	t := choose(&w.random, a.known...)
	for range choose(&w.random, 0, 3, 15, 63) {
		if u := choose(&w.random, a.known...); a.regions[u].visits < a.regions[t].visits {
			t = u
		}
	}
	r := &a.regions[t]
	l := &r.landmarks[w.random.below(len(r.landmarks))]
	for range 3 {
		if rival := &r.landmarks[w.random.below(len(r.landmarks))]; rival.visits < l.visits {
			l = rival
		}
	}
	l.visits++
	r.visits += l.visits
	for _, a := range l.tokens {
		w.state.Set(a.Place, a.Weight)
	}
	w.origin, w.work = l.path, w.work+200
	w.observe(placesOf(l.tokens))
}
