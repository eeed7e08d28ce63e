package threads

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/lasso"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/program/internal/pushdown"
	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/stats"
)

// ToVASSB returns a system whose target is reachable exactly if a k-bounded run violates a property.
//
// For assertions, a thread that can recurse is a balloon that holds all it will spawn. For the other properties,
// token shifting has already replaced the balloons, and the target is that of a self-covering run: see [lasso.Reduce].
func ToVASSB(ctx context.Context, meter *memory.Meter, p *program.Program, k int, property program.Property) (*vassb.System, error) {
	defer stats.Enter(ctx, stats.Reduce).Leave()
	w := &writer{}
	err := pushdown.Within(ctx, meter, func(budget *pushdown.Budget) {
		w.budget = budget
		budget.Allow(meter.Limit()) // the result is for a file, and not for the engines
		d := plan(ctx, question{p, k, property}, Precision{Beyond: Summarise}, budget)
		if property == assertions {
			w.failures(d)
			return
		}
		d.keepInfiniteRuns()
		reduction, err := lasso.Reduce(*d.loops(d.net()), d.recurring())
		budget.Check(err)
		w.reachability(reduction)
	})
	if err != nil {
		return nil, err
	}
	return &w.System, nil
}

type writer struct {
	vassb.System
	budget *pushdown.Budget
}

func (w *writer) state(name string) vassb.State {
	w.States = append(w.States, name)
	return vassb.State(len(w.States) - 1)
}

func (w *writer) balloonState(name string) vassb.BalloonState {
	w.BalloonStates = append(w.BalloonStates, name)
	return vassb.BalloonState(len(w.BalloonStates) - 1)
}

// chain adds edges that follow one another.
func (w *writer) chain(from, to vassb.State, edges ...vassb.Edge) {
	for i, e := range edges {
		w.budget.Use(500, 600)
		if e.Name, e.From, e.To = fmt.Sprint("t", len(w.Edges)), from, to; i+1 < len(edges) {
			e.To = w.state("after_" + e.Name)
		}
		w.Edges, from = append(w.Edges, e), e.To
	}
}

func (w *writer) vector(entries ...semilinear.Entry) semilinear.Vector {
	v, err := semilinear.Gather(entries...)
	w.budget.Check(err)
	return v
}

// exchange returns the edges that add some counts, of which the negative ones must be there beforehand.
func (w *writer) exchange(entries []semilinear.Entry) []vassb.Edge {
	taken := w.vector(slices.DeleteFunc(slices.Clone(entries), func(e semilinear.Entry) bool { return e.Count > 0 })...)
	given := w.vector(slices.DeleteFunc(slices.Clone(entries), func(e semilinear.Entry) bool { return e.Count < 0 })...)
	if slices.ContainsFunc(taken, func(e semilinear.Entry) bool { return given.At(e.Axis) > 0 }) {
		return []vassb.Edge{{Change: taken}, {Change: given}}
	}
	return []vassb.Edge{{Change: w.vector(entries...)}}
}

// reachability writes a question about a net, whose places become counters.
func (w *writer) reachability(r *lasso.Reduction) {
	var initial []semilinear.Entry
	notInName := regexp.MustCompile(`\W`)
	for i, p := range r.Net.Places {
		w.Counters = append(w.Counters, fmt.Sprintf("c%d_%s", i, notInName.ReplaceAllString(p.Name, "_")))
		initial = append(initial, semilinear.Entry{Axis: i, Count: int64(p.Initial)})
	}
	w.Start, w.Initial = w.state("run"), w.vector(initial...)
	for _, t := range r.Net.Transitions {
		var entries []semilinear.Entry
		for _, a := range slices.Concat(petri.Sum(t.Pre).Negated(), t.Post) {
			entries = append(entries, semilinear.Entry{Axis: int(a.Place), Count: int64(a.Weight)})
		}
		w.chain(w.Start, w.Start, w.exchange(entries)...)
	}
	target, err := r.Target.Condition()
	w.budget.Check(err)
	w.Targets = []vassb.Target{{State: w.Start, Where: condition(target, target.Root())}}
}

// condition translates a part of a predicate whose gates are conjunctions and disjunctions.
func condition(c *predicate.Condition, id predicate.NodeID) (where vassb.Condition) {
	n := &c.Nodes[id]
	if !n.IsGate() {
		where = vassb.Condition{Connective: vassb.Compare, Relation: linear.GreaterOrEqual, Bound: int64(n.Bound)}
		for _, a := range n.Sum {
			where.Sum = append(where.Sum, vassb.Term{Factor: int64(a.Weight), Counter: int(a.Place)})
		}
	} else if n.Need != len(n.Parts) {
		where.Connective = vassb.Any
	}
	for _, part := range n.Parts {
		where.Operands = append(where.Operands, condition(c, part))
	}
	return where
}
