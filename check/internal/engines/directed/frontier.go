package directed

import (
	"github.com/reachsat/reachsat/check/internal/heap"
	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// frontier holds the firings that are still to be tried, with one item in its queue for each marking.
type frontier struct {
	meter *memory.Meter
	forks []fork
	edges []edge
	queue heap.Heap[float64, int32]

	depthWeight float64 // beside the distance: 0 is greedy, and 1 is like A*
	work        pace.Work
}

// edge is a firing, and an estimate of the distance after it.
type edge struct {
	transition petri.Transition
	distance   float32
}

// fork is a marking with the edges that remain, the nearest first.
type fork struct {
	marking  markings.ID
	depth    float32
	from, to int
}

// add records a marking with its edges.
func (f *frontier) add(marking markings.ID, depth float32, edges []edge) {
	f.forks = append(memory.Reserve(f.meter, f.forks, 1), fork{marking, depth, len(f.edges), len(f.edges) + len(edges)})
	f.edges = append(memory.Reserve(f.meter, f.edges, len(edges)), edges...)
	f.enqueue(int32(len(f.forks) - 1))
}

func (f *frontier) enqueue(id int32) {
	k := &f.forks[id]
	edges, nearest := f.edges[k.from:k.to], 0
	for i, e := range edges {
		if e.distance < edges[nearest].distance {
			nearest = i
		}
	}
	if f.work += pace.Work(100 + 2*len(edges)); len(edges) > 0 {
		edges[0], edges[nearest] = edges[nearest], edges[0]
		f.queue.PushCharged(f.meter, float64(edges[0].distance)+f.depthWeight*float64(k.depth), id)
	}
}

func (f *frontier) empty() bool { return f.queue.Len() == 0 }

// next takes the best edge.
func (f *frontier) next() (fork, edge) {
	id := f.queue.Pop()
	k := f.forks[id]
	f.forks[id].from++
	f.enqueue(id)
	return k, f.edges[k.from]
}
