package balloons

import (
	"context"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/frontends/vassb/shift"
)

// DecideOn is like Decide with one net only.
func DecideOn(ctx context.Context, w engine.Workshop, s *vassb.System, p vassb.Property, options shift.Options) (Answer, error) {
	return (&checker{w, s, p}).on(options)(ctx)
}
