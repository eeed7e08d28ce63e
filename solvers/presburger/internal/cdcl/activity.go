package cdcl

import "github.com/reachsat/reachsat/encode/cnf"

// activityHeap orders variables by their part in recent conflicts (VSIDS; Moskewicz and others, 2001).
type activityHeap struct {
	activity  []float64 // by variable
	position  []int32   // by variable: its index in heap, or -1
	heap      []cnf.Var
	increment float64
}

func (h *activityHeap) grow() {
	h.activity, h.position = append(h.activity, 0), append(h.position, -1)
	h.push(cnf.Var(len(h.activity) - 1))
}

func (h *activityHeap) decay() { h.increment /= 0.95 }

func (h *activityHeap) bump(v cnf.Var) {
	const limit = 1e100
	if h.activity[v] += h.increment; h.activity[v] > limit {
		for u := range h.activity {
			h.activity[u] /= limit
		}
		h.increment /= limit
	}
	if h.position[v] >= 0 {
		h.raise(v, h.position[v])
	}
}

func (h *activityHeap) push(v cnf.Var) {
	if h.position[v] < 0 {
		h.heap = append(h.heap, v)
		h.raise(v, int32(len(h.heap)-1))
	}
}

func (h *activityHeap) put(v cnf.Var, at int32) { h.heap[at], h.position[v] = v, at }

func (h *activityHeap) raise(v cnf.Var, at int32) {
	for ; at > 0 && h.activity[h.heap[(at-1)/2]] < h.activity[v]; at = (at - 1) / 2 {
		h.put(h.heap[(at-1)/2], at)
	}
	h.put(v, at)
}

// pop removes the most active variable, or returns 0.
func (h *activityHeap) pop() cnf.Var {
	size := int32(len(h.heap) - 1)
	if size < 0 {
		return 0
	}
	top, last, at := h.heap[0], h.heap[size], int32(0)
	for child := int32(1); child < size; at, child = child, 2*child+1 {
		if child+1 < size && h.activity[h.heap[child+1]] > h.activity[h.heap[child]] {
			child++
		}
		if h.activity[h.heap[child]] <= h.activity[last] {
			break
		}
		h.put(h.heap[child], at)
	}
	h.put(last, at)
	h.heap, h.position[top] = h.heap[:size], -1
	return top
}
