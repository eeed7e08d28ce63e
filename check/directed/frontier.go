package directed

import (
	"math/rand/v2"

	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// frontier holds the firings that are still to be tried. It serves them in turn greedily, by the total length as
// A* does, and at random, so that no plateau of one order holds up the search (Röger and Helmert, 2010).
type frontier struct {
	meter  *memory.Meter
	random *rand.Rand
	forks  []fork
	edges  []edge
	queues [2]queue
	left   int // of the edges
	turn   int
	work   pace.Work
}

// edge is a firing, and a bound on the distance after it.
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

// depthWeights says, by queue, how much the depth counts beside the distance.
var depthWeights = [2]float32{0, 0.9}

// add records a marking with its edges.
func (f *frontier) add(marking markings.ID, depth float32, edges []edge) {
	if len(edges) == 0 {
		return
	}
	f.forks = append(memory.Reserve(f.meter, f.forks, 1), fork{marking, depth, len(f.edges), len(f.edges) + len(edges)})
	f.edges, f.left = append(memory.Reserve(f.meter, f.edges, len(edges)), edges...), f.left+len(edges)
	k := int32(len(f.forks) - 1)
	f.promote(&f.forks[k])
	for q := range f.queues {
		f.queues[q] = memory.Reserve(f.meter, f.queues[q], 1)
		f.queues[q].push(item{f.key(q, k), k})
	}
}

func (f *frontier) promote(k *fork) {
	edges, nearest := f.edges[k.from:k.to], 0
	for i, e := range edges {
		if e.distance < edges[nearest].distance {
			nearest = i
		}
	}
	if f.work += pace.Work(100 + 2*len(edges)); nearest > 0 {
		edges[0], edges[nearest] = edges[nearest], edges[0]
	}
}

func (f *frontier) key(q int, k int32) float32 {
	return f.edges[f.forks[k].from].distance + depthWeights[q]*f.forks[k].depth
}

// next takes an edge, of which one must be left.
func (f *frontier) next() (fork, edge) {
	f.turn++
	k := &f.forks[f.random.IntN(len(f.forks))]
	if q := f.turn % (len(f.queues) + 1); q < len(f.queues) || k.from == k.to {
		k = f.best(q % len(f.queues))
	}
	e := f.edges[k.from]
	k.from, f.left = k.from+1, f.left-1
	f.promote(k)
	return *k, e
}

// best returns the first fork of a queue. A key there is too low once an edge of its fork has been taken.
func (f *frontier) best(q int) *fork {
	for queue := &f.queues[q]; ; f.work += 60 {
		top := (*queue)[0]
		if k := &f.forks[top.id]; k.from == k.to {
			queue.pop()
		} else if key := f.key(q, top.id); key > top.key {
			queue.sink(item{key, top.id})
		} else {
			return k
		}
	}
}

// queue is a binary heap.
type queue []item

type item struct {
	key float32
	id  int32
}

func (q *queue) push(it item) {
	*q = append(*q, it)
	for h, i := *q, len(*q)-1; i > 0 && h[i].key <= h[(i-1)/2].key; i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
}

func (q *queue) pop() {
	last := (*q)[len(*q)-1]
	if *q = (*q)[:len(*q)-1]; len(*q) > 0 {
		q.sink(last)
	}
}

// sink replaces the first item.
func (q *queue) sink(it item) {
	h, i := *q, 0
	for child := 1; child < len(h); child = 2*i + 1 {
		if child+1 < len(h) && h[child+1].key < h[child].key {
			child++
		}
		if h[child].key >= it.key {
			break
		}
		h[i], i = h[child], child
	}
	h[i] = it
}
