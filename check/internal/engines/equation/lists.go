package equation

// lists are many short lists in one array.
type lists[T any] struct {
	starts []int32
	items  []T
}

func (l *lists[T]) of(i int32) []T { return l.items[l.starts[i]:l.starts[i+1]] }

// gather makes n lists of what a function adds to them. It calls that twice.
func gather[T any](n int, fill func(add func(int32, T))) lists[T] {
	starts := make([]int32, n+2)
	fill(func(i int32, _ T) { starts[i+2]++ })
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	items := make([]T, starts[n+1])
	fill(func(i int32, item T) {
		items[starts[i+1]] = item
		starts[i+1]++
	})
	return lists[T]{starts, items}
}
