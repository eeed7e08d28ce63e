// Package logic is a hash-consed graph of Boolean terms with cardinality constraints.
package logic

import (
	"slices"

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
	OpTrue    Op = iota
	OpVar        // no operands
	OpAnd        // two or more distinct operands
	OpXor        // two positive operands
	OpAtLeast    // true when at least Bound operands are; 1 < Bound < their number
)

// Var numbers the variables of a graph from 0, in the order of their creation.
type Var int32

type node struct {
	op    Op
	param int32  // the Var or the bound
	end   uint32 // the operands run from the end of the previous node's to here
}

// Graph owns terms. It is not safe for concurrent use while it grows.
type Graph struct {
	nodes    []node
	operands []Term
	vars     Var
	index    hashindex.Index[Term]
	meter    *memory.Meter
	scratch  []Term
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
	g.vars++
	return g.add(OpVar, int32(g.vars-1), nil)
}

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

// intern returns the one node with these contents.
func (g *Graph) intern(op Op, param int32, operands []Term) Term {
	mixed := uint64(op)<<32 | uint64(param)
	for _, t := range operands {
		mixed = (mixed ^ mixed>>29 ^ uint64(t)) * 0x9e3779b97f4a7c15
	}
	hash := uint32(mixed >> 32)
	for t := range g.index.Matches(hash) {
		if n := g.nodes[t.Node()]; n.op == op && n.param == param && slices.Equal(g.Operands(t), operands) {
			return t
		}
	}
	t := g.add(op, param, operands)
	g.index.Add(g.meter, hash, t)
	return t
}
