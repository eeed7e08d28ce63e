package directed

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/reachsat/reachsat/check/directed/simplex"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/pace"
)

// aim chooses a conjunction of inequalities that implies the condition, and for which the relaxation is feasible.
// It settles one disjunction at a time, among those that the optimum fails, and never goes back on a choice:
// what it learns from a failure changes the order of the next attempt.
type aim struct {
	*relaxation
	nodes  []predicate.Node
	random *rand.Rand

	tally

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

// slight is the miss below which an inequality counts as met.
const slight = 1e-5

func newAim(r *relaxation, condition *predicate.Condition, s *schedule) *aim {
	n := len(condition.Nodes)
	return &aim{
		relaxation: r, nodes: condition.Nodes, random: s.random, tally: s.tally,
		required: make([]bool, n), misses: make([]float64, n), stamps: make([]int, n),
	}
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
	a.random.Shuffle(len(a.open), func(i, j int) { a.open[i], a.open[j] = a.open[j], a.open[i] })
	slices.SortStableFunc(a.open, func(c, d choice) int { return cmp.Compare(a.failures[d.gate], a.failures[c.gate]) })
	a.work += pace.Work(100 * len(a.open))
	a.stamp++
	for again := true; again; {
		again = false
		for i := 0; i < len(a.open); i++ {
			for a.open[i].need > 0 && a.gateMiss(a.open[i].need, a.open[i].parts) > 0 {
				if err := a.choose(ctx, i); err != nil {
					return err
				}
				again = true
			}
		}
	}
	// The optimum meets the other choices. The box must say how, or later optima would not.
	for i := 0; i < len(a.open); i++ {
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

func (a *aim) burden(id predicate.NodeID) float64 {
	if a.required[id] {
		return -1
	}
	return a.nodeMiss(id)
}

// choose requires one more part of an open choice: a near one that has not been chosen often.
func (a *aim) choose(ctx context.Context, i int) error {
	type option struct {
		part  predicate.NodeID
		score float64
	}
	var options []option
	for _, part := range a.open[i].parts {
		options = append(options, option{part, (a.nodeMiss(part) + 0.5) * float64(1+a.chosen[part]*a.chosen[part]) * (1 + a.random.Float64())})
	}
	slices.SortFunc(options, func(o, p option) int { return cmp.Compare(o.score, p.score) })
	a.work += pace.Work(100 * len(options))
	a.stamp++
	for _, o := range options[:len(options)-a.open[i].need+1] {
		a.open[i].parts = slices.DeleteFunc(a.open[i].parts, func(part predicate.NodeID) bool { return part == o.part })
		trail, open := len(a.trail), len(a.open)
		if a.require(o.part) {
			if status, err := a.solve(ctx); err != nil || status == simplex.Optimal {
				a.chosen[o.part]++
				a.open[i].need--
				return err
			}
		}
		for _, u := range slices.Backward(a.trail[trail:]) {
			if a.required[u.node] = false; !a.nodes[u.node].IsGate() {
				a.confine(a.atoms[u.node].row, u.before)
			}
		}
		a.trail, a.open = a.trail[:trail], a.open[:open]
	}
	a.failures[a.open[i].gate]++
	return errNoWay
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
