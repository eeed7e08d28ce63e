package simplex

import (
	"context"

	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// Work returns the work that has not been reported yet, and leaves that to the caller.
func (s *Simplex) Work() pace.Work {
	work := pace.Work(s.work+s.kernel.work) + s.scratch.Work() + s.costs.Work()
	s.work, s.kernel.work = 0, 0
	return work
}

// Bytes returns the memory that the simplex holds, roughly.
func (s *Simplex) Bytes() int64 {
	return int64(450*len(s.vars) + 80*s.terms + 64*s.kernel.cells + 64*cap(s.changes))
}

// report comes before each pivot.
func (s *Simplex) report(ctx context.Context) error {
	if s.Limit > 0 && s.Bytes() > s.Limit {
		return memory.ErrLimit
	}
	return pace.Spend(ctx, 200+s.Work())
}
