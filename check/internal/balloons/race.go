package balloons

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/frontends/vassb"
)

type attempt func(context.Context) (Answer, error)

// The answers of nets that are not exact.
var (
	errTooFew = errors.New("there is no witness with so few carriers")
	errCoarse = errors.New("an over-approximation of the balloons proves nothing")
)

// shortfall is the error of an attempt that had found no witness with some number of carriers.
type shortfall struct {
	carriers int
	error
}

func (s *shortfall) Unwrap() error { return s.error }

// race returns the first answer, or else why there is none.
func (c *checker) race(ctx context.Context, attempts []attempt) (Answer, error) {
	answers, failures := make([]Answer, len(attempts)), make([]error, len(attempts))
	entrants := make([]func(context.Context) error, len(attempts))
	for i, try := range attempts {
		entrants[i] = func(ctx context.Context) error {
			answers[i], failures[i] = try(ctx)
			return failures[i]
		}
	}
	winner, err := c.workshop.Race(ctx, entrants...)
	if winner >= 0 {
		return answers[winner], err
	}
	var causes []error
	carriers := 0
	for _, failure := range failures {
		if s, ok := errors.AsType[*shortfall](failure); ok {
			carriers = max(carriers, s.carriers)
		}
		told := func(cause error) bool { return cause.Error() == failure.Error() }
		if failure != nil && !errors.Is(failure, errTooFew) && !errors.Is(failure, errCoarse) && !slices.ContainsFunc(causes, told) {
			causes = append(causes, failure)
		}
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	} else if causes != nil {
		err = errors.Join(causes...)
	}
	if carriers > 0 && c.property == vassb.Reachability {
		err = fmt.Errorf("%w; no run to a target inflates at most %d of its balloons from sets with periods", err, carriers)
	}
	return Answer{}, err
}
