package petri

import "github.com/reachsat/reachsat/internal/memory"

// groups sorts items into numbered lists that share one array. All are counted before any is put.
type groups[T any] struct {
	bounds []int32 // of each list: its length, then where its next item goes, and so at last its end
	items  []T
}

func newGroups[T any](lists int) groups[T] {
	return groups[T]{bounds: memory.Extend[int32](nil, nil, lists)}
}

func (g *groups[T]) count(list int) { g.bounds[list]++ }

// allot ends the counting.
func (g *groups[T]) allot() {
	var total int32
	for list, length := range g.bounds {
		g.bounds[list], total = total, total+length
	}
	g.items = memory.Extend[T](nil, nil, int(total))
}

func (g *groups[T]) put(list int, item T) {
	g.items[g.bounds[list]] = item
	g.bounds[list]++
}

// list returns nil for an empty one.
func (g *groups[T]) list(list int) []T {
	start, end := int32(0), g.bounds[list]
	if list > 0 {
		start = g.bounds[list-1]
	}
	if start == end {
		return nil
	}
	return g.items[start:end:end]
}
