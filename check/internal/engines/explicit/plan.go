package explicit

import (
	"math/bits"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// plan splits a predicate over several states the way a database splits a join, so that the search
// need not try every tuple of states.
type plan struct {
	roles []role       // by state of the predicate
	rest  []logic.Term // the conjuncts that are neither filters nor keys
}

// role is what the predicate asks of one of its states.
type role struct {
	filters []logic.Term // conjuncts about this state alone
	keys    []logic.Term // for the first two states: each must equal its counterpart in the other
	leaves  []logic.Term // the largest parts of rest that are about this state alone
}

func newPlan(p *predicate.Predicate) *plan {
	g, pl := p.Graph, &plan{roles: make([]role, p.States)}
	stateSets := make([]uint64, p.Root.Node()+1)
	for _, t := range g.Cone(p.Root) {
		if g.Op(t) == logic.OpVar {
			stateSets[t.Node()] = 1 << p.Atoms[g.Var(t)].State
		}
		for _, o := range g.Operands(t) {
			stateSets[t.Node()] |= stateSets[o.Node()]
		}
	}
	only := func(t logic.Term) *role {
		if states := stateSets[t.Node()]; bits.OnesCount64(states) == 1 {
			return &pl.roles[bits.TrailingZeros64(states)]
		}
		return nil
	}

	collected := map[logic.Term]bool{}
	var collectLeaves func(t logic.Term)
	collectLeaves = func(t logic.Term) {
		if t = t.Positive(); collected[t] {
			return
		}
		collected[t] = true
		if r := only(t); r != nil {
			r.leaves = append(r.leaves, t)
			return
		}
		for _, o := range g.Operands(t) {
			collectLeaves(o)
		}
	}

	placed := map[logic.Term]bool{logic.True: true}
	for conjuncts := []logic.Term{p.Root}; len(conjuncts) > 0; conjuncts = conjuncts[1:] {
		t := conjuncts[0]
		if placed[t] {
			continue
		}
		placed[t] = true
		operands := g.Operands(t)
		switch {
		case only(t) != nil:
			only(t).filters = append(only(t).filters, t)
		case g.Op(t) == logic.OpAnd && !t.Negated():
			conjuncts = append(conjuncts, operands...)
		case g.Op(t) == logic.OpXor && stateSets[t.Node()] == 0b11 && only(operands[0]) != nil && only(operands[1]) != nil:
			a, b := only(operands[0]), only(operands[1])
			a.keys, b.keys = append(a.keys, operands[0]), append(b.keys, operands[1].NotIf(!t.Negated()))
		default:
			pl.rest = append(pl.rest, t)
			collectLeaves(t)
		}
	}
	return pl
}
