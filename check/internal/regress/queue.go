package regress

// Queue is a binary heap that yields the item with the least key first. The zero value is empty.
type Queue[T any] struct{ heap []keyed[T] }

type keyed[T any] struct {
	key  int64
	item T
}

// Len returns the number of items.
func (q *Queue[T]) Len() int { return len(q.heap) }

// Push adds an item.
func (q *Queue[T]) Push(key int64, item T) {
	q.heap = append(q.heap, keyed[T]{key, item})
	for h, i := q.heap, len(q.heap)-1; i > 0 && h[i].key < h[(i-1)/2].key; i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
}

// Pop removes the first item.
func (q *Queue[T]) Pop() T {
	first, h := q.heap[0].item, q.heap[:len(q.heap)-1]
	q.heap[0], q.heap = q.heap[len(h)], h
	for i, child := 0, 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1].key < h[child].key {
			child++
		}
		if h[i].key <= h[child].key {
			break
		}
		h[i], h[child] = h[child], h[i]
	}
	return first
}
