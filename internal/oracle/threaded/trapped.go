package threaded

import (
	"maps"
	"slices"
)

// stops stands, among the shared states in which a frame can return, for failing or blocking before that.
const stops = -1

// ends is the least solution, by plain iteration, of: in which states can a thread on its own return from a head?
type ends struct {
	*semantics
	of    map[head]map[int]bool
	heads []head
	grown bool
}

// trapped reports whether a thread on its own can neither finish, fail nor block.
func (e *ends) trapped(shared int, stack []int) bool {
	for {
		if states := e.through(shared, stack); !e.grown {
			return len(states) == 0
		}
		e.saturate()
	}
}

func (e *ends) saturate() {
	for e.grown {
		e.grown = false
		for _, h := range slices.Backward(e.heads) {
			before, outcomes := len(e.of[h]), e.steps(h)
			if len(outcomes) == 0 || slices.ContainsFunc(outcomes, func(o outcome) bool { return o.failed }) {
				e.of[h][stops] = true
			} else {
				for _, o := range outcomes {
					maps.Copy(e.of[h], e.through(o.shared, o.frames))
				}
			}
			e.grown = e.grown || len(e.of[h]) > before
		}
	}
}

func (e *ends) through(shared int, stack []int) map[int]bool {
	states := map[int]bool{shared: true}
	for _, frame := range slices.Backward(stack) {
		next := map[int]bool{}
		for _, state := range slices.Sorted(maps.Keys(states)) {
			if state == stops {
				return states
			}
			h := head{state, frame}
			if e.of[h] == nil {
				e.of[h], e.heads, e.grown = map[int]bool{}, append(e.heads, h), true
			}
			maps.Copy(next, e.of[h])
		}
		states = next
	}
	return states
}
