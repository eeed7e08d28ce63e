package threads

import (
	"encoding/binary"
	"slices"

	"github.com/reachsat/reachsat/frontends/program/internal/pushdown"
)

// survey grows the graph as far as runs may go, finds the goals in it, and returns what can occur there.
func (t *turns) survey() *census {
	if t.valuations() > fewValuations && t.enumerate() {
		t.freeze()
	}
	c := takeCensus(t)
	for t.stale {
		t.stale = false
		c = takeCensus(t)
	}
	t.freeze()
	t.findGoals()
	if t.k > 0 { // or else the census knows nothing of the threads that have run
		t.movers = c.movers()
		clear(t.junctions) // turns now have fewer effects
	}
	return takeCensus(t)
}

// Limits on enumerating. A census alone is quicker if there are few states, but may count a wide variable up to its end.
const (
	fewValuations     = 1 << 10
	maxConfigurations = 1 << 19
	maxGrowth         = 8 // of the pool
)

func (q question) valuations() (count float64) {
	count = 1
	for _, v := range q.program.Shared {
		count *= float64(v.Type.Max) - float64(v.Type.Min) + 1
	}
	return count
}

// enumerate visits each configuration of a program that has few, and reports whether it has seen all.
func (t *turns) enumerate() bool {
	type kind struct {
		thread
		used int
	}
	type configuration struct {
		control
		used int     // by the running thread
		pool []int32 // of kinds with turns left
	}
	type start struct {
		control
		thread
	}
	var kinds numbering[kind, int32]
	with := func(pool []int32, k kind) []int32 {
		if k.thread == nobody || k.used > t.k {
			return pool
		}
		id, _ := kinds.number(k)
		return append(pool, id)
	}
	first := configuration{control: idle(pushdown.Initial)}
	for _, s := range t.program.Init {
		first.pool = with(first.pool, kind{fresh(t.system.Entry(s)), 0})
	}
	// The largest pools go first, so that one which can grow without end soon does.
	open := make([][]configuration, len(first.pool)+maxGrowth)
	open[len(first.pool)] = []configuration{first}
	seen, known, overgrown := map[string]bool{}, map[start][]stretch{}, false
	defer func() { t.budget.Use(0, -64*len(seen)) }()
	follow := func(from control, taken kind, others []int32) {
		stretches, ok := known[start{from, taken.thread}]
		if !ok {
			stretches = t.options(from, taken.thread).stretches
			known[start{from, taken.thread}] = stretches
		}
		for _, s := range stretches {
			next := configuration{s.to, 0, with(slices.Clone(others), kind{s.leave, taken.used + 1})}
			for _, entry := range s.spawns {
				next.pool = with(next.pool, kind{fresh(entry), 0})
			}
			if slices.Sort(next.pool); s.to.mode == running {
				next.used = taken.used
			}
			key := appendAll(binary.AppendUvarint([]byte{byte(s.to.mode)}, uint64(next.used)), append([]int32{s.to.id}, next.pool...))
			if t.budget.Use(400, 0); len(next.pool) >= len(open) {
				overgrown = true
			} else if s.to.mode != done && !seen[string(key)] {
				t.budget.Use(200, 64)
				seen[string(key)], open[len(next.pool)] = true, append(open[len(next.pool)], next)
			}
		}
	}
	for !overgrown && len(seen) <= maxConfigurations {
		size := len(open) - 1
		for ; len(open[size]) == 0; size-- {
			if size == 0 {
				return !t.stale
			}
		}
		c := open[size][len(open[size])-1]
		open[size] = open[size][:len(open[size])-1]
		if c.mode == running {
			follow(c.control, kind{nobody, c.used}, c.pool)
			continue
		}
		for i, id := range c.pool {
			follow(c.control, kinds.values[id], slices.Concat(c.pool[:i], c.pool[i+1:]))
		}
	}
	return false
}
