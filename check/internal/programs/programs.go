// Package programs decides properties of the k-bounded runs of thread programs.
// It borrows the engines through an [engine.Workshop], and opens no file.
//
// A program without recursion is one net. For one with recursion, ladders of nets race: those that cut deep
// calls have only real runs, and those that blur deep stacks have all of them. An exact net, which is often
// large, proves what those cannot. Termination may need no net at all, and a violation only that of a single run.
package programs

import (
	"context"
	"errors"
	"fmt"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/program/threads"
)

// Answer is a settled property.
type Answer struct {
	Run            *program.Run // violates the property, and comes from [program.Replay]; nil if it holds
	Engine, Solver string
}

// Decide settles a property of the runs in which no thread gets more than k + 1 turns.
// An error means that it stays open, and says what was ruled out.
func Decide(ctx context.Context, workshop engine.Workshop, p *program.Program, k int, property program.Property) (Answer, error) {
	q := &question{workshop, p, k, property}
	if q.alwaysEnds(ctx) {
		return Answer{Engine: byThreads}, nil
	}
	first, sampled, err := q.buildAndSample(ctx, threads.Precision{Beyond: threads.Cut})
	switch {
	case err != nil:
		return Answer{}, ruledOut(err, -1)
	case first == nil:
		return sampled, nil
	case !first.Incomplete:
		return q.refute(ctx, first)
	}
	var refuted, proved Answer
	var unrefuted error
	winner, err := workshop.Race(ctx,
		func(ctx context.Context) error { refuted, unrefuted = q.refute(ctx, first); return unrefuted },
		func(ctx context.Context) (err error) { proved, err = q.prove(ctx); return err })
	if winner < 0 {
		return Answer{}, unrefuted
	}
	return []Answer{refuted, proved}[winner], err
}

type question struct {
	workshop engine.Workshop
	program  *program.Program
	k        int
	property program.Property
}

// byThreads names the answers that need no engine.
const byThreads = "threads"

// alwaysEnds reports whether a kind of termination needs no net. If a limit stops that, it stops the net too.
func (q *question) alwaysEnds(ctx context.Context) bool {
	if q.property == program.Assertions {
		return false
	}
	meter := q.workshop.Resources(byThreads).Memory
	defer meter.Release()
	ends, err := threads.AlwaysEnds(ctx, meter, q.program, q.property)
	return ends && err == nil
}

// deeper returns the depth after another: 0, 1, 2, 3, 4, 6, 9...
func deeper(depth int) int { return depth + max(1, depth/2) }

// refute tries ever deeper stacks. It proves the property too, if it comes to a depth that no run exceeds.
func (q *question) refute(ctx context.Context, r *rung) (_ Answer, err error) {
	cleared := -1
	for err == nil {
		var found finding
		switch found, err = q.examine(ctx, r, 0); {
		case err != nil:
		case found.Run != nil, !found.violated && !r.Incomplete:
			return found.Answer, nil
		case found.violated:
			r.KeepDead = true
			r, err = q.build(ctx, r.Precision)
		default:
			cleared, r.Depth = r.Depth, deeper(r.Depth)
			if r, found.Answer, err = q.buildAndSample(ctx, r.Precision); found.Run != nil {
				return found.Answer, nil
			}
		}
	}
	return Answer{}, ruledOut(err, cleared)
}

// ruledOut adds to a reason the depth up to which there is no violation, which is -1 if none is known.
func ruledOut(reason error, depth int) error {
	if depth < 0 {
		return fmt.Errorf("%w; nothing was ruled out", reason)
	}
	return fmt.Errorf("%w; no run with at most %d recursive calls on a stack violates it", reason, depth)
}

var errUnproved = errors.New("the exact net has a violation")

// prove tries the coarsest net, which mostly serves, and then races the finer ones and the exact one.
func (q *question) prove(ctx context.Context) (Answer, error) {
	if found, err := q.try(ctx, threads.Precision{Beyond: threads.Forget}); err != nil || !found.violated {
		return found.Answer, err
	}
	var findings [3]finding
	climb := func(i int, precision threads.Precision) func(context.Context) error {
		return func(ctx context.Context) (err error) {
			for ; ; precision.Depth = deeper(precision.Depth) {
				if findings[i], err = q.try(ctx, precision); err != nil || !findings[i].violated || precision.Beyond == threads.Summarise {
					return err
				}
			}
		}
	}
	winner, err := q.workshop.Race(ctx,
		climb(0, threads.Precision{Beyond: threads.Count}),
		climb(1, threads.Precision{Beyond: threads.Summarise}),
		climb(2, threads.Precision{Beyond: threads.Forget, Depth: 1}))
	if err != nil {
		return Answer{}, err
	} else if findings[winner].violated {
		return Answer{}, errUnproved
	}
	return findings[winner].Answer, nil
}
