package directed

import (
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/structure"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// useful reports, by transition, whether it may be part of a witness. What it needs must be there at the start or
// come from a useful transition, and what it leaves must be allowed at the end or go to one.
func useful(net *petri.Net, condition *predicate.Condition) []bool {
	forwards := structure.NewSigns(net, structure.All(net), structure.Forwards).Fireable(net.InitialMarking())
	useful := make([]bool, len(net.Transitions))
	for _, t := range structure.NewSigns(net, forwards, structure.Backwards).Fireable(ceilings(net, condition)) {
		useful[t] = true
	}
	return useful
}

// ceilings returns the most tokens that each place may hold where a condition does, as far as its conjuncts say.
func ceilings(net *petri.Net, condition *predicate.Condition) petri.Marking {
	most, needed := make(petri.Marking, len(net.Places)), make([]bool, len(condition.Nodes))
	for p := range most {
		most[p] = petri.Unlimited
	}
	needed[condition.Root()] = true
	for id := condition.Root(); id >= 0; id-- {
		switch n := &condition.Nodes[id]; {
		case !needed[id]:
		case len(n.Sum) == 1 && n.Sum[0].Weight == -1:
			most[n.Sum[0].Place] = min(most[n.Sum[0].Place], -n.Bound)
		case n.Need == len(n.Parts):
			for _, part := range n.Parts {
				needed[part] = true
			}
		}
	}
	return most
}
