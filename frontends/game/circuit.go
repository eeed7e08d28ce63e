package game

import (
	"encoding/binary"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// Far is the greatest distance. Millions of them add up without wrapping.
const Far = 1 << 40

// circuit is some conditions merged, with equal nodes shared, and the values of their sums in a marking.
type circuit struct {
	nodes []predicate.Node
	roots []predicate.NodeID
	slack []petri.Tokens // by inequality: the sum less the bound, modulo 2^64

	seen      petri.Marking // as last told
	firstTerm []int32
	terms     []term

	// Slacks are exact while no place has more than safe tokens.
	safe   petri.Tokens
	unsafe int
	work   int64
}

type term struct {
	weight petri.Tokens
	node   predicate.NodeID
}

func newCircuit(conditions []*predicate.Condition, m petri.Marking) circuit {
	c := circuit{seen: slices.Clone(m), firstTerm: make([]int32, len(m)+1), safe: petri.MaxTokens, work: int64(4 * len(m))}
	c.merge(conditions)
	c.slack = make([]petri.Tokens, len(c.nodes))
	for id, n := range c.nodes {
		var norm petri.Tokens
		c.slack[id] = -n.Bound
		for _, a := range n.Sum {
			c.firstTerm[a.Place]++
			c.slack[id] += a.Weight * m[a.Place]
			norm = min(norm+max(a.Weight, -a.Weight), petri.MaxTokens)
		}
		c.safe = min(c.safe, (petri.MaxTokens-1)/max(norm, 1))
	}
	for p, tokens := range m {
		c.firstTerm[p+1] += c.firstTerm[p]
		if tokens > c.safe {
			c.unsafe++
		}
	}
	c.terms = make([]term, c.firstTerm[len(m)])
	for id, n := range c.nodes {
		for _, a := range n.Sum {
			c.firstTerm[a.Place]--
			c.terms[c.firstTerm[a.Place]] = term{a.Weight, predicate.NodeID(id)}
		}
	}
	return c
}

func (c *circuit) merge(conditions []*predicate.Condition) {
	if len(conditions) == 1 {
		c.nodes, c.roots = conditions[0].Nodes, []predicate.NodeID{conditions[0].Root()}
		c.work += int64(40 * len(c.nodes))
		return
	}
	known := map[string]predicate.NodeID{}
	var key []byte
	for _, condition := range conditions {
		ids := make([]predicate.NodeID, len(condition.Nodes))
		for i, n := range condition.Nodes {
			key = binary.AppendVarint(binary.AppendUvarint(key[:0], uint64(len(n.Sum))), int64(n.Bound)+int64(n.Need))
			for _, a := range n.Sum {
				key = binary.AppendVarint(binary.AppendUvarint(key, uint64(a.Place)), int64(a.Weight))
			}
			n.Parts = slices.Clone(n.Parts)
			for j, part := range n.Parts {
				n.Parts[j] = ids[part]
				key = binary.AppendUvarint(key, uint64(ids[part]))
			}
			id, ok := known[string(key)]
			if !ok {
				id = predicate.NodeID(len(c.nodes))
				known[string(key)], c.nodes = id, append(c.nodes, n)
			}
			ids[i] = id
			c.work += int64(200 + 10*len(key))
		}
		c.roots = append(c.roots, ids[condition.Root()])
	}
}

// Work returns about how many nanoseconds were worked since the last call.
func (c *circuit) Work() int64 {
	work := c.work
	c.work = 0
	return work
}

// see takes note of a count. It returns the terms whose slack the caller must move, and by how many tokens.
func (c *circuit) see(p petri.Place, tokens petri.Tokens) ([]term, petri.Tokens) {
	old := c.seen[p]
	if old == tokens {
		return nil, 0
	}
	c.seen[p] = tokens
	if old > c.safe {
		c.unsafe--
	}
	if tokens > c.safe {
		c.unsafe++
	}
	return c.terms[c.firstTerm[p]:c.firstTerm[p+1]], tokens - old
}

// shortfall returns by how much an inequality fails, up to Far.
func (c *circuit) shortfall(id predicate.NodeID) int64 {
	if c.unsafe > 0 {
		return c.largeShortfall(id)
	}
	return int64(min(max(-c.slack[id], 0), Far))
}

func (c *circuit) largeShortfall(id predicate.NodeID) int64 {
	n := &c.nodes[id]
	c.work += int64(10 + 3*len(n.Sum))
	if value, fits := n.Sum.Plus(c.seen, 0); fits {
		return int64(min(max(n.Bound-value, 0), Far))
	}
	if c.work += int64(50 * len(n.Sum)); n.Sum.AtLeast(c.seen, n.Bound) {
		return 0
	}
	return Far
}
