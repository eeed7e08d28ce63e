package markings

import "github.com/reachsat/reachsat/internal/memory"

// Queue hands out markings by least key, and the newest among equals. The zero value is empty.
type Queue struct{ heap []queued }

type queued struct {
	key int64
	id  ID
}

func (a queued) before(b queued) bool { return a.key < b.key || a.key == b.key && a.id > b.id }

// Len returns the number of markings that wait.
func (q *Queue) Len() int { return len(q.heap) }

// First returns the marking whose turn it is.
func (q *Queue) First() ID { return q.heap[0].id }

// Push adds a marking, and charges the meter if the queue grows.
func (q *Queue) Push(meter *memory.Meter, key int64, id ID) {
	q.heap = append(memory.Reserve(meter, q.heap, 1), queued{})
	q.raise(len(q.heap)-1, queued{key, id})
}

func (q *Queue) raise(hole int, item queued) {
	for ; hole > 0 && item.before(q.heap[(hole-1)/2]); hole = (hole - 1) / 2 {
		q.heap[hole] = q.heap[(hole-1)/2]
	}
	q.heap[hole] = item
}

// Pop removes the first marking and returns it.
func (q *Queue) Pop() ID {
	first, last, hole := q.First(), len(q.heap)-1, 0
	for child := 1; child < last; hole, child = child, 2*child+1 {
		if child+1 < last && q.heap[child+1].before(q.heap[child]) {
			child++
		}
		q.heap[hole] = q.heap[child]
	}
	q.raise(hole, q.heap[last])
	q.heap = q.heap[:last]
	return first
}
