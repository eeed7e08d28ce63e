package projection

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

const (
	maxMarkings  = 1 << 12 // of a window
	maxWitnesses = 4       // of a move
	entryBytes   = 40      // of a marking in a list and a set

	// A survey that needs more bytes than this is of a net whose parts are not local.
	leastRoom, roomPerPlace = 8 << 20, 16 << 10
)

// survey is the least fixed point over all windows. It covers every marking of a run that has been safe so far.
type survey struct {
	net     *petri.Net
	windows []*window
	holding [][]*window // by place
	wired   int         // how many windows have their moves
	work    pace.Work   // not yet reported

	meter   *memory.Meter
	charged int64
}

func newSurvey(net *petri.Net, sets [][]petri.Place, meter *memory.Meter) *survey {
	s := &survey{net: net, meter: meter, holding: make([][]*window, len(net.Places))}
	for _, places := range sets {
		w, start := &window{places: places, dirty: true}, marking(0)
		for i, p := range places {
			start, s.holding[p] = start|marking(net.Places[p].Initial)<<i, append(s.holding[p], w)
		}
		w.markings, w.known, s.windows = []marking{start}, map[marking]bool{start: true}, append(s.windows, w)
	}
	return s
}

func (s *survey) charge(bytes int64) {
	s.charged += bytes
	s.meter.Charge(bytes)
}

func (s *survey) poll(ctx context.Context) error {
	work := s.work
	if s.work = 0; s.meter.Exceeded() {
		return memory.ErrLimit
	} else if s.charged > leastRoom+roomPerPlace*int64(len(s.net.Places)) {
		return errDense
	}
	return pace.Spend(ctx, work)
}

func (s *survey) release() { s.charge(-s.charged) }

func heavy(a petri.Arc) bool { return a.Weight > 1 }

func (s *survey) wire(w *window) {
	var near []petri.Transition
	for _, p := range w.places {
		near = append(append(near, s.net.Places[p].Producers...), s.net.Places[p].Consumers...)
	}
	for _, t := range distinct(near) {
		info := &s.net.Transitions[t]
		m := move{pre: w.mask(info.Pre), post: w.mask(info.Post)}
		if s.work += pace.Work(100 + 20*len(info.Pre)); m.pre != m.post && !slices.ContainsFunc(info.Pre, heavy) {
			m.witnesses = s.witnesses(w, info.Pre)
			w.moves = append(w.moves, m)
			s.charge(int64(100 + 150*len(m.witnesses)))
		}
	}
}

// witnesses chooses those that share the most places with the window.
func (s *survey) witnesses(w *window, pre []petri.Arc) (found []witness) {
	if len(pre) == 0 {
		return nil
	}
	rarest := slices.MinFunc(pre, func(a, b petri.Arc) int { return cmp.Compare(len(s.holding[a.Place]), len(s.holding[b.Place])) })
	for _, other := range s.holding[rarest.Place] {
		s.work += pace.Work(15 * len(pre))
		if mask := other.mask(pre); other != w && bits.OnesCount64(uint64(mask)) == len(pre) {
			found = append(found, witness{window: other, pre: mask, theirs: other.sharedWith(w), own: w.sharedWith(other)})
			s.work += pace.Work(30 * len(w.places))
		}
	}
	slices.SortStableFunc(found, func(a, b witness) int { return bits.OnesCount64(uint64(b.own)) - bits.OnesCount64(uint64(a.own)) })
	found = slices.Clone(found[:min(len(found), maxWitnesses)])
	for i := range found {
		if found[i].allowed = map[marking]bool{}; len(found[i].readers) == 0 || found[i].readers[len(found[i].readers)-1] != w {
			found[i].readers = append(found[i].readers, w)
		}
	}
	return found
}

// run can be called again after an error.
func (s *survey) run(ctx context.Context) error {
	for ; s.wired < len(s.windows); s.wired++ {
		if err := s.poll(ctx); err != nil {
			return err
		}
		s.wire(s.windows[s.wired])
	}
	for busy := true; busy; {
		busy = false
		for _, w := range s.windows {
			for s.work++; w.dirty && !w.abandoned; busy = true {
				if err := s.poll(ctx); err != nil {
					return err
				}
				s.advance(w)
			}
		}
	}
	return nil
}

func (s *survey) advance(w *window) {
	before := len(w.markings)
	for i := range w.moves {
		s.fire(w, &w.moves[i])
	}
	if w.dirty, w.abandoned = len(w.markings) > before, len(w.markings) > maxMarkings; w.dirty {
		for _, reader := range w.readers {
			reader.dirty = true
		}
	}
}

func (s *survey) fire(w *window, m *move) {
	refused := len(m.waiting)
	for i := range m.witnesses {
		if s.catchUp(&m.witnesses[i]) {
			refused = 0
		}
	}
	waited := len(m.waiting)
	for _, from := range w.markings[m.tried:] {
		if from&m.pre == m.pre && from&m.post&^m.pre == 0 {
			m.waiting = append(m.waiting, from)
		}
	}
	s.work += pace.Work(20 + 2*(len(w.markings)-m.tried) + 80*(len(m.waiting)-refused))
	m.tried = len(w.markings)
	for _, from := range m.waiting[refused:] {
		if !m.allowed(from) {
			m.waiting[refused] = from
			refused++
		} else if to := from&^m.pre | m.post; !w.known[to] {
			w.known[to], w.markings = true, append(w.markings, to)
			s.charge(2 * entryBytes)
		}
	}
	m.waiting = m.waiting[:refused]
	if refused != waited {
		s.charge(16 * int64(refused-waited))
	}
}

func (m *move) allowed(from marking) bool {
	for i := range m.witnesses {
		if x := &m.witnesses[i]; !x.abandoned && !x.allowed[from.on(x.own)] {
			return false
		}
	}
	return true
}

// catchUp reads the new markings of a witness, and reports whether it may allow more.
func (s *survey) catchUp(x *witness) bool {
	unread, before := x.markings[x.read:], len(x.allowed)
	if x.read = len(x.markings); x.abandoned {
		return len(unread) > 0
	}
	for _, m := range unread {
		if s.work += 2; m&x.pre == x.pre {
			x.allowed[m.on(x.theirs)] = true
			s.work += 50
		}
	}
	if s.work += 10; len(x.allowed) == before {
		return false
	}
	s.charge(int64(entryBytes * (len(x.allowed) - before)))
	return true
}
