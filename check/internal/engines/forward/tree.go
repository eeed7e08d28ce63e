package forward

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// node is an omega-marking, with how it came from its parent: by a step, if any, and then by some pumps.
type node struct {
	stratum *stratum
	finite  []petri.Arc

	parent markings.ID
	step   petri.Transition
	pumps  []*pump
	depth  int32

	distance int64 // from the goal

	compared markings.ID        // no other node before this one covers it
	untried  []petri.Transition // nil until the node is opened; the last is next
	closed   bool               // it is covered by another node, or all its successors are
}

// stratum is a set of places with omega, which many nodes share.
type stratum struct {
	omegas placeSet
	places []petri.Place // its members, those first that were rarest when it was made

	pumps     []*pump // that have their omegas here, and would add one
	pumpsSeen int
}

// nodeBytes is about what a node takes, with its places in the queues.
const nodeBytes = 160

// tree holds the nodes of a search, by their order of creation. The first is the root.
type tree struct {
	nodes  []*node
	strata map[string]*stratum
	index
	tested []bool
	key    []byte
}

func (t *tree) len() markings.ID { return markings.ID(len(t.nodes)) }

func (t *tree) stratumOf(omegas placeSet) *stratum {
	t.key = t.key[:0]
	for _, word := range omegas {
		t.key = binary.LittleEndian.AppendUint64(t.key, word)
	}
	s := t.strata[string(t.key)]
	if s == nil {
		s = &stratum{omegas: slices.Clone(omegas), places: slices.Collect(omegas.All())}
		slices.SortStableFunc(s.places, func(p, q petri.Place) int { return cmp.Compare(t.withOmega[p].count, t.withOmega[q].count) })
		t.strata[string(t.key)] = s
		t.meter.Charge(int64(150 + 2*len(t.key) + 6*len(s.places)))
		t.work += 300 + 60*pace.Work(len(s.places))
	}
	t.work += 30 + pace.Work(len(t.key)/4)
	return s
}

func (t *tree) add(n *node) markings.ID {
	id := t.len()
	n.compared = id + 1
	t.nodes = append(memory.Reserve(t.meter, t.nodes, 1), n)
	t.meter.Charge(int64(nodeBytes + 16*len(n.finite) + 8*len(n.pumps)))
	t.enter(id, n)
	return id
}

// covered reports whether some node, from a number on, covers an omega-marking.
func (t *tree) covered(s *stratum, finite []petri.Arc, from markings.ID) bool {
	for id := range t.candidates(s, finite, from, t.len()) {
		if t.work += pace.Work(25 + len(finite)); t.covers(t.nodes[id], s, finite) {
			return true
		}
	}
	return false
}

// covers reports whether a node has at least the tokens of an omega-marking, and just those on tested places.
func (t *tree) covers(n *node, s *stratum, finite []petri.Arc) bool {
	if n.stratum != s && !s.omegas.Within(n.stratum.omegas) {
		return false
	}
	have := n.finite
	for _, a := range finite {
		for ; len(have) > 0 && have[0].Place < a.Place; have = have[1:] {
			if t.tested[have[0].Place] {
				return false
			}
		}
		switch {
		case n.stratum.omegas.Has(a.Place):
		case len(have) == 0 || have[0].Place != a.Place || have[0].Weight < a.Weight || have[0].Weight > a.Weight && t.tested[a.Place]:
			return false
		default:
			have = have[1:]
		}
	}
	return !slices.ContainsFunc(have, func(a petri.Arc) bool { return t.tested[a.Place] })
}
