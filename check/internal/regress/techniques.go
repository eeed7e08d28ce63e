package regress

import (
	"context"
	"errors"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/structure"
	"github.com/reachsat/reachsat/internal/pace"
)

// Excludes reports whether the facts of a level refute a cube, with what it is worth learning for that.
// The transitions that are live may become fewer.
func (l *Learner) Excludes(ctx context.Context, c Cube, level Level) (bool, error) {
	if l.Refutes(c, nil, level) {
		return true, nil
	}
	for _, technique := range []struct {
		*effort
		share pace.Work // of all work, in 32nds
		try   func(context.Context, Cube) error
	}{{&l.pairing, 24, l.pair}, {&l.trapping, 1, l.trap}, {&l.weighing, 8, l.weigh}} {
		before := l.total()
		if technique.off || 32*technique.wasted > technique.share*before {
			continue
		}
		if err := technique.try(ctx, c); err != nil {
			return false, err
		}
		if l.Import(); l.Refutes(c, nil, level) {
			return true, nil
		}
		technique.wasted += l.total() - before
	}
	return false, nil
}

// pair works towards the pairs, which are of no use until they are complete.
func (l *Learner) pair(ctx context.Context, _ Cube) error {
	if l.growing == nil {
		bytes := structure.PairsBytes(len(l.markable))
		if l.pairing.off = !l.meter.Affords(2 * bytes); l.pairing.off {
			return nil
		}
		l.meter.Charge(bytes)
		l.growing = structure.NewPairs(l.Net, l.markable, l.live)
	}
	for until := l.total()*3/2 + pace.Millisecond; ; {
		work, complete := l.growing.Advance()
		if l.Work += 2 * work; complete {
			break
		}
		if err := l.Pay(ctx); err != nil || l.total() > until {
			return err
		}
	}
	l.pairing.off, l.trapper = true, nil
	l.usePairs(l.growing)
	return l.Close()
}

// questionsPerSession limits how many constraints of past questions a solver drags along.
const questionsPerSession = 100

func (l *Learner) weigh(ctx context.Context, c Cube) error {
	if l.weigher != nil && l.weigher.asked == questionsPerSession {
		if err := l.Close(); err != nil {
			return err
		}
	}
	if l.weigher == nil {
		l.weigher = newWeigher(l.Space, l.markable, l.resources.Solver)
	}
	if err := l.Pay(ctx); err != nil {
		l.weighing.off = errors.Is(err, petri.ErrOverflow)
		return err
	}
	measured, spent := pace.Measure(ctx)
	limited, cancel := pace.Within(measured, 4*l.paid+pace.Millisecond)
	defer cancel()
	weights, core, err := l.weigher.separate(limited, c)
	l.paid += spent()
	l.Work += 150 * pace.Work(len(l.markable)+len(l.live))
	switch {
	case err != nil:
		// The search goes on without a solver that fails.
		l.weighing.off = limited.Err() == nil
	case core != nil && l.keepFalling(weights):
		l.solver = l.weigher.session.Solver()
		if l.keepFalling(weights.Negated()); !l.Refutes(core, nil, Always) {
			l.Establish(core)
		}
	}
	return context.Cause(ctx)
}
