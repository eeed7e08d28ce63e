package equation

import (
	"slices"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
)

// attempt is a greedy run of a whole solution. It chooses among the members of columns, and shows what is in the way.
type attempt struct {
	*solution
	start, end petri.Marking // of the solution
	counts     []int64       // by transition

	steps    trace.Steps
	stop     petri.Marking  // after the steps
	left     []petri.Tokens // by column
	missing  int            // how many columns have firings left
	complete bool
	cutShort bool // it could have gone on
}

// greedyTries is how many random orders an attempt is the best of.
const greedyTries = 4

// attempt needs the forward flow as refine left it for the solution.
func (e *Engine) attempt(s *solution) (best *attempt) {
	start, end := make(petri.Marking, len(s.start)), make(petri.Marking, len(s.start))
	for p := range start {
		start[p], end[p] = s.start[p].floor, s.marking[p].floor
	}
	for range greedyTries {
		a := &attempt{solution: s, start: start, end: end}
		if e.run(a); best == nil || a.missing < best.missing {
			best = a
		}
		if a.complete || a.cutShort {
			break
		}
	}
	for c, left := range best.left {
		best.counts[e.relaxation.forward.opener[c]] += int64(left)
	}
	return best
}

func (e *Engine) run(a *attempt) {
	r := e.relaxation
	a.stop, a.left, a.counts = slices.Clone(a.start), slices.Clone(a.solution.counts), make([]int64, len(e.net.Transitions))
	var open []column
	for c, left := range a.left {
		if left > 0 {
			open = append(open, column(c))
		}
	}
	e.random.Shuffle(len(open), func(i, j int) { open[i], open[j] = open[j], open[i] })
	r.forward.work += pace.Work(3 * (len(a.stop) + len(a.left) + len(a.counts)))
	limit := 256 + 8*len(open)
	for before := -1; len(a.steps) > before && !a.cutShort; {
		before = len(a.steps)
		open = slices.DeleteFunc(open, func(c column) bool {
			members := r.columns[c].Members
			r.forward.work += 25 * pace.Work(len(members))
			if at := slices.IndexFunc(members, func(t petri.Transition) bool { return e.net.Enabled(a.stop, t) }); at >= 0 && !a.cutShort {
				fits := e.net.Fire(a.stop, members[at])
				a.steps = append(a.steps, trace.Step{Transition: members[at]})
				a.counts[members[at]]++
				a.left[c]--
				a.cutShort = !fits || len(a.steps) > limit
			}
			return a.left[c] == 0
		})
	}
	a.missing, a.complete = len(open), len(open) == 0 && !a.cutShort
}

// detour returns a goal that excludes the solution of an attempt: fire less of what is left where it stopped,
// or supply more of what that waits for. These are the jumps and increments of Wimmel and Wolf (2012).
func (r *relaxation) detour(a *attempt) logic.Term {
	g, f := r.formula.Graph, r.forward
	for p, tokens := range a.stop {
		f.setLevel(petri.Place(p), tokens, tokens)
	}
	if !f.spread(a.left) {
		// It stopped for another reason, so all that is known is that some count should change.
		return r.differs(a.solution)
	}
	b := f.innermost(column(slices.Index(f.stuck, true)), a.left)
	behind, isBehind := f.blocked(b)
	var fired, supplied petri.Tokens
	for _, c := range behind {
		fired = petri.Saturated(1, a.solution.counts[c]-a.left[c], fired)
	}
	var supply linear.Sum
	missing := petri.MaxTokens
	for _, at := range b.gauges {
		missing = min(missing, b.threshold[at]-f.level[at])
		for _, s := range f.suppliers.of(int32(at)) {
			if !isBehind[s.to] {
				supply = append(supply, linear.Monomial{Coefficient: int64(s.amount), Var: r.Counts[s.to]})
				supplied = petri.Saturated(s.amount, a.solution.counts[s.to], supplied)
			}
		}
		if p := at.place(); r.net.Places[p].Extra > 0 && !at.negated() {
			supply, supplied = append(supply, r.Starts[p]...), petri.Saturated(1, a.start[p], supplied)
		}
	}
	return g.Or(g.Compare(r.total(behind), linear.LessOrEqual, int64(fired)),
		g.Compare(supply, linear.GreaterOrEqual, int64(petri.Saturated(1, max(missing, 1), supplied))))
}

// differs returns the term for "a column that the solution leaves out fires, or one that it uses fires less".
func (r *relaxation) differs(s *solution) logic.Term {
	var unused []column
	var ways []logic.Term
	for c, count := range s.counts {
		if count == 0 {
			unused = append(unused, column(c))
		} else {
			ways = append(ways, r.atMost(r.Counts[c], count-1))
		}
	}
	g := r.formula.Graph
	return g.Or(append(ways, g.Compare(r.total(unused), linear.GreaterOrEqual, 1))...)
}
