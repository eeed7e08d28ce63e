// Package check is the front door of reachsat: it decides properties of nets, STGs, programs and VASS with
// balloons, and returns verdicts with traces that it has replayed.
//
// Start with [Model], which takes what package load returns, and read the trace with [Result.Traces]. [Named],
// [Reach], [Invariant], [Formula] and [Never] make properties. [Options] choose engines, and take the caller's
// own solvers and encodings. [Export] writes a problem for any solver.
//
// No call changes its model, properties or options, so goroutines can share them. The package prints nothing, and
// touches files and processes only for a solver that needs them. docs/library.md is its manual.
package check

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/reachsat/reachsat/encode/encodings"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/solvers"
)

// Options say how to check. The zero value is the default. A time limit is the context's deadline.
type Options struct {
	Engine  string // one of [Engines]; "" or "auto" lets them all try
	Dummies reach.Reading
	K       *int // for a program in [Model]: no thread gets more than K + 1 turns; nil is [DefaultK]

	// Naming solvers or encodings limits "auto" to the engines that use them.
	Solvers      []string          // several race; the names are those of package registry and of Backends
	Backends     []solvers.Backend // the caller's own
	Encodings    []string          // each is KEY=VALUE, from package encodings and from OwnEncodings
	OwnEncodings []encodings.Value // the caller's own
	Bound        int64             // on the depth of an unrolling, and on numbers for a solver without them; 0 is the default

	// DumpQueries, if not nil, gets a file name and a function to write the file for each call of a solver.
	// It may be called concurrently.
	DumpQueries func(name string, write func(io.Writer) error) error

	Shortest  bool // witnesses have the least possible number of steps
	Witnesses int  // how many to list for each property, ending in different states; 0 is 1

	NoReduce bool // the engines get the net as it is

	// Certify asks for a [Result.Certificate] with every "unreachable" that can have one. Only the engines
	// that have certificates then give that verdict, and the net is not reduced.
	Certify bool

	// Dead, if not nil, is told after the last result what never fires in an STG, as far as that is cheap to find.
	Dead func(Dead)

	// Monitor, if not nil, gathers statistics while the call runs, and each result gets a copy of them.
	Monitor *Monitor

	Threads int   // 0 uses every processor; 1 makes the results repeatable
	Memory  int64 // in bytes, by estimates; 0 sets no limit. See also [WithinMemory]

	// Prefix, if not nil, is used in place of unfolding the net. It limits "auto" to the prefix engine.
	Prefix *unfold.Prefix
}

// Run checks the properties and reports each result as it is settled, from the calling goroutine. Those that
// are settled at about the same time keep their order. The properties share the engines and their findings,
// and the time up to the context's deadline.
//
// The error is an [*InternalError], or a fault in the options or in a property. Faults that show
// without exploring the net are returned before any result is.
func Run(ctx context.Context, net *petri.Net, properties []Property, options Options, report func(Result)) error {
	if report == nil {
		return errNoReport
	}
	ctx, s, err := openSession(ctx, net, options)
	if err != nil {
		return err
	}
	defer s.close()
	tasks := make([]*task, len(properties))
	for i, p := range properties {
		if tasks[i], err = s.prepare(ctx, p); err != nil {
			return err
		}
	}
	if err := s.plan(ctx, tasks); err != nil {
		return err
	}
	err = s.settleAll(ctx, properties, prompt(), func(ctx context.Context, i int) (Result, error) { return s.settle(ctx, tasks[i]) }, report)
	if err == nil && options.Dead != nil && net.STG {
		options.Dead(s.findDead(ctx))
	}
	return err
}

// All is like [Run], and returns the results in the order of the properties.
func All(ctx context.Context, net *petri.Net, properties []Property, options Options) ([]Result, error) {
	return collect(func(report func(Result)) error { return Run(ctx, net, properties, options, report) })
}

// InitialCode returns the initial level of each signal of an STG, which may take exploring it.
func InitialCode(ctx context.Context, net *petri.Net, options Options) (petri.Code, error) {
	ctx, s, err := openSession(ctx, net, options)
	if err != nil {
		return nil, err
	}
	defer s.close()
	return s.initialCode(ctx)
}

// InternalError is a fault of reachsat itself, such as a witness that does not replay.
type InternalError struct{ Cause error }

func (e *InternalError) Error() string { return fmt.Sprintf("internal error: %v", e.Cause) }
func (e *InternalError) Unwrap() error { return e.Cause }

// UndecidedError says why a question stays open. [Run] turns it into an Unknown verdict.
type UndecidedError struct{ Cause error }

func (e *UndecidedError) Error() string { return e.Cause.Error() }
func (e *UndecidedError) Unwrap() error { return e.Cause }

func isInternal(err error) bool {
	_, internal := errors.AsType[*InternalError](err)
	return internal
}
