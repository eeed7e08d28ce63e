package directed

// queue is a binary heap. Among equal keys, a newcomer goes first.
type queue []item

type item struct {
	key float64
	id  int32
}

func (q *queue) push(it item) {
	*q = append(*q, it)
	for h, i := *q, len(*q)-1; i > 0 && h[i].key <= h[(i-1)/2].key; i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
}

func (q *queue) pop() item {
	first, last := (*q)[0], (*q)[len(*q)-1]
	if *q = (*q)[:len(*q)-1]; len(*q) > 0 {
		q.sink(last)
	}
	return first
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
