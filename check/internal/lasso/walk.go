package lasso

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/lasso"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
)

// walker fires at random, and watches whether the steps since some anchor make a fair loop.
// The anchor moves on ever more rarely, as in Brent's search for cycles.
type walker struct {
	*ledger
	random *rand.Rand
	origin trace.Steps
	state  *game.State
	walks  uint

	path    trace.Trace
	used    *set[petri.Place] // at least those that are marked
	changed *set[petri.Place] // since the anchor
	balance []petri.Tokens    // by place, since the anchor
	deficit int               // how many balances are negative
	noted   bool              // the ledger knows what was marked at the anchor
	clock   int64
	firedAt []int64 // by transition
	waits   []int64 // by place: since when its tokens have been there, and none was taken
}

// The lengths of walks are multiples of shortWalk, and each doubling is half as frequent.
const (
	shortWalk    = 32
	maxDoublings = 16
)

// A walk takes the cheapest of a few transitions at random, or of many in a row, which are mostly all:
// a long loop may not survive a single slip.
const (
	fewChoices  = 4
	manyChoices = 128
)

// newWalker returns one that goes on from a run with some of the transitions.
func (s *search) newWalker(from *trace.Run, among func(petri.Transition) bool) *walker {
	places := len(s.Net.Places)
	w := &walker{
		ledger: s.newLedger(), random: s.random, origin: from.Steps, state: game.Part(s.Net, among).Start(from.Marking),
		used: newSet[petri.Place](places), changed: newSet[petri.Place](places),
		balance: make([]petri.Tokens, places), firedAt: make([]int64, len(s.Net.Transitions)), waits: make([]int64, places),
	}
	for _, a := range labelOf(from.Marking) {
		w.used.add(a.Place)
	}
	return w
}

// search walks until it finds a lasso, or has done so much work.
func (w *walker) search(ctx context.Context, budget pace.Work) (*lasso.Lasso, error) {
	ctx, spent := pace.Measure(ctx)
	for spent() < budget {
		w.walks++
		if found, err := w.walk(ctx, shortWalk<<min(bits.TrailingZeros(w.walks), maxDoublings)); found != nil || err != nil {
			return found, err
		}
	}
	return nil, nil
}

func (w *walker) walk(ctx context.Context, length int) (*lasso.Lasso, error) {
	w.state.Reset()
	w.path = w.path[:0]
	cost, width, anchor, next := w.preference(), [...]int{fewChoices, manyChoices}[w.random.IntN(2)], 0, 0
	for i := 0; i < length && len(w.state.Enabled()) > 0; i++ {
		if i == next {
			anchor, next = i, i+1+w.random.IntN(i+4)
			w.dropAnchor()
		}
		choices := min(width, len(w.state.Enabled()))
		t := w.choose(cost, choices, width == manyChoices)
		if !w.state.Fire(t) {
			break
		}
		if w.book(t); w.deficit == 0 && w.fair() {
			return &lasso.Lasso{Stem: trace.Script{Steps: slices.Concat(w.origin, w.path[:anchor].Steps())}, Loop: w.path[anchor:].Steps()}, nil
		}
		if err := pace.Spend(ctx, 100+8*pace.Work(choices)+pace.Work(w.state.Work())); err != nil {
			return nil, err
		}
	}
	return nil, pace.Spend(ctx, 200+10*pace.Work(len(w.used.members)))
}

// preference draws the habit of a walk, as a cost of transitions.
func (w *walker) preference() func(petri.Transition) int64 {
	switch salt := w.random.Uint64() | 1; w.random.IntN(5) {
	case 0:
		return func(petri.Transition) int64 { return 0 }
	case 1:
		return func(t petri.Transition) int64 { return int64((uint64(t) + 1) * salt) }
	case 2:
		return func(t petri.Transition) int64 {
			return int64(len(w.Net.Transitions[t].Out) - len(w.Net.Transitions[t].In))
		}
	case 3:
		return func(t petri.Transition) int64 { return w.firedAt[t] }
	}
	return w.longestWait
}

// longestWait is the cost under a fair scheduler: first come, first served.
func (w *walker) longestWait(t petri.Transition) int64 {
	since := w.clock + 1
	for _, a := range w.effects[t] {
		if a.Weight < 0 && !w.onControl(a) {
			since = min(since, w.waits[a.Place])
		}
	}
	return since
}

// choose returns the cheapest of so many enabled transitions.
func (w *walker) choose(cost func(petri.Transition) int64, choices int, inARow bool) petri.Transition {
	enabled := w.state.Enabled()
	i := w.random.IntN(len(enabled))
	best, least := enabled[i], cost(enabled[i])
	for range choices - 1 {
		if i = (i + 1) % len(enabled); !inARow {
			i = w.random.IntN(len(enabled))
		}
		if c := cost(enabled[i]); c < least {
			best, least = enabled[i], c
		}
	}
	return best
}

func (w *walker) dropAnchor() {
	for _, p := range w.changed.members {
		w.balance[p] = 0
	}
	w.changed.clear()
	w.clear()
	w.deficit, w.noted = 0, false
}

func (w *walker) book(t petri.Transition) {
	w.clock++
	w.path, w.firedAt[t] = append(w.path, t), w.clock
	w.fire(t)
	for _, a := range w.effects[t] {
		w.used.add(a.Place)
		w.changed.add(a.Place)
		if a.Weight < 0 || w.state.Marking()[a.Place] == a.Weight {
			w.waits[a.Place] = w.clock
		}
		before := w.balance[a.Place]
		if w.balance[a.Place] += a.Weight; before < 0 {
			w.deficit--
		}
		if w.balance[a.Place] < 0 {
			w.deficit++
		}
	}
}

// fair reports whether the steps since the anchor, which lower no place, are a fair loop.
func (w *walker) fair() bool {
	if !w.noted {
		for _, p := range w.used.members {
			if w.state.Marking()[p] > 0 {
				w.mark(p)
			}
		}
		w.noted = true
	}
	_, unfair := w.debt()
	return !unfair
}
