package check

import (
	"context"
	"errors"
	"fmt"

	"github.com/reachsat/reachsat/check/internal/portfolio"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/internal/memory"
)

// InternalError is a fault of reachsat itself, such as a witness that does not replay.
type InternalError struct{ Cause error }

func (e *InternalError) Error() string { return fmt.Sprintf("internal error: %v", e.Cause) }
func (e *InternalError) Unwrap() error { return e.Cause }

// UndecidedError says why a question stays open. [Run] turns it into an Unknown verdict.
type UndecidedError struct{ Cause error }

func (e *UndecidedError) Error() string { return e.Cause.Error() }
func (e *UndecidedError) Unwrap() error { return e.Cause }

var errNoReport = errors.New("the function to report results to is nil")

func isInternal(err error) bool {
	_, internal := errors.AsType[*InternalError](err)
	return internal
}

func isUndecided(err error) bool {
	_, undecided := errors.AsType[*UndecidedError](err)
	return undecided
}

// classify turns the error of an engine into an [*InternalError] or an [*UndecidedError].
func classify(err error) error {
	if fault, ok := errors.AsType[*portfolio.Fault](err); ok {
		return &InternalError{fault.Cause}
	} else if err != nil {
		return &UndecidedError{err}
	}
	return nil
}

// guarded turns a panic into an [*InternalError].
func guarded(run func() error) (err error) {
	defer func() {
		if fault, ok := errors.AsType[*portfolio.Fault](err); ok {
			err = classify(fault)
		}
	}()
	defer portfolio.Recover(&err)
	return run()
}

// limitsAsUndecided tells an expansion that ran out of time or memory from a text that is at fault.
func limitsAsUndecided(ctx context.Context, err error) error {
	switch {
	case err != nil && ctx.Err() != nil:
		return &UndecidedError{context.Cause(ctx)}
	case errors.Is(err, reach.ErrTooLarge):
		return &UndecidedError{reach.ErrTooLarge}
	case errors.Is(err, memory.ErrLimit):
		return &UndecidedError{err}
	}
	return err
}
