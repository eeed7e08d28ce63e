package predicate

import (
	"errors"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
)

// NodeID is an index into [Condition.Nodes].
type NodeID int32

// Node is an inequality, or else a gate that holds where at least Need of its Parts do.
// So a conjunction needs all its parts, a disjunction needs 1, true needs 0 of none, and false 1 of none.
type Node struct {
	petri.Inequality
	Need  int
	Parts []NodeID
}

// IsGate reports whether the node is a gate.
func (n *Node) IsGate() bool { return n.Sum == nil }

// Condition is a plain predicate without negations, which is the form that searches want.
type Condition struct {
	Nodes []Node // parts come before their gates, and may be shared
}

// Root returns the node that stands for the whole.
func (c *Condition) Root() NodeID { return NodeID(len(c.Nodes) - 1) }

// UpwardClosed reports whether more tokens can only help, as far as the signs of the weights show that.
func (c *Condition) UpwardClosed() bool {
	for _, n := range c.Nodes {
		for _, a := range n.Sum {
			if a.Weight < 0 {
				return false
			}
		}
	}
	return true
}

// ErrNotPlain is the error for a predicate that is not [Predicate.Plain].
var ErrNotPlain = errors.New("it takes only predicates on the tokens of one state")

// Condition pushes the negations of a plain predicate into its comparisons.
func (p *Predicate) Condition() (*Condition, error) {
	if p.States != 1 || p.Settled {
		return nil, ErrNotPlain
	}
	n := normaliser{Predicate: p, ids: map[logic.Term]NodeID{}}
	n.node(p.Root)
	return &Condition{n.nodes}, n.err
}

type normaliser struct {
	*Predicate
	nodes []Node
	ids   map[logic.Term]NodeID // one more than its node; thousands of small predicates may share a large graph
	err   error
}

func (n *normaliser) add(node Node) NodeID {
	n.nodes = append(n.nodes, node)
	return NodeID(len(n.nodes) - 1)
}

func (n *normaliser) node(t logic.Term) NodeID {
	if n.ids[t] == 0 {
		n.ids[t] = 1 + n.add(n.translate(t))
	}
	return n.ids[t] - 1
}

func (n *normaliser) gate(need int, terms ...logic.Term) Node {
	gate := Node{Need: need, Parts: make([]NodeID, len(terms))}
	for i, t := range terms {
		gate.Parts[i] = n.node(t)
	}
	return gate
}

func (n *normaliser) translate(t logic.Term) Node {
	g := n.Graph
	switch g.Op(t) {
	case logic.OpTrue:
		return Node{Need: int(t - logic.True)}
	case logic.OpVar:
		if !n.Atoms[g.Var(t)].OnMarking() {
			break
		}
		sum, bound := n.Atoms[g.Var(t)].Comparison()
		if t.Negated() {
			sum, bound = sum.Negated(), 1-bound
		}
		return Node{Inequality: petri.Inequality{Sum: sum, Bound: bound}}
	case logic.OpXor:
		a, b := g.Operands(t)[0], g.Operands(t)[1].NotIf(t.Negated())
		return Node{Need: 1, Parts: []NodeID{n.add(n.gate(2, a, b.Not())), n.add(n.gate(2, a.Not(), b))}}
	case logic.OpAnd, logic.OpAtLeast:
		var parts []logic.Term
		for _, o := range g.Operands(t) {
			parts = append(parts, o.NotIf(t.Negated()))
		}
		need := len(parts)
		if g.Op(t) == logic.OpAtLeast {
			need = g.Bound(t)
		}
		if t.Negated() {
			need = len(parts) - need + 1
		}
		return n.gate(need, parts...)
	}
	n.err = ErrNotPlain
	return Node{}
}
