package threads

import (
	"encoding/binary"
	"slices"

	"github.com/reachsat/reachsat/frontends/program/internal/pushdown"
	"github.com/reachsat/reachsat/internal/pace"
)

// kind is a thread with the number of turns that it has used.
type kind struct {
	thread
	used int
}

// configuration is all that matters of a moment in a run.
type configuration struct {
	control
	used int     // by the running thread
	pool []int32 // of kinds with turns left
}

// explorer goes from one configuration to the next. The graph grows by what it meets.
type explorer struct {
	*turns
	kinds numbering[kind, int32]
	known map[departure][]stretch
}

type departure struct {
	control
	thread
}

// runner stands for a position in the pool where a turn is under way.
const runner = -1

func (t *turns) explore() (*explorer, configuration) {
	e, first := &explorer{turns: t, known: map[departure][]stretch{}}, configuration{control: idle(pushdown.Initial)}
	for _, s := range t.program.Init {
		first.pool = e.with(first.pool, kind{fresh(t.system.Entry(s)), 0})
	}
	return e, first
}

func (e *explorer) with(pool []int32, k kind) []int32 {
	if k.thread == nobody || k.used > e.k {
		return pool
	}
	id, _ := e.kinds.number(k)
	return append(pool, id)
}

// stretches returns those of the thread at a position in the pool.
func (e *explorer) stretches(c configuration, i int) []stretch {
	from := departure{c.control, nobody}
	if e.budget.Use(30, 0); i != runner {
		if from.thread = e.kinds.values[c.pool[i]].thread; !e.system.Ready(pushdown.Head{State: pushdown.State(c.id), Frame: from.top}) {
			return nil
		}
	}
	stretches, known := e.known[from]
	if !known {
		stretches = e.options(from.control, from.thread).stretches
		e.known[from] = stretches
	}
	return stretches
}

// after returns the configuration that one of those leads to. The threads that it leaves pending come last.
func (e *explorer) after(c configuration, i int, s *stretch) configuration {
	e.budget.Use(300+5*pace.Work(len(c.pool)), 0)
	used, pool := c.used, append(make([]int32, 0, len(c.pool)+len(s.spawns)+1), c.pool...)
	if i != runner {
		used, pool = e.kinds.values[c.pool[i]].used, slices.Delete(pool, i, i+1)
	}
	for _, entry := range s.spawns {
		pool = e.with(pool, kind{fresh(entry), 0})
	}
	if s.to.mode == running {
		return configuration{s.to, used, pool}
	}
	return configuration{s.to, 0, e.with(pool, kind{s.leave, used + 1})}
}

// maxGrowth is by how many threads the pool may grow while the configurations are enumerated.
const maxGrowth = 8

// enumerate visits each configuration of a program that has at most so many, and reports whether it has seen all.
func (t *turns) enumerate(most int) bool {
	e, first := t.explore()
	// The largest pools go first, so that one which can grow without end soon does.
	open := make([][]configuration, len(first.pool)+maxGrowth)
	open[len(first.pool)] = []configuration{first}
	seen, overgrown, held := map[string]bool{}, false, 0
	defer func() { t.budget.Use(0, -held) }()
	var key []byte
	follow := func(c configuration, i int) {
		stretches := e.stretches(c, i)
		for j := range stretches {
			next := e.after(c, i, &stretches[j])
			slices.Sort(next.pool)
			key = binary.AppendUvarint(append(key[:0], byte(next.mode)), uint64(next.used))
			key = appendAll(binary.AppendUvarint(key, uint64(next.id)), next.pool)
			if len(next.pool) >= len(open) {
				overgrown = true
			} else if next.mode != done && !seen[string(key)] {
				held += 64 + len(key)
				t.budget.Use(200, 64+len(key))
				seen[string(key)], open[len(next.pool)] = true, append(open[len(next.pool)], next)
			}
		}
	}
	for !overgrown && len(seen) <= most {
		size := len(open) - 1
		for ; len(open[size]) == 0; size-- {
			if size == 0 {
				return !t.stale
			}
		}
		c := open[size][len(open[size])-1]
		open[size] = open[size][:len(open[size])-1]
		if c.mode == running {
			follow(c, runner)
			continue
		}
		for i, id := range c.pool {
			if i == 0 || id != c.pool[i-1] {
				follow(c, i)
			}
		}
	}
	return false
}
