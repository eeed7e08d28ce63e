package stats

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"
)

// Monitor gathers [Stats]. The zero value is ready, and it is safe for concurrent use.
type Monitor struct {
	mu      sync.Mutex
	stats   Stats
	threads int
	running []*Stopwatch
	since   time.Time // up to which their time is in stats
}

// Stats returns a copy of the figures so far, with the work that is under way.
func (m *Monitor) Stats() Stats {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.book()
	snapshot := m.stats
	snapshot.Engines = maps.Clone(snapshot.Engines)
	return snapshot
}

// book credits the running stopwatches with the time since it last did. If they outnumber the threads, they share them.
func (m *Monitor) book() {
	now := time.Now()
	for _, w := range m.running {
		share := now.Sub(m.since) * time.Duration(min(m.threads, len(m.running))) / time.Duration(len(m.running))
		if m.stats.Phases[w.phase] += share; w.engine != "" {
			m.stats.Engines[w.engine] += share
		}
	}
	m.since = now
}

// Stopwatch times the work of one goroutine. A nil one does nothing.
type Stopwatch struct {
	monitor *Monitor
	phase   Phase
	engine  string
	paused  bool
}

type watchKey struct{}

func watchOf(ctx context.Context) *Stopwatch {
	w, _ := ctx.Value(watchKey{}).(*Stopwatch)
	return w
}

// With returns a context that reports to a monitor, unless that is nil, about work on so many threads.
// It starts [Idle], unless it reports there already.
func With(ctx context.Context, m *Monitor, threads int) context.Context {
	if m == nil {
		return ctx
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.threads = threads; m.stats.Engines == nil {
		m.stats.Engines = map[string]time.Duration{}
	}
	if w := watchOf(ctx); w != nil && w.monitor == m {
		return ctx
	}
	return context.WithValue(ctx, watchKey{}, &Stopwatch{monitor: m, phase: Idle})
}

// Fork returns a context for another goroutine, and its stopwatch, which is paused in the phase [Search].
// It works for the same engine.
func Fork(ctx context.Context) (context.Context, *Stopwatch) {
	parent := watchOf(ctx)
	if parent == nil {
		return ctx, nil
	}
	parent.monitor.mu.Lock()
	defer parent.monitor.mu.Unlock()
	w := &Stopwatch{monitor: parent.monitor, phase: Search, engine: parent.engine, paused: true}
	return context.WithValue(ctx, watchKey{}, w), w
}

// Resume starts the stopwatch.
func (w *Stopwatch) Resume() { w.change(func() { w.paused = false }) }

// Pause stops it.
func (w *Stopwatch) Pause() { w.change(func() { w.paused = true }) }

func (w *Stopwatch) change(edit func()) {
	if w == nil {
		return
	}
	m := w.monitor
	m.mu.Lock()
	defer m.mu.Unlock()
	m.book()
	edit()
	if m.running = slices.DeleteFunc(m.running, func(other *Stopwatch) bool { return other == w }); !w.paused && w.phase != Idle {
		m.running = append(m.running, w)
	}
}

// Span is a stretch of work that has begun.
type Span struct {
	watch  *Stopwatch
	phase  Phase  // to return to
	engine string // likewise
}

// Enter begins a phase of the context's goroutine. Leaving a span also ends those that were begun within it.
func Enter(ctx context.Context, phase Phase) Span {
	return begin(ctx, func(w *Stopwatch) { w.phase = phase })
}

// Credit begins work for an engine; "" is none.
func Credit(ctx context.Context, engine string) Span {
	return begin(ctx, func(w *Stopwatch) { w.engine = engine })
}

func begin(ctx context.Context, edit func(*Stopwatch)) (outer Span) {
	w := watchOf(ctx)
	w.change(func() {
		outer = Span{w, w.phase, w.engine}
		edit(w)
	})
	return outer
}

// Leave returns to the phase and the engine from before the span.
func (s Span) Leave() {
	s.watch.change(func() { s.watch.phase, s.watch.engine = s.phase, s.engine })
}
