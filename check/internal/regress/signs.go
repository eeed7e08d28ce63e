package regress

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/structure"
	"github.com/reachsat/reachsat/internal/pace"
)

// never is the depth of a place that cannot be marked.
const never = -1

// signs fires transitions as if no token were ever used up. It returns, by place, after how many rounds that
// marks it, and the transitions in the order in which they fire.
func (s *Space) signs() (depths []int32, live []petri.Transition) {
	net := s.Net
	depths = slices.Repeat([]int32{never}, len(net.Places))
	start := make(petri.Marking, len(net.Places))
	for p := range petri.Place(len(start)) {
		if s.AtStart(formOf(p)) > 0 {
			start[p], depths[p] = petri.Unlimited, 0
		}
	}
	live = structure.NewSigns(net, structure.All(net), structure.Forwards).Fireable(start)
	for _, t := range live {
		info, depth := &net.Transitions[t], int32(1)
		for _, a := range info.Pre {
			depth = max(depth, depths[a.Place]+1)
		}
		for _, a := range info.Post {
			if depths[a.Place] == never {
				depths[a.Place] = depth
			}
		}
		for _, a := range info.Assign {
			if a.Fills() && depths[a.Place] == never {
				depths[a.Place] = depth
			}
		}
	}
	s.Work += 30 * pace.Work(len(net.Places)+len(net.Transitions)+4*len(live))
	return depths, live
}
