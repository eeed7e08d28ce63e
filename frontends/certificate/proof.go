// Package certificate writes proofs of "unreachable" as SMT-LIB scripts that any solver can confirm.
// It uses no engine and no encoding, and runs no solver.
package certificate

import (
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
)

// Proof is an inductive invariant: it holds at every start, and every firing keeps it. Counts of tokens and
// ghosts may be taken to be natural numbers.
type Proof struct {
	Graph     *logic.Graph
	Invariant logic.Term // has no Boolean variables, and only the numeric ones below

	Marking []linear.Var // by place
	Ghosts  []Ghost

	// Depth is the k of k-induction: no run of fewer than k steps reaches the target, and within the invariant,
	// k steps from states outside the target never lead into it. So with 0, the invariant excludes the target.
	Depth int
}

// Ghost is a number that records the history of a run. It starts at 0, and each firing of Transition adds
// the value of Sum in the marking before it, plus Constant.
type Ghost struct {
	Var        linear.Var
	Transition petri.Transition
	Sum        petri.Sum // with positive weights
	Constant   petri.Tokens
}

// Trivial returns the proof for a target that no marking satisfies.
func Trivial(net *petri.Net) *Proof {
	proof := &Proof{Graph: logic.NewGraph(), Invariant: logic.True}
	for range net.Places {
		proof.Marking = append(proof.Marking, proof.Graph.NewNumber(linear.Naturals()))
	}
	return proof
}
