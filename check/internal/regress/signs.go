package regress

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// Never is the depth of a place that cannot be marked.
const Never = -1

// signs fires transitions as if no token were ever used up. It returns, by place, after how many rounds that
// marks it, and the transitions in the order in which they fire.
func (s *Space) signs() (depths []int32, live []petri.Transition) {
	net := s.Net
	depths = slices.Repeat([]int32{Never}, len(net.Places))
	var queue []petri.Place
	mark := func(p petri.Place, depth int32) {
		if depths[p] == Never {
			depths[p], queue = depth, append(queue, p)
		}
	}
	fire := func(t petri.Transition, depth int32) {
		live = append(live, t)
		for _, a := range net.Transitions[t].Post {
			mark(a.Place, depth)
		}
		for _, a := range net.Transitions[t].Assign {
			if a.Fills() {
				mark(a.Place, depth)
			}
		}
	}
	for p := range petri.Place(len(net.Places)) {
		if s.AtStart(FormOf(p)) > 0 {
			mark(p, 0)
		}
	}
	missing := make([]int, len(net.Transitions))
	for t := range missing {
		if missing[t] = len(net.Transitions[t].Pre); missing[t] == 0 {
			fire(petri.Transition(t), 1)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, t := range net.Places[queue[0]].Consumers {
			if missing[t]--; missing[t] == 0 {
				fire(t, depths[queue[0]]+1)
			}
		}
	}
	s.Work += 30 * pace.Work(len(net.Places)+len(net.Transitions)+4*len(live))
	return depths, live
}
