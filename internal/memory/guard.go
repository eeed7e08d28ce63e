package memory

import (
	"context"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
)

// Floor is the least limit that a guard keeps: the program's code and Go's runtime alone take half of it.
const Floor = 32 << 20

// The marks at which a guard acts, in percent of its limit.
const (
	crowded  = 80 // without garbage; beyond it the collector would have too little room, so large claims end
	critical = 87 // without garbage; any claim may end
	pressing = 93 // with garbage, which is then collected at once
	full     = 99 // all work ends

	// After it has done what it can, a guard waits for this much growth, so that it does not collect in vain.
	growth = 3

	// A claim of this size is large.
	large = 3
)

// Guard keeps what a process and its children really hold within a limit, whatever the meters estimate.
// It looks the more often, the nearer the limit is. Under pressure it ends the largest claims, and at last all work.
// The methods of a nil guard do nothing.
type Guard struct {
	limit   int64
	end     context.CancelCauseFunc
	observe func(Usage)

	relieving  atomic.Bool
	relieved   atomic.Int64                  // the resident size after the last relief
	collecting atomic.Pointer[chan struct{}] // closed when the work may go on

	mu       sync.Mutex
	gauge    gauge
	timer    *time.Timer // nil once the guard is dismissed
	claims   []*claim
	children []*child
}

type guardKey struct{}

// Watch returns a context with a guard, which ends it with [ErrLimit] when nothing else helps. Until it is dismissed,
// the guard shows each of its measurements to observe, unless that is nil.
func Watch(ctx context.Context, limit int64, observe func(Usage)) (_ context.Context, dismiss func()) {
	g := &Guard{limit: max(limit, Floor), observe: observe}
	ctx, g.end = context.WithCancelCause(ctx)
	g.mu.Lock()
	defer g.mu.Unlock()
	g.timer = time.AfterFunc(g.interval(Floor/2), g.look)
	return context.WithValue(ctx, guardKey{}, g), g.dismiss
}

// GuardOf returns the guard of a context, or nil.
func GuardOf(ctx context.Context) *Guard {
	g, _ := ctx.Value(guardKey{}).(*Guard)
	return g
}

func (g *Guard) dismiss() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.end(nil); g.timer != nil {
		g.timer.Stop()
		g.timer = nil
		g.gauge.close()
	}
}

func (g *Guard) percent(n int64) int64 { return g.limit / 100 * n }

// interval is the least time in which the process could become crowded.
func (g *Guard) interval(resident int64) time.Duration {
	const bytesPerNanosecond = 2 // at which a system supplies fresh pages to one thread
	soonest := time.Duration((g.percent(crowded) - resident) / int64(bytesPerNanosecond*runtime.NumCPU()))
	return min(max(soonest, time.Millisecond), 100*time.Millisecond)
}

func (g *Guard) look() {
	u, watching := g.measure()
	if !watching {
		return
	}
	if g.observe != nil {
		g.observe(u)
	}
	grown := g.relieved.Load() + g.percent(growth)
	switch {
	case u.Resident > g.percent(full):
		g.end(ErrLimit)
	case u.Kept > max(g.percent(crowded), grown), u.Resident > max(g.percent(pressing), grown):
		if !g.relieving.Swap(true) {
			go g.relieve()
		}
	case u.Resident < g.percent(crowded):
		g.relieved.Store(0)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.timer != nil {
		g.timer.Reset(g.interval(u.Resident))
	}
}

func (g *Guard) measure() (u Usage, watching bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.timer == nil {
		return u, false
	}
	u = g.gauge.read()
	for _, c := range g.children {
		c.bytes = familyResident(c.pid)
		u.Resident, u.Kept = u.Resident+c.bytes, u.Kept+c.bytes
	}
	return u, true
}

// windingDown is how long a relief waits for the claims that it has ended, before it turns to others.
const windingDown = 100 * time.Millisecond

// relieve ends claims until there is room, or none is left whose end would be worth it.
func (g *Guard) relieve() {
	defer g.relieving.Store(false)
	for ended := g.collectAndEvict(); len(ended) > 0; ended = g.collectAndEvict() {
		patience, stop := context.WithTimeout(context.Background(), windingDown)
		for _, c := range ended {
			select {
			case <-c.released:
			case <-patience.Done():
			}
		}
		stop()
	}
}

// collectAndEvict judges only by what is left after a collection, so that no work ends because of garbage.
func (g *Guard) collectAndEvict() []*claim {
	done := make(chan struct{})
	g.collecting.Store(&done)
	defer close(done)
	defer g.collecting.Store(nil)
	debug.FreeOSMemory()
	u, _ := g.measure()
	g.relieved.Store(u.Resident)
	return g.evict(u.Resident)
}

// Pause waits while the guard collects garbage, so that the work does not outrun it. It reports whether it has waited.
func (g *Guard) Pause() bool {
	if g == nil {
		return false
	}
	done := g.collecting.Load()
	if done != nil {
		<-*done
	}
	return done != nil
}
