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
	limit     int64
	end       context.CancelCauseFunc
	dismissed chan struct{}
	pressure  chan struct{} // from the goroutine that looks to the one that relieves

	gauge    gauge
	resident atomic.Int64 // at the last look
	outside  atomic.Int64 // the children's part in that
	relieved atomic.Int64 // the resident size after the last collection

	collector  sync.Mutex
	collecting atomic.Pointer[chan struct{}] // closed when the work may go on
	shortage   atomic.Pointer[shortage]

	mu       sync.Mutex
	claims   []*claim
	children []*child
}

type guardKey struct{}

// Watch returns a context with a guard, which ends it with [ErrLimit] when nothing else helps. Until it is dismissed,
// the guard shows each of its measurements to observe, unless that is nil. That must not allocate.
func Watch(ctx context.Context, limit int64, observe func(Usage)) (_ context.Context, dismiss func()) {
	g := &Guard{limit: max(limit, Floor), dismissed: make(chan struct{}), pressure: make(chan struct{}, 1)}
	g.resident.Store(Floor / 2)
	ctx, g.end = context.WithCancelCause(ctx)
	go g.relieve()
	go g.repeat(g.dismissed, func() {
		if u := g.look(); observe != nil {
			observe(u)
		}
	})
	return context.WithValue(ctx, guardKey{}, g), sync.OnceFunc(func() {
		g.end(nil)
		close(g.dismissed)
		g.gauge.dismantle()
	})
}

// GuardOf returns the guard of a context, or nil.
func GuardOf(ctx context.Context) *Guard {
	g, _ := ctx.Value(guardKey{}).(*Guard)
	return g
}

func (g *Guard) percent(n int64) int64 { return g.limit / 100 * n }

// repeat calls a function each time that the process could have become crowded, until a channel is closed.
func (g *Guard) repeat(until <-chan struct{}, look func()) {
	const bytesPerNanosecond = 2 // at which a system supplies fresh pages to one thread
	timer := time.NewTimer(time.Hour)
	for {
		soonest := time.Duration((g.percent(crowded) - g.resident.Load()) / int64(bytesPerNanosecond*runtime.NumCPU()))
		timer.Reset(min(max(soonest, time.Millisecond), 100*time.Millisecond))
		select {
		case <-until:
			return
		case <-timer.C:
			look()
		}
	}
}

// look allocates nothing, nor waits for what does. Near the limit, whatever allocates waits for the collector,
// and that waits for any large copy in progress, which is the very thing to be seen.
func (g *Guard) look() Usage {
	u := g.measure()
	g.resident.Store(u.Resident)
	if grown := g.relieved.Load() + g.percent(growth); u.Resident < g.percent(crowded) {
		g.relieved.Store(0)
	} else if u.Kept > max(g.percent(crowded), grown) || u.Resident > max(g.percent(pressing), grown) {
		select {
		case g.pressure <- struct{}{}:
		default:
		}
	}
	return u
}

func (g *Guard) measure() Usage {
	u, outside := g.gauge.read(), g.outside.Load()
	u.Resident, u.Kept = u.Resident+outside, u.Kept+outside
	return u
}

// Strained reports whether the limit is near, so that what is settled had better be reported at once.
func (g *Guard) Strained() bool { return g != nil && g.resident.Load() > g.percent(strained) }
