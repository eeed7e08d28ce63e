package directed

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/reachsat/reachsat/check/internal/simplex"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/memory"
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

	confined []int32        // the rows that the box says something about
	rises    []petri.Tokens // scratch, by column
	work     pace.Work
}

func newRelaxation(x *matrix, condition *predicate.Condition, meter *memory.Meter) *relaxation {
	r := &relaxation{
		matrix: x, costs: make([]float64, len(x.columns)), rises: make([]petri.Tokens, len(x.columns)),
		marking: x.net.InitialMarking(), atoms: make([]atom, len(condition.Nodes)),
	}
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
				row := x.row(sum)
				rows[key], r.sums, r.work = r.program.AddRow(row), append(r.sums, sum), r.work+pace.Work(150*cap(row))
			}
			a.row, r.work = rows[key], r.work+400*pace.Work(len(sum))
		}
		r.atoms[id] = a
	}
	r.box = make([]interval, len(r.sums))
	r.work += pace.Work(60*x.entries + 300*len(x.rows) + 40*len(condition.Nodes))
	meter.Charge(r.program.Bytes() + int64(60*len(x.columns)+200*len(x.rows)+100*len(condition.Nodes)))
	return r
}

// restart goes back to the initial marking and an open box, and draws costs from 1 to 1+spread. Costs that differ
// break the ties of the simplex method, and lead each attempt to other optima.
func (r *relaxation) restart(random *rand.Rand, spread float64) {
	for j := range r.costs {
		r.costs[j] = 1 + spread*random.Float64()
	}
	r.program.Restart(r.costs)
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

// pinnedPart returns the part of the rows that must end with one value.
func (r *relaxation) pinnedPart() (part float64) {
	for _, to := range r.box {
		if to.low == to.high {
			part += 1 / float64(len(r.box))
		}
	}
	return part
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
	if err := r.spend(ctx); err != nil {
		return simplex.Stalled, err
	}
	return r.program.Solve(ctx)
}

func (r *relaxation) spend(ctx context.Context) error {
	work := r.work
	r.work = 0
	return pace.Spend(ctx, work)
}
