package process

import (
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/reachsat/reachsat/internal/memory"
)

// gcPercent is high because the heap is a few large arrays that live to the end. The collector
// works harder as the memory limit comes near.
const gcPercent = 400

// In percent of the memory limit.
const (
	collectAt = 88  // the resident size that the collector aims for
	leastRoom = 6   // for garbage; with less, the collector would run all the time
	exitAt    = 100 // a tenth more is allowed, for what is allocated until the process has ended
	slamAt    = 104 // there is no time for proper last words
)

// quickestGrowth is what a large copy fills between two looks.
const quickestGrowth = 6 << 20

// smallLimit is one that a busy thread can use up before the guard gets a turn beside it.
const smallLimit = 256 << 20

// steering adapts the runtime to the guard's measurements.
type steering struct {
	limit    int64
	threads  int
	brake    *brake
	resident int64 // at the last look
	overfull bool
	spare    sync.Once
}

func (s *steering) start() {
	debug.SetGCPercent(gcPercent)
	debug.SetMemoryLimit(s.limit / 100 * collectAt)
	if s.limit <= smallLimit {
		s.spareThread()
	} else if s.threads < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(s.threads)
	}
}

// spareThread lets the guard run while all other threads are in something that cannot be preempted, such as a large copy.
func (s *steering) spareThread() { s.spare.Do(func() { runtime.GOMAXPROCS(s.threads + 1) }) }

func (s *steering) observe(u memory.Usage) {
	percent := s.limit / 100
	expected := u.Resident
	if u.Runtime > s.limit && u.Resident > collectAt*percent {
		// A block that reaches beyond the limit may be filling, and the next look may be too late.
		expected += min(max(u.Resident-s.resident, 0), quickestGrowth)
	}
	if s.resident = u.Resident; expected > slamAt*percent {
		s.brake.slam()
	} else if !s.overfull && u.Resident > exitAt*percent {
		s.overfull = true
		close(s.brake.overfull)
	}
	// Go's limit knows nothing of code, libraries and children, and counts pages that were never touched.
	target := max(collectAt*percent, u.Kept+leastRoom*percent)
	debug.SetMemoryLimit(max(u.Runtime+target-u.Resident, leastRoom*percent))
	if u.Resident > s.limit/4 {
		s.spareThread()
	}
}
