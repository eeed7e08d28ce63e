package directed

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/check/internal/simplex"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/pace"
)

// slight is the difference below which two numbers of the simplex method count as equal.
const slight = 1e-5

// check solves the relaxation, and fails with errNoWay unless there is an optimum.
func (a *aim) check(ctx context.Context) error {
	if a.stamp++; a.blind {
		return a.spend(ctx)
	}
	status, err := a.solve(ctx)
	if err == nil && status != simplex.Optimal {
		return errNoWay
	}
	return err
}

func (a *aim) nodeMiss(id predicate.NodeID) float64 {
	if n := &a.nodes[id]; a.stamps[id] != a.stamp {
		if a.stamps[id] = a.stamp; n.IsGate() {
			a.misses[id] = a.gateMiss(n.Need, n.Parts)
		} else if a.misses[id] = a.miss(a.atoms[id]); a.misses[id] < slight {
			a.misses[id] = 0
		}
	}
	return a.misses[id]
}

// gateMiss adds up the least misses of so many parts.
func (a *aim) gateMiss(need int, parts []predicate.NodeID) (total float64) {
	if need > len(parts) {
		return 1 << 62
	}
	misses := make([]float64, 0, 16)
	for _, part := range parts {
		misses = append(misses, a.nodeMiss(part))
	}
	slices.Sort(misses)
	for _, miss := range misses[:need] {
		total += miss
	}
	a.work += pace.Work(20 * len(parts))
	return total
}

// miss returns by how much an atom fails in the marking in which the optimum ends.
func (a *aim) miss(q atom) float64 {
	now, _ := a.sums[q.row].Plus(a.marking, 0)
	a.work += pace.Work(10 + 3*len(a.sums[q.row]))
	change := 0.0
	if !a.blind {
		change = a.program.Activity(q.row)
	}
	if q.high == petri.Unlimited {
		return max(float64(q.low-now)-change, 0)
	}
	return max(change-float64(q.high-now), 0)
}

// burden orders nodes by what requiring them would add to the box.
func (a *aim) burden(id predicate.NodeID) float64 {
	if a.required[id] {
		return -1
	}
	return a.nodeMiss(id)
}
