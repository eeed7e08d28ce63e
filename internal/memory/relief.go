package memory

import (
	"runtime/debug"
	"time"
)

// windingDown is how long a relief waits for the claims that it has ended, before it turns to others.
const windingDown = 100 * time.Millisecond

// relieve answers pressure by ending claims until there is room, or none is left whose end would be worth it.
func (g *Guard) relieve() {
	var ended []*claim
	for {
		if len(ended) > 0 {
			g.await(ended)
		} else {
			select {
			case <-g.dismissed:
				return
			case <-g.pressure:
			}
		}
		g.collect(func(resident int64) {
			if ended = g.evict(resident); len(ended) == 0 && resident > g.percent(full) {
				g.end(ErrLimit)
			}
		})
	}
}

func (g *Guard) await(ended []*claim) {
	patience := time.After(windingDown)
	for _, c := range ended {
		select {
		case <-c.released:
		case <-g.pressure:
			return
		case <-patience:
			return
		}
	}
}

// collect pauses the work, frees all garbage, and has judge look at what is left. So no work ends because of garbage.
func (g *Guard) collect(judge func(resident int64)) {
	g.collector.Lock()
	defer g.collector.Unlock()
	done := make(chan struct{})
	g.collecting.Store(&done)
	defer close(done)
	defer g.collecting.Store(nil)
	debug.FreeOSMemory()
	u := g.measure()
	g.relieved.Store(u.Resident)
	select {
	case <-g.pressure: // that was before the collection
	default:
	}
	judge(u.Resident)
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
