package rough

import (
	"context"
	"math"
	"slices"
)

// Improve lowers a sum of variables by the primal simplex method, from a point within all bounds. It stops short
// if so many pivots in a row gain nothing, and reports false if the bounds set no limit.
func (p *LP) Improve(ctx context.Context, objective []Entry, patience int) (bounded bool, err error) {
	if err := p.prepare(); err != nil {
		return false, err
	}
	p.price(objective)
	weights := slices.Repeat([]float64{1}, len(p.Values)) // of Devex
	for pivots, stalled := 1, 0; stalled < patience; pivots, stalled = pivots+1, stalled+1 {
		if err := p.turn(ctx, pivots); err != nil {
			return false, err
		}
		v := p.chooseImproving(weights)
		if v < 0 {
			break
		}
		p.loadColumn(v)
		direction := -math.Copysign(1, p.costs[v])
		blocking, step := p.ratioTest(v, direction)
		if math.IsInf(step, 0) {
			return false, nil
		}
		if step > tolerance {
			stalled = 0
		}
		if p.move(v, step*direction); blocking.At < 0 {
			p.Values[v] = p.boundTowards(v, direction)
			continue
		}
		p.loadRow(blocking.At)
		i := indexOf(p.row, v)
		if i < 0 {
			return false, ErrLost
		}
		leaving, weight := p.basis[blocking.At], weights[v]/(blocking.Value*blocking.Value)
		for _, e := range p.row {
			if w := e.Value * e.Value * weight; w > weights[e.At] {
				weights[e.At] = w
			}
		}
		weights[leaving] = max(weight, 1)
		p.work += 4 * len(p.row)
		if err := p.pivot(blocking.At, p.row[i], p.boundTowards(leaving, -direction*blocking.Value)); err != nil {
			return false, err
		}
	}
	return true, nil
}

// price finds the reduced costs of an objective, which it perturbs in the same way each time.
func (p *LP) price(objective []Entry) {
	p.priced, p.round = true, 0
	clear(p.costs)
	for _, e := range objective {
		p.costs[e.At] = e.Value * (1 + p.jitter(int(e.At))/1024)
	}
	for i, v := range p.basis {
		p.byPosition[i] = p.costs[v]
	}
	p.combineRows()
	p.scatter(p.costs, 1, p.row)
	p.work += 3*len(p.costs) + 3*len(objective)
}

func (p *LP) chooseImproving(weights []float64) int32 {
	chosen, best := int32(-1), 0.0
	for v, cost := range p.costs {
		if cost*cost > best*weights[v] && math.Abs(cost) > tolerance && p.canMove(int32(v), -cost) && p.position[v] < 0 {
			chosen, best = int32(v), cost*cost/weights[v]
		}
	}
	p.work += 3 * len(p.costs)
	return chosen
}

func (p *LP) boundTowards(v int32, sign float64) float64 {
	if sign > 0 {
		return p.Bounds[v][1]
	}
	return p.Bounds[v][0]
}

// ratioTest returns how far v, whose column is loaded, can go in a direction, and the entry of the column that
// stops it. If that is its own bound, the entry is at -1. Ties go to the greatest entry.
func (p *LP) ratioTest(v int32, direction float64) (blocking Entry, step float64) {
	blocking.At, step = -1, math.Abs(p.boundTowards(v, direction)-p.Values[v])
	for _, e := range p.column {
		if math.Abs(e.Value) < leastPivot {
			continue
		}
		u, rate := p.basis[e.At], -direction*e.Value
		room := max((p.boundTowards(u, rate)-p.Values[u])/rate, 0)
		if room < step-negligible || room <= step+negligible && math.Abs(e.Value) > math.Abs(blocking.Value) {
			blocking, step = e, room
		}
	}
	p.work += 8 * len(p.column)
	return blocking, step
}
