package simplex

import (
	"context"

	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// Work returns the work that has not been reported yet, and leaves that to the caller.
func (s *Simplex) Work() pace.Work {
	work := s.unreported()
	s.work, s.kernel.work, s.scratch.work, s.costs.work = 0, 0, 0, 0
	if s.Delegated() {
		work += s.deputy.Work()
	}
	s.reported += work
	return work
}

// Reported returns all the work that Work has returned.
func (s *Simplex) Reported() pace.Work { return s.reported }

func (s *Simplex) unreported() pace.Work {
	return pace.Work(s.work + s.kernel.work + s.scratch.work + s.costs.work)
}

// Bytes returns the memory that the simplex holds, roughly.
func (s *Simplex) Bytes() int64 {
	bytes := int64(450*len(s.vars) + 80*s.terms + 44*s.kernel.room + 64*cap(s.changes))
	if s.Delegated() {
		bytes += s.deputy.Bytes()
	}
	return bytes
}

// report comes before each pivot.
func (s *Simplex) report(ctx context.Context) error {
	if s.Limit > 0 && s.Bytes() > s.Limit {
		return memory.ErrLimit
	}
	return pace.Spend(ctx, 200+s.Work())
}
