package lasso

import (
	"errors"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// Reduction is a net in which Target is reachable exactly if a problem has a fair infinite run.
type Reduction struct {
	Net    *petri.Net
	Target *predicate.Predicate // a conjunction of linear comparisons
}

// Reduce turns a problem into one of reachability.
func Reduce(p Problem) (*Reduction, error) { return nil, errors.ErrUnsupported }
