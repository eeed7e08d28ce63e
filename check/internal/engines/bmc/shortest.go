package bmc

import (
	"context"
	"errors"
	"fmt"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/vass"
	"github.com/reachsat/reachsat/frontends/vass/unroll"
)

// shortest has two arguments. The first depth at which single steps reach the target is the least. And a run of
// layers, however long, is shortest if it has no more firings than every solution of the state equation needs.
func (e *Engine) shortest(ctx context.Context, target *predicate.Predicate) (answer *engine.Answer, err error) {
	limit, layers, fewest := MaxDepth(e.resources), 1, int64(-1)
	var patience Patience
	for depth := 0; depth <= limit; depth++ {
		if depth == layers {
			layers = Deeper(layers, limit)
			err = patience.Try(ctx, func(ctx context.Context) (err error) {
				if fewest < 0 {
					fewest, err = e.fewestFirings(ctx, target)
				}
				if fewest > int64(depth) {
					answer, err = e.search(unroll.CountedLayers).within(ctx, target, depth, fewest)
				}
				return err
			})
		}
		if answer == nil && err == nil && int64(depth) >= fewest {
			answer, err = e.search(unroll.Steps).Exactly(ctx, target, depth)
		}
		if answer != nil || err != nil {
			return answer, err
		}
	}
	return nil, fmt.Errorf("no witness was shown to be shortest within the bound of %d", limit)
}

// fewestFirings returns a number of firings below which no run reaches the target, or -1 with an error.
func (e *Engine) fewestFirings(ctx context.Context, target *predicate.Predicate) (int64, error) {
	lowered, err := vass.NewLowerer(e.net).Lower(target, nil)
	if err != nil {
		return -1, err
	}
	solver, firings := e.resources.Solver(lowered.Formula), firingsOf(lowered)
	defer solver.Close()
	outcome, err := solver.Minimise(ctx, firings, lowered.Goal)
	if err != nil {
		return -1, err
	}
	if outcome == cnf.Satisfiable {
		if least := firings.Value(solver.Number).Num(); least.IsInt64() {
			return least.Int64(), nil
		}
	}
	return -1, errors.New("the state equation admits no witness of fewer than 2^63 firings")
}

// within returns a witness of at most so many firings, or nil.
func (s *Search) within(ctx context.Context, target *predicate.Predicate, depth int, firings int64) (*engine.Answer, error) {
	lowered, err := s.path.Lower(ctx, target, depth)
	if err != nil {
		return nil, err
	}
	return s.witness(ctx, lowered, lowered.Formula.Graph.Compare(firingsOf(lowered), linear.LessOrEqual, firings))
}

// firingsOf returns the length of a run whose firings are all counted.
func firingsOf(lowered *lowering.Lowering) (sum linear.Sum) {
	for f := range lowered.Firings {
		sum = append(sum, linear.Monomial{Coefficient: int64(1 + len(f.Then)), Var: f.Count})
	}
	return sum
}
