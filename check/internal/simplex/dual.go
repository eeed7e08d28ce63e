package simplex

import (
	"context"
	"math"
	"slices"

	"github.com/reachsat/reachsat/internal/pace"
)

// Status is the outcome of a solve.
type Status uint8

// The outcomes.
const (
	Stalled Status = iota // it ran into the limit on pivots, or into rounding errors
	Optimal
	Infeasible
)

const (
	tolerance  = 1e-6 // by which a bound may be missed
	leeway     = 1e-8 // by which a reduced cost may have the wrong sign
	leastPivot = 1e-7

	// stepWork is the time for touching one coefficient.
	stepWork = 2
)

// Solve goes on from the last basis, also after an error.
func (p *Program) Solve(ctx context.Context) (Status, error) {
	status, err := p.iterate(ctx)
	if err != nil {
		return Stalled, err
	}
	if slices.ContainsFunc(p.loose, p.adrift) {
		p.forget()
		return p.iterate(ctx)
	}
	if p.loose = p.loose[:0]; status == Stalled {
		p.forget()
	}
	return status, nil
}

func (p *Program) adrift(v int32) bool {
	return p.position[v] < 0 && p.value[v] != p.lower[v] && p.value[v] != p.upper[v]
}

func (p *Program) iterate(ctx context.Context) (Status, error) {
	status := Stalled
	for left := 200 + 10*len(p.rows); ; left-- {
		work := pace.Work(100 + stepWork*(p.work+p.inverse.work))
		p.work, p.inverse.work = 0, 0
		if err := pace.Spend(ctx, work); err != nil || status != Stalled || left == 0 {
			return status, err
		}
		if p.stale || p.updates > 40+len(p.rows)/64 {
			p.refresh()
		}
		p.applyShift()
		if leaving := p.chooseLeaving(); leaving < 0 {
			status = Optimal
		} else if !p.pivot(leaving) {
			status = Infeasible
		}
	}
}

// refresh computes the inverse, the values and the reduced costs from the basis alone.
func (p *Program) refresh() {
	if !p.invert() {
		p.forget()
		p.invert()
	}
	p.stale, p.updates = false, 0
	p.shift.clear()
	p.suspects.clear()
	p.row.clear()
	for i, v := range p.basic {
		row := int32(i)
		if slack := p.slack(row); p.position[slack] < 0 && p.value[slack] != 0 {
			p.shift.add(row, p.value[slack])
		}
		if p.value[v] = 0; int(v) < len(p.columns) {
			p.row.add(row, p.cost[v])
		}
		if p.lower[v] > 0 || p.upper[v] < 0 {
			p.suspects.add(row, 0)
		}
	}
	p.inverse.solveRow(&p.row)
	clear(p.reduced[copy(p.reduced, p.cost):])
	for _, i := range p.row.support {
		dual := p.row.at[i]
		p.reduced[p.slack(i)] = -dual
		for _, e := range p.rows[i] {
			p.reduced[e.Index] -= dual * e.Value
		}
		p.work += len(p.rows[i]) / 2
	}
	p.work += 10*len(p.rows) + len(p.columns)/4
}

func (p *Program) applyShift() {
	if len(p.shift.support) > 0 {
		p.inverse.solveColumn(&p.shift)
		p.move(&p.shift, 1)
		p.shift.clear()
	}
}

// move lowers the basic variables by a multiple of a vector.
func (p *Program) move(v *vector, step float64) {
	for _, i := range v.support {
		p.value[p.basic[i]] -= step * v.at[i]
		p.suspects.add(i, 0)
	}
	p.work += 3 * len(v.support)
}

// chooseLeaving returns the position with the steepest edge (Forrest and Goldfarb, 1992), or -1 if all are in bounds.
func (p *Program) chooseLeaving() int32 {
	best, steepest, s := int32(-1), 0.0, &p.suspects
	p.work += 2 * len(s.support)
	kept := s.support[:0]
	for _, i := range s.support {
		v := p.basic[i]
		miss := p.lower[v] - p.value[v]
		if miss <= 0 {
			miss = p.value[v] - p.upper[v]
		}
		if s.listed[i] = miss > tolerance; s.listed[i] {
			if kept = append(kept, i); miss*miss > steepest*p.weight[v] {
				best, steepest = i, miss*miss/p.weight[v]
			}
		}
	}
	s.support = kept
	return best
}

// pivot takes the variable in a position out of the basis. It reports false if none can replace it.
func (p *Program) pivot(position int32) bool {
	leaving, sign := p.basic[position], -1.0
	if p.value[leaving] > p.upper[leaving] {
		sign = 1
	}
	length := p.price(position, sign)
	entering := p.chooseEntering()
	if entering < 0 {
		return false
	}
	p.load(entering)
	p.inverse.solveColumn(&p.column)
	pivot := p.column.at[position]
	if drift := math.Abs(sign*p.pivotRow.at[entering]/pivot - 1); !(drift < 1e-6) {
		if p.stale = true; p.updates == 0 {
			p.forget()
		}
		return true
	}

	dualStep := max(p.reduced[entering]/p.pivotRow.at[entering], 0)
	for _, v := range p.pivotRow.support {
		p.reduced[v] -= dualStep * p.pivotRow.at[v]
	}
	p.reduced[entering], p.reduced[leaving] = 0, -sign*dualStep

	p.inverse.solveColumn(&p.row)
	for _, i := range p.column.support {
		ratio, w := p.column.at[i]/pivot, &p.weight[p.basic[i]]
		*w = max(*w+ratio*(ratio*length-2*sign*p.row.at[i]), 1e-4)
	}
	p.weight[entering] = max(length/(pivot*pivot), 1e-4)

	old := p.value[leaving]
	p.rest(leaving, sign > 0)
	step := (old - p.value[leaving]) / pivot
	p.seat(entering, position)
	p.value[entering] += step * (1 + pivot) // move takes back the second part
	p.move(&p.column, step)
	p.inverse.replace(position, &p.column)
	p.updates++
	return true
}
