// Package logic is a hash-consed graph of Boolean terms with cardinality, pseudo-Boolean and linear constraints.
// It knows no model and no solver.
package logic

import (
	"slices"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/internal/hashindex"
	"github.com/reachsat/reachsat/internal/memory"
)

// Term is a node of a [Graph], perhaps negated: twice the node's index plus the sign.
// Equal terms of one graph are the same formula. An operand is always less than its parent.
type Term uint32

// The constants, which every graph shares.
const (
	True  Term = 0
	False Term = 1
)

// Constant returns True or False.
func Constant(value bool) Term {
	if value {
		return True
	}
	return False
}

// Not negates the term.
func (t Term) Not() Term { return t ^ 1 }

// NotIf negates the term if the condition holds.
func (t Term) NotIf(negate bool) Term {
	if negate {
		return t.Not()
	}
	return t
}

// Negated reports whether the term is the negation of its node.
func (t Term) Negated() bool { return t&1 != 0 }

// Positive returns the term without its sign.
func (t Term) Positive() Term { return t &^ 1 }

// Node returns the index of the term's node, which is less than [Graph.Len].
func (t Term) Node() int { return int(t >> 1) }

// IsConstant reports whether the term is True or False.
func (t Term) IsConstant() bool { return t <= False }

// Op is the operator of a node.
type Op uint8

// The operators. A disjunction is a negated OpAnd.
const (
	OpTrue     Op = iota
	OpVar         // no operands
	OpAnd         // two or more distinct operands
	OpXor         // two positive operands
	OpAtLeast     // true when at least Bound operands are; 1 < Bound < their number
	OpWeighted    // likewise, by Weights that are not all equal
	OpLinear      // no operands; a Comparison
)

// Var numbers the variables of a graph from 0, in the order of their creation.
type Var int32

type node struct {
	op    Op
	param int32  // the Var, the bound, or an index into the comparisons or the weightings
	end   uint32 // the operands run from the end of the previous node's to here
}

// Graph owns terms. It is not safe for concurrent use while it grows.
type Graph struct {
	nodes    []node
	operands []Term
	vars     []Term
	index    hashindex.Index[Term]
	meter    *memory.Meter
	scratch  []Term

	domains     []linear.Domain
	comparisons []linear.Constraint
	weightings  []weighting
}

// NewGraph returns a graph that has only the constants.
func NewGraph() *Graph {
	return &Graph{nodes: []node{{op: OpTrue}}, meter: memory.NewMeter(0)}
}

// Len returns the number of nodes.
func (g *Graph) Len() int { return len(g.nodes) }

// Bytes returns the memory that the graph holds.
func (g *Graph) Bytes() int64 { return g.meter.Used() }

// NewVar returns a fresh variable.
func (g *Graph) NewVar() Term {
	t := g.add(OpVar, int32(len(g.vars)), nil)
	g.vars = append(memory.Reserve(g.meter, g.vars, 1), t)
	return t
}

// Vars returns the number of variables.
func (g *Graph) Vars() int { return len(g.vars) }

// VarTerm returns the term of a variable.
func (g *Graph) VarTerm(v Var) Term { return g.vars[v] }

// Op returns the operator of the term's node.
func (g *Graph) Op(t Term) Op { return g.nodes[t.Node()].op }

// Var returns the variable of an OpVar node.
func (g *Graph) Var(t Term) Var { return Var(g.nodes[t.Node()].param) }

// Bound returns the bound of an OpAtLeast node.
func (g *Graph) Bound(t Term) int { return int(g.nodes[t.Node()].param) }

// Operands returns the operands of a term's node, which must not be changed. The term is no constant.
func (g *Graph) Operands(t Term) []Term {
	start, end := g.nodes[t.Node()-1].end, g.nodes[t.Node()].end
	return g.operands[start:end:end]
}

func (g *Graph) add(op Op, param int32, operands []Term) Term {
	g.operands = append(memory.Reserve(g.meter, g.operands, len(operands)), operands...)
	g.nodes = append(memory.Reserve(g.meter, g.nodes, 1), node{op, param, uint32(len(g.operands))})
	return Term(len(g.nodes)-1) << 1
}

func mix(hash, value uint64) uint64 { return (hash ^ hash>>29 ^ value) * 0x9e3779b97f4a7c15 }

// gate returns the one node with these contents.
func (g *Graph) gate(op Op, bound int32, operands []Term) Term {
	hash := uint64(op)<<32 | uint64(bound)
	for _, t := range operands {
		hash = mix(hash, uint64(t))
	}
	t, _ := g.intern(hash, op, bound, operands, func(t Term) bool { return g.nodes[t.Node()].param == bound })
	return t
}

// intern adds a node unless there is one with the same operator and operands that is also alike in the rest.
func (g *Graph) intern(hash uint64, op Op, param int32, operands []Term, alike func(Term) bool) (t Term, added bool) {
	for t := range g.index.Matches(uint32(hash >> 32)) {
		if g.Op(t) == op && slices.Equal(g.Operands(t), operands) && alike(t) {
			return t, false
		}
	}
	t = g.add(op, param, operands)
	g.index.Add(g.meter, uint32(hash>>32), t)
	return t, true
}
