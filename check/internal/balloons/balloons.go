// Package balloons decides reachability, termination and fair termination of a VASS with balloons.
// It borrows the engines through an [engine.Workshop], and opens no file.
//
// It asks about the nets of package shift. Where the exact one is large, smaller ones race it: some that leave
// runs out, whose witnesses count, and some that add runs, whose proofs count.
package balloons

import (
	"context"
	"errors"
	"fmt"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/lasso"
	"github.com/reachsat/reachsat/check/internal/portfolio"
	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/frontends/vassb/shift"
)

// Answer is a settled property.
type Answer struct {
	Run            *vassb.Run // violates the property, and comes from [vassb.Replay]; nil if it holds
	Engine, Solver string
}

// Decide settles a property. An error means that it stays open, and says what was ruled out.
func Decide(ctx context.Context, workshop engine.Workshop, system *vassb.System, property vassb.Property) (Answer, error) {
	c := &checker{workshop, system, property}
	first, release, err := c.translate(ctx, shift.Options{Carriers: 1})
	defer release()
	var attempts []attempt
	switch {
	case errors.Is(err, shift.ErrTooLarge) && property != vassb.Termination:
		tooLarge := func(context.Context) (Answer, error) { return Answer{}, err }
		attempts = []attempt{tooLarge, c.growing(shift.Untyped, 1), c.on(shift.Options{Method: shift.Loose})}
	case err != nil:
		return Answer{}, err
	default:
		attempts = c.attempts(first)
	}
	return c.race(ctx, attempts)
}

type checker struct {
	workshop engine.Workshop
	system   *vassb.System
	property vassb.Property
}

// manyTypes is how many make a net with untyped carriers worth its share of the time.
const manyTypes = 16

// attempts chooses the entrants of the race, given the net with one carrier for each type.
func (c *checker) attempts(first *shift.Translation) []attempt {
	attempts := []attempt{func(ctx context.Context) (Answer, error) { return c.solve(ctx, first) }}
	exact, fair := first.Meaning.UnsatProvesUnreachable, c.property == vassb.FairTermination
	for _, entrant := range []struct {
		useful bool
		attempt
	}{
		{c.property == vassb.Reachability, c.equation},
		{fair && first.Carriers > 0, c.on(shift.Options{Method: shift.Untyped})}, // with no carrier at all
		{fair && first.Carriers > 0 || first.Carriers > manyTypes, c.on(shift.Options{Method: shift.Loose})},
		{!exact || first.Carriers > manyTypes, c.growing(shift.Untyped, 1)},
		{!exact, c.growing(shift.Typed, 2)},
		{!exact, c.on(shift.Options{Method: shift.Pooled})},
	} {
		if entrant.useful {
			attempts = append(attempts, entrant.attempt)
		}
	}
	return attempts
}

func (c *checker) translate(ctx context.Context, options shift.Options) (t *shift.Translation, release func(), err error) {
	options.Memory, options.Numbered = c.workshop.Resources("balloons").Memory, true
	t, err = shift.Translate(ctx, c.system, c.property, options)
	return t, options.Memory.Release, err
}

// on returns the attempt that asks about one net.
func (c *checker) on(options shift.Options) attempt {
	return func(ctx context.Context) (Answer, error) {
		t, release, err := c.translate(ctx, options)
		defer release()
		if err != nil {
			return Answer{}, err
		}
		return c.solve(ctx, t)
	}
}

// growing returns the attempt that doubles the carriers for as long as there is no witness with so few.
func (c *checker) growing(method shift.Method, carriers int) attempt {
	return func(ctx context.Context) (Answer, error) {
		for n := carriers; ; n *= 2 {
			answer, err := c.on(shift.Options{Method: method, Carriers: n})(ctx)
			if errors.Is(err, errTooFew) {
				continue
			} else if err != nil && n > carriers {
				err = &shortfall{n / 2, err}
			}
			return answer, err
		}
	}
}

func (c *checker) solve(ctx context.Context, t *shift.Translation) (answer Answer, err error) {
	var stem, loop trace.Steps
	var found bool
	if c.property == vassb.Reachability {
		finding, err := c.workshop.Reach(ctx, t.Net, t.Target, 0)
		if err != nil {
			return Answer{}, err
		}
		if answer.Engine, answer.Solver, found = finding.Engine, finding.Solver, finding.Run != nil; found {
			stem = finding.Run.Steps
		}
	} else {
		finding, err := lasso.Find(ctx, c.workshop, t.Problem)
		if err != nil {
			return Answer{}, err
		}
		if answer.Engine, answer.Solver, found = finding.Engine, finding.Solver, finding.Lasso != nil; found {
			stem, loop = finding.Lasso.Stem.Steps, finding.Lasso.Loop
		}
	}
	switch {
	case !found && t.Meaning.UnsatProvesUnreachable:
		return answer, nil
	case !found:
		return Answer{}, errTooFew
	case !t.Meaning.SatProvesReachable:
		return Answer{}, errCoarse
	}
	witness, err := t.Lift(stem, loop)
	if err != nil {
		return Answer{}, err
	}
	return c.confirm(ctx, answer, witness)
}

func (c *checker) confirm(ctx context.Context, answer Answer, witness vassb.Trace) (_ Answer, err error) {
	answer.Run, err = vassb.Replay(ctx, c.system, c.property, witness)
	if err != nil && (ctx.Err() != nil || errors.Is(err, semilinear.ErrOverflow)) {
		return Answer{}, fmt.Errorf("a violation was found, but not confirmed: %w", err)
	} else if err != nil {
		return Answer{}, &portfolio.Fault{Cause: fmt.Errorf("a witness does not replay: %w", err)}
	}
	short := vassb.Trace{Stem: gathered(c.system, witness.Stem), Loop: witness.Loop}
	if lines(short.Stem) < lines(witness.Stem) {
		if run, err := vassb.Replay(ctx, c.system, c.property, short); err == nil {
			answer.Run = run
		}
	}
	return answer, nil
}
