package memory

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// Floor is the least limit that a guard keeps: the program's code and Go's runtime alone take half of it.
const Floor = 32 << 20

// The marks at which a guard acts, in percent of its limit.
const (
	strained = 70 // with garbage
	crowded  = 80 // without garbage; beyond it the collector would have too little room, so large claims end
	critical = 87 // without garbage; any claim may end
	pressing = 93 // with garbage, which is then collected at once
	full     = 95 // without garbage; all work ends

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

	resident   atomic.Int64 // at the last look
	relieving  atomic.Bool
	growing    chan struct{} // tells a relief that waits that the pressure still rises
	shortage   atomic.Pointer[shortage]
	collector  sync.Mutex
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
	g := &Guard{limit: max(limit, Floor), observe: observe, growing: make(chan struct{}, 1)}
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
	g.resident.Store(u.Resident)
	grown := g.relieved.Load() + g.percent(growth)
	switch {
	case u.Resident < g.percent(crowded):
		g.relieved.Store(0)
	case u.Kept <= max(g.percent(crowded), grown) && u.Resident <= max(g.percent(pressing), grown):
	case !g.relieving.Swap(true):
		go g.relieve()
	default:
		select {
		case g.growing <- struct{}{}:
		default:
		}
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

// Strained reports whether the limit is near, so that what is settled had better be reported at once.
func (g *Guard) Strained() bool { return g != nil && g.resident.Load() > g.percent(strained) }
