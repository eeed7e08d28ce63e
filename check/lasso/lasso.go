// Package lasso decides whether a net has a fair infinite run.
package lasso

import (
	"context"
	"errors"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri/lasso"
)

// Answer is a settled problem.
type Answer struct {
	Lasso          *lasso.Lasso // checked; nil if there is no fair infinite run
	Engine, Solver string
}

// Find settles a problem. An error means that it stays open, and says what was ruled out.
func Find(ctx context.Context, workshop engine.Workshop, problem lasso.Problem) (Answer, error) {
	return Answer{}, errors.ErrUnsupported
}
