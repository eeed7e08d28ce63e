package walk

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/pace"
)

func isChoice(n predicate.Node) bool { return n.Need == 1 && len(n.Parts) > 1 }

// narrow returns the condition with some disjunctions cut down to a random part that is not hopeless.
// The nearest part of a disjunction is often a false lead, which contradicts the rest.
func (p *pursuit) narrow() *predicate.Condition {
	p.plan()
	nodes, reach := slices.Clone(p.condition.Nodes), choose(&p.random, 1, 2, 4, 8)
	depths := make([]int, len(nodes)) // in disjunctions above
	for id, n := range slices.Backward(nodes) {
		depth := depths[id]
		if isChoice(n) {
			depth++
		}
		for _, part := range n.Parts {
			depths[part] = max(depths[part], depth)
		}
		if !isChoice(n) || depth > reach || p.random.oneIn(4) {
			continue
		}
		hopeful := 0
		for i, part := range n.Parts {
			if p.costs[part] < never {
				if hopeful++; p.random.oneIn(hopeful) {
					nodes[id].Parts = n.Parts[i : i+1]
				}
			}
		}
	}
	p.work += pace.Work(30 * len(nodes))
	return &predicate.Condition{Nodes: nodes}
}
