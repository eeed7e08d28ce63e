package memory

import (
	"runtime/metrics"
	"sync"
)

// Usage is a measurement, in bytes.
type Usage struct {
	Resident int64 // of the process and its children
	Kept     int64 // that, less what a collection might free
	Runtime  int64 // what Go counts against its own limit, which includes pages that were never touched
}

// gauge measures this process. Once it has been read it allocates nothing.
type gauge struct {
	mu sync.Mutex
	residence
	samples []metrics.Sample
}

func (g *gauge) read() Usage {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.samples == nil {
		g.samples = []metrics.Sample{
			{Name: "/memory/classes/total:bytes"},
			{Name: "/memory/classes/heap/released:bytes"},
			{Name: "/memory/classes/heap/free:bytes"},
			{Name: "/memory/classes/heap/objects:bytes"},
			{Name: "/gc/heap/live:bytes"},
		}
	}
	metrics.Read(g.samples)
	value := func(i int) int64 { return int64(g.samples[i].Value.Uint64()) }
	total, released, free, objects, live := value(0), value(1), value(2), value(3), value(4)
	resident, known := g.resident()
	if !known {
		resident = total - released
	}
	return Usage{Resident: resident, Kept: resident - free - max(objects-live, 0), Runtime: total - released}
}

func (g *gauge) dismantle() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.close()
}
