package directed

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/pace"
)

// aim chooses a conjunction of inequalities that implies the condition, and for which the relaxation is feasible.
// It settles one disjunction at a time, among those that the optimum fails, and goes back on a choice only
// if it fails by itself. Other failures change the order of the next attempt.
type aim struct {
	*relaxation
	nodes  []predicate.Node
	random *rand.Rand

	gates []int // by node: how many it is a part of
	tally

	blind    bool // it solves nothing, and goes by the initial marking
	open     []choice
	required []bool // by node
	trail    []undo

	misses []float64 // by node, if its stamp is current
	stamps []int
	stamp  int
}

// tally counts, by node, how often it was chosen, and how often none of its parts was feasible.
type tally struct{ chosen, failures []int }

// choice is a gate that needs more of its parts than have been chosen.
type choice struct {
	gate  predicate.NodeID
	need  int
	parts []predicate.NodeID
}

// undo says that a node was required, and what its row was confined to before.
type undo struct {
	node   predicate.NodeID
	before interval
}

func newAim(r *relaxation, s *schedule) *aim {
	n := len(s.condition.Nodes)
	a := &aim{
		relaxation: r, nodes: s.condition.Nodes, random: s.random, tally: s.tally,
		required: make([]bool, n), misses: make([]float64, n), stamps: make([]int, n), gates: make([]int, n),
	}
	for _, node := range a.nodes {
		for _, part := range node.Parts {
			a.gates[part]++
		}
	}
	return a
}

// begin confines the box to what the condition needs in any case. It reports false if that is contradictory.
func (a *aim) begin() bool {
	clear(a.required)
	a.open, a.trail = a.open[:0], a.trail[:0]
	return a.require(predicate.NodeID(len(a.nodes) - 1))
}

func (a *aim) require(id predicate.NodeID) bool {
	if a.required[id] {
		return true
	}
	n, atom := &a.nodes[id], a.atoms[id]
	a.required[id], a.trail = true, append(a.trail, undo{node: id})
	a.work += 30
	switch {
	case !n.IsGate():
		before := a.box[atom.row]
		a.trail[len(a.trail)-1].before = before
		both := interval{max(before.low, atom.low), min(before.high, atom.high)}
		if both.low > both.high {
			return false
		}
		a.confine(atom.row, both)
	case n.Need >= len(n.Parts):
		return n.Need == len(n.Parts) && !slices.ContainsFunc(n.Parts, func(part predicate.NodeID) bool { return !a.require(part) })
	case n.Need > 0:
		a.open = append(a.open, choice{id, n.Need, slices.Clone(n.Parts)})
	}
	return true
}

// complete settles the open choices, starting from an optimum. It may fail with errNoWay.
func (a *aim) complete(ctx context.Context) error {
	a.stamp++
	if err := a.settle(ctx, 0); err != nil {
		return err
	}
	// The optimum meets the other choices. The box must say how, or later optima would not.
	for i := 0; i < len(a.open); i++ { //nolint:intrange // requiring a part may open more
		c := a.open[i]
		slices.SortStableFunc(c.parts, func(p, q predicate.NodeID) int { return cmp.Compare(a.burden(p), a.burden(q)) })
		for _, part := range c.parts[:c.need] {
			if !a.require(part) {
				return errNoWay
			}
		}
	}
	a.listConfined()
	return nil
}

// settle chooses until the optimum meets the open choices from some position on. Those that failed most come first.
func (a *aim) settle(ctx context.Context, from int) error {
	open := a.open[from:]
	a.random.Shuffle(len(open), func(i, j int) { open[i], open[j] = open[j], open[i] })
	slices.SortStableFunc(open, func(c, d choice) int { return cmp.Compare(a.failures[d.gate], a.failures[c.gate]) })
	a.work += pace.Work(100 * len(open))
	for again := true; again; {
		again = false
		for i := from; i < len(a.open); i++ {
			for a.open[i].need > 0 && a.gateMiss(a.open[i].need, a.open[i].parts) > 0 {
				if err := a.choose(ctx, i); err != nil {
					return err
				}
				again = true
			}
		}
	}
	return nil
}

// choose requires one more part of an open choice: a near one that serves many gates and was seldom chosen.
func (a *aim) choose(ctx context.Context, i int) error {
	type option struct {
		part  predicate.NodeID
		score float64
	}
	var options []option
	for _, part := range a.open[i].parts {
		score := (a.nodeMiss(part) + 0.5) * float64(1+a.chosen[part]*a.chosen[part]) / float64(a.gates[part])
		options = append(options, option{part, score * (1 + a.random.Float64())})
	}
	slices.SortFunc(options, func(o, p option) int { return cmp.Compare(o.score, p.score) })
	a.work += pace.Work(100 * len(options))
	for _, o := range options[:len(options)-a.open[i].need+1] {
		at := slices.Index(a.open[i].parts, o.part)
		a.open[i].parts = slices.Delete(a.open[i].parts, at, at+1)
		a.chosen[o.part]++
		if err := a.try(ctx, o.part); !errors.Is(err, errNoWay) {
			a.open[i].need--
			return err
		}
	}
	a.failures[a.open[i].gate]++
	return errNoWay
}

// try requires a node and settles the choices within it, or else takes all that back and fails with errNoWay.
func (a *aim) try(ctx context.Context, id predicate.NodeID) error {
	trail, open, err := len(a.trail), len(a.open), errNoWay
	if a.require(id) {
		if err = a.check(ctx); err == nil {
			err = a.settle(ctx, open)
		}
	}
	if err != nil {
		for _, u := range slices.Backward(a.trail[trail:]) {
			if a.required[u.node] = false; !a.nodes[u.node].IsGate() {
				a.confine(a.atoms[u.node].row, u.before)
			}
		}
		a.trail, a.open = a.trail[:trail], a.open[:open]
	}
	return err
}
