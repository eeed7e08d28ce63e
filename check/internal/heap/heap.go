// Package heap is the priority queue of the searches. It knows no net.
package heap

import "github.com/reachsat/reachsat/internal/memory"

// Key is what a heap is ordered by.
type Key interface{ ~int64 | ~float32 | ~float64 }

// Heap hands out numbers by least key, and among equals the greatest, which is usually the newest.
// The zero value is empty.
type Heap[K Key, ID ~int32] struct{ items []item[K, ID] }

type item[K Key, ID ~int32] struct {
	key K
	id  ID
}

func (a item[K, ID]) before(b item[K, ID]) bool {
	return a.key < b.key || a.key == b.key && a.id > b.id
}

// Len returns how many numbers wait.
func (h *Heap[K, ID]) Len() int { return len(h.items) }

// Clear empties the heap, and keeps its space.
func (h *Heap[K, ID]) Clear() { h.items = h.items[:0] }

// First returns the number whose turn it is.
func (h *Heap[K, ID]) First() ID { return h.items[0].id }

// Push adds a number.
func (h *Heap[K, ID]) Push(key K, id ID) {
	h.items = append(h.items, item[K, ID]{})
	h.raise(len(h.items)-1, item[K, ID]{key, id})
}

// PushCharged is like Push, and charges the meter if the heap grows.
func (h *Heap[K, ID]) PushCharged(meter *memory.Meter, key K, id ID) {
	h.items = memory.Reserve(meter, h.items, 1)
	h.Push(key, id)
}

func (h *Heap[K, ID]) raise(hole int, it item[K, ID]) {
	items := h.items
	for ; hole > 0 && it.before(items[(hole-1)/2]); hole = (hole - 1) / 2 {
		items[hole] = items[(hole-1)/2]
	}
	items[hole] = it
}

// Pop removes the first number and returns it.
func (h *Heap[K, ID]) Pop() ID {
	_, id := h.PopKeyed()
	return id
}

// PopKeyed is like Pop, and returns the key too.
func (h *Heap[K, ID]) PopKeyed() (K, ID) {
	items := h.items
	first, last, hole := items[0], len(items)-1, 0
	for child := 1; child < last; hole, child = child, 2*child+1 {
		if child+1 < last && items[child+1].before(items[child]) {
			child++
		}
		items[hole] = items[child]
	}
	h.raise(hole, items[last])
	h.items = items[:last]
	return first.key, first.id
}
