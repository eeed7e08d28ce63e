package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/check/internal/balloons"
	"github.com/reachsat/reachsat/check/internal/programs"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// DefaultK is the usual bound on how often a thread is resumed.
const DefaultK = 2

// RunProgram is like [Run] for the runs of a program in which no thread gets more than k + 1 turns.
// The options on engines and solvers apply to the nets and formulas that it derives.
func RunProgram(ctx context.Context, p *program.Program, k int, properties []program.Property, options Options, report func(Result)) error {
	switch {
	case p == nil:
		return errors.New("the program is nil")
	case report == nil:
		return errNoReport
	case k < 0:
		return fmt.Errorf("k is %d, and must not be negative", k)
	}
	return runDerived(ctx, "a program", properties, options, func(ctx context.Context, w *workshop, property program.Property) (Result, error) {
		answer, err := programs.Decide(ctx, w, p, k, property)
		return derivedResult(answer.Engine, answer.Solver, answer.Run != nil, Witness{Program: answer.Run}), err
	}, func(r Result) {
		r.K = &k
		report(r)
	})
}

// RunVASSB is like [RunProgram] for a VASS with balloons.
func RunVASSB(ctx context.Context, s *vassb.System, properties []vassb.Property, options Options, report func(Result)) error {
	if s == nil {
		return errors.New("the VASS with balloons is nil")
	} else if report == nil {
		return errNoReport
	} else if err := s.Validate(); err != nil {
		return err
	}
	return runDerived(ctx, "a VASS with balloons", properties, options, func(ctx context.Context, w *workshop, property vassb.Property) (Result, error) {
		answer, err := balloons.Decide(ctx, w, s, property)
		return derivedResult(answer.Engine, answer.Solver, answer.Run != nil, Witness{Balloons: answer.Run}), err
	}, report)
}

// runDerived settles the properties of a model from which nets are derived.
func runDerived[P fmt.Stringer](ctx context.Context, model string, properties []P, options Options,
	settle func(context.Context, *workshop, P) (Result, error), report func(Result),
) error {
	if err := options.suitDerived(model); err != nil {
		return err
	}
	ctx, w, err := openWorkshop(ctx, options)
	if err != nil {
		return err
	}
	defer w.close()
	return w.settleAll(ctx, derivedProperties(properties), deriving(), func(ctx context.Context, i int) (Result, error) {
		result, err := settle(ctx, w, properties[i])
		if err != nil {
			return Result{}, &UndecidedError{summary{err}}
		}
		return result, nil
	}, report)
}

// derivedProperty describes a property in a result. Like that of a net's file, a target is not a standard one.
func derivedProperty(p fmt.Stringer) Property {
	if p == vassb.Reachability {
		return Property{Name: p.String(), language: balloonTarget}
	}
	return Property{Name: p.String(), language: standardName, standard: &Standard{Name: p.String(), derived: true}}
}

func derivedProperties[P fmt.Stringer](properties []P) []Property {
	described := make([]Property, len(properties))
	for i, p := range properties {
		described[i] = derivedProperty(p)
	}
	return described
}

// suitDerived refuses what only the engines can promise, and so only of the net that they are given.
func (o Options) suitDerived(model string) error {
	switch {
	case o.Shortest:
		return fmt.Errorf("no witness for %s is known to be the shortest", model)
	case o.Witnesses > 1:
		return fmt.Errorf("only one witness can be given for %s", model)
	case o.Certify:
		return fmt.Errorf("there are no certificates for %s", model)
	case o.Prefix != nil:
		return fmt.Errorf("%s has no prefix", model)
	}
	return nil
}

// derivedResult takes a witness that the model's own interpreter has replayed.
func derivedResult(engine, solver string, violated bool, witness Witness) Result {
	r := Result{Verdict: Holds, Engine: engine, Solver: solver}
	if violated {
		r.Verdict, r.Reachable, r.Witnesses = Violated, true, []Witness{witness}
	}
	return r
}

// summary spells the joined errors of a race on one line, without those that only repeat the end of another.
type summary struct{ error }

func (s summary) Unwrap() error { return s.error }

func (s summary) Error() string {
	var kept []string
	for line := range strings.SplitSeq(s.error.Error(), "\n") {
		if !slices.ContainsFunc(kept, func(longer string) bool { return strings.HasSuffix(longer, line) }) {
			kept = append(slices.DeleteFunc(kept, func(shorter string) bool { return strings.HasSuffix(line, shorter) }), line)
		}
	}
	return strings.Join(kept, "; ")
}
