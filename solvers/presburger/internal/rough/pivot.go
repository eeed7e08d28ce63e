package rough

import (
	"context"
	"math"

	"github.com/reachsat/reachsat/internal/pace"
)

// prepare moves the non-basic variables within their bounds, and the basic ones to match.
func (p *LP) prepare() error {
	if p.stale || p.worn() {
		if p.stale = !p.factorise(p.basis, p.columns); p.stale {
			return ErrLost
		}
	}
	for v, value := range p.Values {
		if p.position[v] >= 0 {
			continue
		}
		if b := &p.Bounds[v]; value < b[0] {
			p.Values[v] = b[0]
		} else if value > b[1] {
			p.Values[v] = b[1]
		}
		if p.Values[v] != 0 {
			p.scatter(p.byRow, p.Values[v], p.columns[v])
		}
	}
	p.solve(p.byRow, p.byPosition)
	for i, v := range p.basis {
		p.Values[v], p.byPosition[i] = p.byPosition[i], 0
	}
	p.work += 3 * len(p.Values)
	return nil
}

// turn comes before each pivot.
func (p *LP) turn(ctx context.Context, pivots int) error {
	if pivots > 1000+20*len(p.rows) {
		return ErrLost
	}
	if pivots == 0 || p.worn() {
		if err := p.prepare(); err != nil {
			return err
		}
	}
	return pace.Spend(ctx, 100+p.Work())
}

// loadRow finds the row of the tableau in which a basic variable has the coefficient 1.
func (p *LP) loadRow(position int32) {
	p.byPosition[position] = 1
	p.combineRows()
}

// combineRows adds up the rows so that the basic variables get the coefficients in byPosition.
func (p *LP) combineRows() {
	p.solveTransposed(p.byPosition, p.byRow)
	p.multipliers, p.row = p.drain(p.byRow, p.multipliers[:0]), p.row[:0]
	sums, length := p.byVariable, 0
	for _, m := range p.multipliers {
		length += len(p.rows[m.At])
	}
	if length > len(sums)/4 { // so dense that a list of what was touched does not pay
		for _, m := range p.multipliers {
			p.scatter(sums, -m.Value, p.rows[m.At])
		}
		for _, v := range p.basis {
			sums[v] = 0
		}
		p.row = p.drain(sums, p.row)
		return
	}
	touched := p.touched[:0]
	for _, m := range p.multipliers {
		for _, e := range p.rows[m.At] {
			sums[e.At], touched = sums[e.At]+m.Value*e.Value, append(touched, e.At)
		}
	}
	for _, v := range touched {
		if math.Abs(sums[v]) > negligible && p.position[v] < 0 {
			p.row = append(p.row, Entry{v, sums[v]})
		}
		sums[v] = 0
	}
	p.touched, p.work = touched, p.work+6*length
}

// loadColumn finds how fast each basic variable falls as a non-basic one rises.
func (p *LP) loadColumn(v int32) {
	p.scatter(p.byRow, -1, p.columns[v])
	p.solve(p.byRow, p.byPosition)
	p.column = p.drain(p.byPosition, p.column[:0])
}

// move adds a step to the variable whose column is loaded.
func (p *LP) move(v int32, step float64) {
	p.Values[v] += step
	for _, e := range p.column {
		p.Values[p.basis[e.At]] -= step * e.Value
	}
}

// pivot swaps the variables whose row and column are loaded. The one that leaves is at a bound.
func (p *LP) pivot(position int32, entering Entry, bound float64) error {
	// The row and the column give the pivot in two ways.
	if i := indexOf(p.column, position); i < 0 || math.Abs(p.column[i].Value-entering.Value) > 1e-6*math.Abs(entering.Value) {
		return ErrLost
	}
	leaving, price := p.basis[position], p.costs[entering.At]/entering.Value
	p.scatter(p.costs, price, p.row)
	p.costs[leaving], p.Values[leaving] = -price, bound
	p.basis[position], p.position[entering.At], p.position[leaving] = entering.At, position, -1
	p.update(position, p.column)
	p.work += 6 * len(p.column)
	return nil
}

// canMove reports whether a non-basic variable has room in the direction of a sign.
func (p *LP) canMove(v int32, sign float64) bool {
	if sign > 0 {
		return p.Values[v] < p.Bounds[v][1]
	}
	return p.Values[v] > p.Bounds[v][0]
}

// jitter returns a repeatable number from 0 to 1. Costs that differ a little avoid the ties that make a simplex stall.
func (p *LP) jitter(v int) float64 {
	mixed := (uint64(v) + p.round<<32 + 1) * 0x9e3779b97f4a7c15
	return float64(int64((mixed^mixed>>32)*0xd6e8feb86659fd93>>40)) / (1 << 24)
}
