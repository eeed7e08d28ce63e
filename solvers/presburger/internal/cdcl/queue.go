package cdcl

import (
	"math"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/internal/memory"
)

// queue orders variables by when they last took part in a conflict (VMTF; Biere and Fröhlich, 2015). Unlike a heap
// of scores it costs nothing for the thousands of variables that each conflict in a prefix merely assigns and undoes.
type queue struct {
	links   []link   // by variable; 0 comes before the oldest and after the newest
	stamps  []uint32 // by variable: they rise along the queue
	clock   uint32
	waiting cnf.Var  // every newer one is assigned
	sorting []uint64 // scratch space: stamps with their variables
}

type link struct {
	older, newer cnf.Var
	bumped       bool
}

// grow adds the variables up to n, as the newest.
func (q *queue) grow(m *memory.Meter, n cnf.Var) {
	first := max(cnf.Var(len(q.links)), 1)
	q.links, q.stamps = memory.Extend(m, q.links, int(n)+1), memory.Extend(m, q.stamps, int(n)+1)
	for v := first; v <= n; v++ {
		q.enqueue(v)
		q.waiting = v
	}
}

func (q *queue) enqueue(v cnf.Var) {
	if q.clock == math.MaxUint32 {
		q.clock = 0
		for u := q.links[0].newer; u != 0; u = q.links[u].newer {
			q.clock++
			q.stamps[u] = q.clock
		}
	}
	newest := q.links[0].older
	q.clock++
	q.links[v], q.stamps[v] = link{older: newest}, q.clock
	q.links[newest].newer, q.links[0].older = v, v
}

// bump makes some assigned variables the newest, and keeps their order.
func (q *queue) bump(vars []cnf.Var) {
	q.sorting = q.sorting[:0]
	for _, v := range vars {
		q.sorting = append(q.sorting, uint64(q.stamps[v])<<32|uint64(v))
	}
	slices.Sort(q.sorting)
	for _, key := range q.sorting {
		v := cnf.Var(uint32(key))
		at := q.links[v]
		if q.links[at.older].newer, q.links[at.newer].older = at.newer, at.older; q.waiting == v {
			q.waiting = at.older
		}
		q.enqueue(v)
		q.links[v].bumped = true
	}
}

// hotter reports whether a variable was in a later conflict than another.
func (q *queue) hotter(v, u cnf.Var) bool {
	return q.links[v].bumped && (!q.links[u].bumped || q.stamps[v] > q.stamps[u])
}

// release notes that a variable is no longer assigned.
func (q *queue) release(v cnf.Var) {
	if q.stamps[v] > q.stamps[q.waiting] {
		q.waiting = v
	}
}

// next returns the newest variable that is unassigned, or 0, and how many it has passed.
func (q *queue) next(truths []truth) (v cnf.Var, passed int) {
	for v = q.waiting; v != 0 && truths[v.Lit()] != unassigned; passed++ {
		v = q.links[v].older
	}
	q.waiting = v
	return v, passed
}
