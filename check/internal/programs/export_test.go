package programs

import (
	"context"
	"errors"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/program/threads"
	"github.com/reachsat/reachsat/internal/pace"
)

// Sample returns the violation in one sample, if it has one.
func Sample(ctx context.Context, w engine.Workshop, p *program.Program, k int, property program.Property, precision threads.Precision) (*program.Run, error) {
	found, _, err := (&question{w, p, k, property}).sample(ctx, precision, 10*pace.Millisecond)
	if errors.Is(err, errClear) {
		return nil, nil
	}
	return found.Run, err
}
