package directed

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/reachsat/reachsat/check/directed/simplex"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/pace"
)

// interval is where a sum must end. Its ends may be ±petri.Unlimited.
type interval struct{ low, high petri.Tokens }

// atom is an inequality of the condition, as a constraint on a row.
type atom struct {
	row int32
	interval
}

// relaxation is the state equation over the rationals, from one marking to a box of intervals.
// Its first rows are the places, and the rest are the other sums of the condition.
type relaxation struct {
	*matrix
	program *simplex.Program
	costs   []float64 // by column
	marking petri.Marking

	sums  []petri.Sum // by row
	box   []interval  // likewise
	atoms []atom      // by node of the condition

	confined []int32 // the rows that the box says something about
	work     pace.Work
}

func newRelaxation(x *matrix, condition *predicate.Condition) *relaxation {
	r := &relaxation{matrix: x, costs: make([]float64, len(x.columns)), marking: x.net.InitialMarking(), atoms: make([]atom, len(condition.Nodes))}
	r.program = simplex.New(r.costs)
	for p, row := range x.rows {
		r.program.AddRow(row)
		r.sums = append(r.sums, petri.Sum{{Place: petri.Place(p), Weight: 1}})
	}
	rows := map[string]int32{}
	for id, n := range condition.Nodes {
		if n.IsGate() {
			continue
		}
		sum, a := n.Sum, atom{int32(n.Sum[0].Place), interval{n.Bound, petri.Unlimited}}
		if sum[0].Weight < 0 {
			sum, a.interval = sum.Negated(), interval{-petri.Unlimited, -n.Bound}
		}
		if !slices.Equal(sum, r.sums[a.row]) {
			key := fmt.Sprint(sum)
			if _, known := rows[key]; !known {
				rows[key], r.sums = r.program.AddRow(x.row(sum)), append(r.sums, sum)
				r.work += pace.Work(2 * len(x.columns))
			}
			a.row, r.work = rows[key], r.work+400*pace.Work(len(sum))
		}
		r.atoms[id] = a
	}
	r.box = make([]interval, len(r.sums))
	r.work += pace.Work(60*x.entries + 300*len(x.rows) + 40*len(condition.Nodes))
	return r
}

// restart goes back to the initial marking and an empty target, and takes up the costs.
func (r *relaxation) restart() {
	r.program.Restart(len(r.sums), r.costs)
	r.marking = r.net.InitialMarking()
	for row := range int32(len(r.box)) {
		r.confine(row, r.anywhere(row))
	}
	r.work += pace.Work(15 * len(r.costs))
}

func (r *relaxation) anywhere(row int32) interval {
	if int(row) < len(r.marking) {
		return interval{0, petri.Unlimited}
	}
	return interval{-petri.Unlimited, petri.Unlimited}
}

func (r *relaxation) listConfined() {
	r.confined = r.confined[:0]
	for row := range int32(len(r.box)) {
		if r.box[row] != r.anywhere(row) {
			r.confined = append(r.confined, row)
		}
	}
}

// pinned returns the share of the rows that must end with one value.
func (r *relaxation) pinned() (share float64) {
	for _, to := range r.box {
		if to.low == to.high {
			share += 1 / float64(len(r.box))
		}
	}
	return share
}

func (r *relaxation) confine(row int32, to interval) {
	r.box[row] = to
	now, fits := r.sums[row].Plus(r.marking, 0)
	low, high := math.Inf(-1), math.Inf(1)
	if fits && to.low > -petri.Unlimited {
		low = float64(to.low - now)
	}
	if fits && to.high < petri.Unlimited {
		high = float64(to.high - now)
	}
	r.program.Bound(row, low, high)
	r.work += pace.Work(20 + 3*len(r.sums[row]))
}

// update moves to a marking that differs from the last in some places at most.
func (r *relaxation) update(m petri.Marking, places []petri.Place) {
	for _, p := range places {
		r.marking[p] = m[p]
		r.confine(int32(p), r.box[p])
	}
}

func (r *relaxation) solve(ctx context.Context) (simplex.Status, error) {
	for row := int32(len(r.marking)); int(row) < len(r.box); row++ {
		if r.box[row] != r.anywhere(row) {
			r.confine(row, r.box[row])
		}
	}
	work := r.work
	r.work = 0
	if err := pace.Spend(ctx, work); err != nil {
		return simplex.Stalled, err
	}
	return r.program.Solve(ctx)
}

// miss returns by how much an atom fails in the marking in which the optimum ends.
func (r *relaxation) miss(a atom) float64 {
	now, _ := r.sums[a.row].Plus(r.marking, 0)
	r.work += pace.Work(10 + 3*len(r.sums[a.row]))
	change := r.program.Activity(a.row)
	if a.high == petri.Unlimited {
		return max(float64(a.low-now)-change, 0)
	}
	return max(change-float64(a.high-now), 0)
}
