package lasso

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/hashindex"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// cover builds a coverability graph breadth first (Karp and Miller, 1969): a place becomes open where a node exceeds
// one of its ancestors. For a bounded net this is the reachability graph.
type cover struct {
	graph
	model    *model
	meter    *memory.Meter
	index    hashindex.Index[nodeID]
	expanded nodeID

	sources  []petri.Transition   // need nothing
	triggers [][]petri.Transition // by place: each of the others, under one place that it needs
	marking  petri.Marking        // of the node that is being expanded
	scratch  []petri.Arc
	work     pace.Work
}

// maxAncestors is how far back a node looks for one that it exceeds, so that a long path costs linear time.
const maxAncestors = 200

// What a label takes, and the refinement of a graph.
const (
	arcBytes  = 16
	nodeBytes = 64
	edgeBytes = 24
)

// newCover starts a graph of the runs that go on from a run with some of the transitions. The caller releases the meter.
func (m *model) newCover(from *trace.Run, among func(petri.Transition) bool, meter *memory.Meter) *cover {
	places := m.Net.Places
	c := &cover{
		graph: graph{origin: from.Steps}, model: m, meter: meter, work: 10 * m.size,
		triggers: make([][]petri.Transition, len(places)), marking: make(petri.Marking, len(places)),
	}
	for t := range petri.Transition(len(m.Net.Transitions)) {
		if pre := m.Net.Transitions[t].Pre; among(t) && len(pre) == 0 {
			c.sources = append(c.sources, t)
		} else if among(t) {
			rarest := slices.MinFunc(pre, func(a, b petri.Arc) int { return len(places[a.Place].Consumers) - len(places[b.Place].Consumers) })
			c.triggers[rarest.Place] = append(c.triggers[rarest.Place], t)
		}
	}
	c.find(labelOf(from.Marking), 0, petri.NoTransition)
	return c
}

func (c *cover) complete() bool { return int(c.expanded) == len(c.nodes) }

// grow expands nodes until the graph is complete, or it has done so much work.
func (c *cover) grow(ctx context.Context, budget pace.Work) error {
	for ; !c.complete() && budget > 0; c.expanded++ {
		if len(c.edges) > maxEdges || c.meter.Exceeded() {
			return memory.ErrLimit
		}
		if err := pace.Spend(ctx, c.work); err != nil {
			return err
		}
		budget, c.work = budget-c.work, 0
		if !c.expand(c.expanded) {
			return petri.ErrOverflow
		}
	}
	return nil
}

func (c *cover) expand(n nodeID) (fits bool) {
	label := c.nodes[n].label
	for _, a := range label {
		c.marking[a.Place] = a.Weight
	}
	fits = c.follow(n, c.sources)
	for _, a := range label {
		fits = fits && c.follow(n, c.triggers[a.Place])
	}
	for _, a := range label {
		c.marking[a.Place] = 0
	}
	return fits
}

func (c *cover) follow(n nodeID, transitions []petri.Transition) (fits bool) {
	c.work += 5 + 15*pace.Work(len(transitions))
	for _, t := range transitions {
		if !c.model.Net.Enabled(c.marking, t) {
			continue
		}
		if c.scratch, fits = shifted(c.scratch[:0], c.nodes[n].label, c.model.effects[t]); !fits {
			return false
		}
		to, known := c.lookUp(c.scratch)
		if !known {
			c.accelerate(c.scratch, n)
			to = c.find(c.scratch, n, t)
		}
		c.edges = append(memory.Reserve(c.meter, c.edges, 1), edge{n, to, t})
		c.meter.Charge(edgeBytes)
		c.work += 100 + 10*pace.Work(len(c.scratch))
	}
	return true
}

// shifted appends to sum a label after some changes that it allows.
func shifted(sum, label, changes []petri.Arc) (_ []petri.Arc, fits bool) {
	for _, change := range changes {
		for len(label) > 0 && label[0].Place < change.Place {
			sum, label = append(sum, label[0]), label[1:]
		}
		if len(label) > 0 && label[0].Place == change.Place {
			if label[0].Weight == omega {
				continue
			}
			if change.Weight, label = change.Weight+label[0].Weight, label[1:]; change.Weight > petri.MaxTokens {
				return sum, false
			}
		}
		if change.Weight > 0 {
			sum = append(sum, change)
		}
	}
	return append(sum, label...), true
}

func (c *cover) accelerate(label []petri.Arc, ancestor nodeID) {
	q := c.model.stateAmong(label, 0)
	for range maxAncestors {
		n := &c.nodes[ancestor]
		if c.work += 15; n.state == q && covers(label, n.label) {
			for i, a := range label {
				if a.Weight > petri.Weight(n.label, a.Place) {
					label[i].Weight = omega
				}
			}
			c.work += pace.Work(len(label) * len(label))
		}
		if ancestor == 0 {
			return
		}
		ancestor = n.parent
	}
}

func covers(high, low []petri.Arc) bool {
	for _, a := range low {
		for len(high) > 0 && high[0].Place < a.Place {
			high = high[1:]
		}
		if len(high) == 0 || high[0].Place != a.Place || high[0].Weight < a.Weight {
			return false
		}
	}
	return true
}

func (c *cover) lookUp(label []petri.Arc) (nodeID, bool) {
	for n := range c.index.Matches(hash(label)) {
		if slices.Equal(c.nodes[n].label, label) {
			return n, true
		}
	}
	return 0, false
}

// find returns the node with a label, which it adds if need be.
func (c *cover) find(label []petri.Arc, parent nodeID, step petri.Transition) nodeID {
	n, known := c.lookUp(label)
	if !known {
		n = nodeID(len(c.nodes))
		c.nodes = append(memory.Reserve(c.meter, c.nodes, 1), node{c.model.stateAmong(label, 0), slices.Clone(label), parent, step})
		c.index.Add(c.meter, hash(label), n)
		c.meter.Charge(nodeBytes + arcBytes*int64(len(label)))
		c.work += 200
	}
	return n
}

func hash(label []petri.Arc) uint32 {
	var h uint64
	for _, a := range label {
		h = (h ^ h>>29 + uint64(a.Place)<<24 + uint64(a.Weight)) * 0x9e3779b97f4a7c15
	}
	return uint32(h >> 32)
}
