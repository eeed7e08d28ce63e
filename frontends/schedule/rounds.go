package schedule

import (
	"cmp"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
)

const (
	attempts  = 24
	maxEffort = 100 * pace.Millisecond // of all attempts, beyond what is linear in the number of transitions
	minRepeat = 3                      // fewer further rounds are not worth a loop
	maxPeriod = 1 << 12                // of a loop, in rounds
)

// rounds fires greedily. A round gives a turn to each enabled transition of the least delay, and rounds that can
// be repeated become a loop. When it is stuck, whatever spoilt a place for the others is delayed in the next attempt:
// for one token, that seeks the last exits of an Eulerian path.
type rounds struct {
	*scheduler
	cycle  *game.Cycle
	random *rand.Rand
	effort pace.Work // that is left

	delay          []int              // by transition
	taker, giver   []petri.Transition // by place: the last one
	steps          trace.Steps
	starts         []int // of the rounds in steps; a loop is one round
	turns, inCycle []petri.Transition
	uses           []int64 // by transition: its firings in the cycle
}

func (s *scheduler) inRounds() (trace.Steps, error) {
	r := &rounds{
		scheduler: s, cycle: s.game.NewCycle(), random: rand.New(rand.NewPCG(1, 2)),
		effort: maxEffort + 5*pace.Microsecond*pace.Work(len(s.support)),
		delay:  make([]int, len(s.counts)), uses: make([]int64, len(s.counts)),
	}
	for attempt := 0; attempt < attempts && r.effort > 0; attempt++ {
		if err := r.attempt(attempt); err != nil {
			return nil, err
		}
		if s.unfinished == 0 {
			return r.steps, nil
		}
		r.blame(attempt)
	}
	return nil, ErrNoRun
}

func (r *rounds) attempt(number int) error {
	r.restart()
	r.steps, r.starts = r.steps[:0], r.starts[:0]
	r.taker = slices.Repeat([]petri.Transition{petri.NoTransition}, len(r.net.Places))
	r.giver = slices.Clone(r.taker)
	work := pace.Work(2 * len(r.taker))
	for tick := uint(1); len(r.state.Enabled()) > 0 && r.effort > 0; tick++ {
		work += pace.Work(100 + 30*len(r.state.Enabled()))
		if !r.round(number) {
			break
		}
		// Looking far back only now and then keeps the cost near linear.
		work += r.repeat(min(2<<bits.TrailingZeros(tick), maxPeriod, len(r.starts)))
		work += pace.Work(r.state.Work() + r.cycle.Work())
		if err := pace.Spend(r.ctx, work); err != nil {
			return err
		}
		r.effort, work = r.effort-work, 0
	}
	return nil
}

// round reports false if a count overflows.
func (r *rounds) round(attempt int) bool {
	enabled := r.state.Enabled()
	least := r.delay[slices.MinFunc(enabled, func(t, u petri.Transition) int { return cmp.Compare(r.delay[t], r.delay[u]) })]
	r.turns = slices.DeleteFunc(append(r.turns[:0], enabled...), func(t petri.Transition) bool { return r.delay[t] > least })
	slices.SortFunc(r.turns, func(t, u petri.Transition) int { return cmp.Or(cmp.Compare(r.left[u], r.left[t]), cmp.Compare(t, u)) })
	if least > 0 {
		r.turns = r.turns[:1]
	}
	r.starts = append(r.starts, len(r.steps))
	for _, t := range r.turns {
		if !r.state.IsEnabled(t) {
			continue
		}
		times := min(r.left[t], r.state.MaxTimes(t))
		if attempt%2 == 1 {
			times -= times / 2
		}
		if times == 0 || !r.state.FireTimes(t, times) {
			return false
		}
		r.count(t, times)
		r.steps = r.steps.Repeat(times, trace.Step{Transition: t})
		for _, a := range r.game.Effect(t) {
			if a.Weight < 0 {
				r.taker[a.Place] = t
			} else {
				r.giver[a.Place] = t
			}
		}
		for _, a := range r.net.Transitions[t].Assign {
			r.taker[a.Place], r.giver[a.Place] = t, t
		}
	}
	return true
}

// repeat makes a loop of up to so many of the last rounds, choosing those that repeat most often.
func (r *rounds) repeat(window int) (work pace.Work) {
	best, times := 0, int64(minRepeat-1)
	r.lookBack(window, func(period int, allowed int64) {
		if allowed = min(allowed, r.cycle.MaxTimes(r.state.Marking())); allowed > times {
			best, times = period, allowed
		}
		work += 30
	})
	if best == 0 {
		return work
	}
	r.lookBack(best, func(int, int64) {})
	r.state.Shift(r.cycle.Effect(), times)
	for _, t := range r.inCycle {
		r.count(t, times*r.uses[t])
	}
	r.starts = r.starts[:len(r.starts)-best+1]
	first := r.starts[len(r.starts)-1]
	r.steps = r.steps[:first].Repeat(times+1, r.steps[first:]...)
	return work
}

// lookBack grows the cycle by a round at a time, and tells how often the counts allow it to repeat.
func (r *rounds) lookBack(window int, visit func(period int, allowed int64)) {
	for _, t := range r.inCycle {
		r.uses[t] = 0
	}
	r.cycle.Clear()
	r.inCycle = r.inCycle[:0]
	allowed, end := int64(math.MaxInt64), len(r.steps)
	for period := 1; period <= window; period++ {
		first := r.starts[len(r.starts)-period]
		if allowed = min(allowed, r.use(r.steps[first:end], 1)); allowed < minRepeat {
			return
		}
		for ; end > first; end-- {
			r.cycle.Prepend(r.steps[end-1])
		}
		visit(period, allowed)
	}
}

func (r *rounds) use(steps trace.Steps, times int64) (allowed int64) {
	allowed = math.MaxInt64
	for _, step := range steps {
		if step.Loop != nil {
			allowed = min(allowed, r.use(step.Loop.Body, times*step.Loop.Times))
			continue
		}
		t := step.Transition
		if r.uses[t] == 0 {
			r.inCycle = append(r.inCycle, t)
		}
		r.uses[t] += times
		allowed = min(allowed, r.left[t]/r.uses[t])
	}
	return allowed
}

// blame delays what last changed the places that block the rest. Later attempts skip some, to break ties.
func (r *rounds) blame(attempt int) {
	for _, t := range r.support {
		if r.left[t] == 0 || attempt > 3 && r.random.IntN(3) == 0 {
			continue
		}
		kind, arc, blocked := r.net.Obstacle(r.state.Marking(), t)
		if !blocked {
			continue
		}
		culprit := r.taker[arc.Place]
		if kind == petri.Inhibit {
			culprit = r.giver[arc.Place]
		}
		if culprit != petri.NoTransition && culprit != t {
			r.delay[culprit] = max(r.delay[culprit], r.delay[t]+1)
		}
	}
}
