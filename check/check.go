// Package check is the front door of reachsat: it decides properties of a net, and returns
// verdicts with traces that it has replayed.
package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/solvers"
)

// Options say how to check. The zero value is the default. A time limit is the context's deadline.
type Options struct {
	Engine  string // one of [Engines]; "" or "auto" lets them all try
	Dummies reach.Reading

	// Naming solvers or encodings limits "auto" to the engines that use them.
	Solvers   []string          // several race; the names are those of package registry and of Backends
	Backends  []solvers.Backend // the caller's own
	Encodings []string          // each is KEY=VALUE, from package encodings
	Bound     int64             // on firing counts and tokens, for a solver without numbers; 0 is the default

	// DumpQueries, if not nil, gets a file name and a function to write the file for each call of a solver.
	// It may be called concurrently.
	DumpQueries func(name string, write func(io.Writer) error) error

	Shortest  bool // witnesses have the least possible number of steps
	Witnesses int  // how many to list for each property, ending in different states; 0 is 1

	Threads int   // 0 uses every processor; 1 makes the results repeatable
	Memory  int64 // in bytes; 0 sets no limit

	// Prefix, if not nil, is used in place of unfolding the net. It limits "auto" to the prefix engine.
	Prefix *unfold.Prefix
}

// Run checks the properties and reports each result as it is settled, from the calling goroutine.
// The properties share one prefix, one solver and the time up to the context's deadline.
//
// The error is an [*InternalError], or a fault in the options or in a property. Faults that show
// without exploring the net are returned before any result is.
func Run(ctx context.Context, net *petri.Net, properties []Property, options Options, report func(Result)) error {
	s, err := openSession(ctx, net, options)
	if err != nil {
		return err
	}
	defer s.close()
	pending := make([]*task, len(properties))
	for i, p := range properties {
		if pending[i], err = s.prepare(ctx, p); err != nil {
			return err
		}
	}
	// Each property gets an equal share of the time that is left. One that needs more waits for
	// what the others leave, and the engines go on from where they were.
	for len(pending) > 0 {
		var postponed []*task
		for i, t := range pending {
			share, cancel := shareOfTime(ctx, len(pending)-i)
			result, err := s.settle(share, t)
			cancel()
			switch {
			case errors.Is(err, errShareUsed):
				postponed = append(postponed, t)
			case err != nil:
				return err
			default:
				report(result)
			}
		}
		pending = postponed
	}
	return nil
}

// All is like [Run], and returns the results in the order in which they were settled.
func All(ctx context.Context, net *petri.Net, properties []Property, options Options) ([]Result, error) {
	var results []Result
	err := Run(ctx, net, properties, options, func(r Result) { results = append(results, r) })
	return results, err
}

// InitialCode returns the initial level of each signal of an STG, which may take exploring it.
func InitialCode(ctx context.Context, net *petri.Net, options Options) (petri.Code, error) {
	s, err := openSession(ctx, net, options)
	if err != nil {
		return nil, err
	}
	defer s.close()
	return s.initialCode(ctx)
}

var errShareUsed = errors.New("the property has used its share of the time")

func shareOfTime(ctx context.Context, shares int) (context.Context, context.CancelFunc) {
	deadline, limited := ctx.Deadline()
	if !limited || shares == 1 || ctx.Err() != nil || time.Until(deadline) <= 0 {
		return ctx, func() {}
	}
	return context.WithTimeoutCause(ctx, time.Until(deadline)/time.Duration(shares), errShareUsed)
}

// InternalError is a fault of reachsat itself, such as a witness that does not replay.
type InternalError struct{ Cause error }

func (e *InternalError) Error() string { return fmt.Sprintf("internal error: %v", e.Cause) }
func (e *InternalError) Unwrap() error { return e.Cause }

// UndecidedError says why a question stays open. [Run] turns it into an Unknown verdict.
type UndecidedError struct{ Cause error }

func (e *UndecidedError) Error() string { return e.Cause.Error() }
func (e *UndecidedError) Unwrap() error { return e.Cause }
