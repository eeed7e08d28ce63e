package walk

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// walker moves through the markings of a net, keeps its trail, and settles the goals that it meets.
type walker struct {
	game        *game.Game
	state       *game.State
	marking     petri.Marking // of the state
	cycle       *game.Cycle
	planner     *planner // made on first use
	random      random
	origin      *path // where the trail begins
	trail       trail
	atlas       *atlas // or nil
	differences []petri.Arc
	fired       []uint32 // by transition: how often, in all walks

	ctx     context.Context
	start   petri.Marking
	hunt    *hunt
	climb   *climb // or nil
	rebased bool   // the state's base is not the start
	stopped bool
	err     error

	unit              pace.Work // the least patience of a climb: enough for a few plans
	work, paid, payAt pace.Work
}

const leastUnit = 10 * pace.Microsecond

func newWalker(net *petri.Net, meter *memory.Meter) *walker {
	g := game.New(net)
	w := &walker{game: g, state: g.Start(nil), cycle: g.NewCycle(), trail: trail{memory: meter}, fired: make([]uint32, len(net.Transitions))}
	w.marking = w.state.Marking()
	scan := pace.Work(w.state.Work()) + pace.Work(10*len(net.Places)) // a pass over the net
	w.unit, w.work = leastUnit+4*scan, pace.Work(g.Cost())+2*scan
	return w
}

func (w *walker) begin(ctx context.Context, start petri.Marking, h *hunt) {
	if start == nil {
		start = w.game.Net.InitialMarking()
	}
	if !slices.Equal(start, w.start) {
		w.dropAtlas()
	}
	w.origin = nil
	w.ctx, w.start, w.hunt, w.climb, w.rebased, w.stopped, w.err = ctx, start, h, nil, false, false, nil
	moved := w.state.MoveTo(start)
	w.state.Rebase()
	w.trail.cut(0)
	w.review()
	for i, q := range h.watched {
		if h.monitor.Holds(i) {
			w.settle(q)
		}
	}
	w.observe(moved)
	if w.review(); !w.stopped && len(w.state.Enabled()) == 0 {
		w.stopped, w.err = true, ErrStuck
	}
}

// restart goes back to the start, and reports whether the hunt goes on.
func (w *walker) restart() bool {
	w.climb, w.origin = nil, nil
	if w.rebased {
		w.trail.cut(0)
		moved := w.state.MoveTo(w.start)
		w.state.Rebase()
		w.rebased = false
		w.observe(moved)
	} else {
		w.retreat(0)
	}
	return !w.stopped
}

// retreat goes back to the base, which the first so many moves reach.
func (w *walker) retreat(moves int) {
	w.trail.cut(moves)
	w.work += 50
	w.observe(w.state.Reset())
}

// going reports whether the walk can take another step.
func (w *walker) going() bool {
	return !w.stopped && len(w.state.Enabled()) > 0 && len(w.trail.moves) < maxMoves
}

// fire fires an enabled transition up to so many times, and reports false if that overflows at once.
func (w *walker) fire(t petri.Transition, times int64) bool {
	if times > 1 {
		if times = min(times, w.state.MaxTimes(t)); len(w.game.Effect(t)) == 0 {
			times = 1
		}
	}
	if w.work += 10; times == 0 || !w.state.FireTimes(t, times) {
		return false
	}
	w.fired[t]++
	w.trail.push(move{times, t})
	if w.observe(w.game.Touched(t)); w.atlas != nil {
		w.survey(t)
	}
	return true
}

// repeat fires the cycle, which sums up the moves from a position on, so many more times.
func (w *walker) repeat(from int, times int64) {
	w.work += pace.Work(200 + 40*(len(w.trail.moves)-from))
	w.trail.repeat(from, times)
	w.state.Shift(w.cycle.Effect(), times)
	w.observe(placesOf(w.cycle.Effect()))
}

func placesOf(arcs []petri.Arc) []petri.Place {
	places := make([]petri.Place, len(arcs))
	for i, a := range arcs {
		places[i] = a.Place
	}
	return places
}

// observe follows each change of the state, once the trail leads to it.
func (w *walker) observe(changed []petri.Place) {
	h := w.hunt
	for _, i := range h.monitor.Update(w.marking, changed) {
		w.settle(h.watched[i])
	}
	if len(w.state.Enabled()) == 0 {
		for _, q := range h.deadlocks {
			w.settle(q)
		}
	}
	if w.atlas != nil {
		w.atlas.update(w.marking, changed)
	}
	if w.climb != nil {
		w.climb.gauge.Update(w.marking, changed)
	}
	if w.work += pace.Work(w.state.Work() + h.monitor.Work()); w.work >= w.payAt {
		w.pay()
	}
}

func (w *walker) pay() {
	if w.work >= w.hunt.reviewAt {
		w.review()
	}
	w.work += pace.Work(w.cycle.Work())
	err := pace.Spend(w.ctx, w.work-w.paid)
	if w.paid, w.payAt = w.work, w.work+20*pace.Microsecond; err == nil && w.trail.memory.Exceeded() {
		err = memory.ErrLimit
	}
	if err != nil && !w.stopped {
		w.stopped, w.err = true, err
	}
}

func (w *walker) script() trace.Script {
	w.work += pace.Work(100 + 20*(w.origin.len()+len(w.trail.moves)))
	script := trace.Script{Steps: w.origin.then(w.trail.steps())}
	if w.game.Net.OpenStart || !slices.EqualFunc(w.start, w.game.Net.Places, func(n petri.Tokens, p petri.PlaceInfo) bool { return n == p.Initial }) {
		script.Start = w.start
	}
	return script
}
