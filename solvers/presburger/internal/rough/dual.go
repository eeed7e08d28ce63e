package rough

import (
	"context"
	"math"
)

// leastPivot keeps the basis well conditioned.
const leastPivot = 1e-7

// Forget drops the objective of Improve, which otherwise guides Check.
func (p *LP) Forget() { p.priced = false }

// Check moves the point within all bounds by the dual simplex method, or else returns a refutation: multiples of
// the rows, by the variables that they define, whose total is negative within the bounds.
func (p *LP) Check(ctx context.Context) (refutation []Entry, err error) {
	for pivots := 0; ; pivots++ {
		if err := p.turn(ctx, pivots); err != nil {
			return nil, err
		}
		position, bound := p.chooseLeaving()
		if position < 0 {
			return nil, nil
		}
		if pivots == 0 && !p.priced {
			p.chargeDistance()
		}
		excess := p.Values[p.basis[position]] - bound
		p.loadRow(position)
		entering := p.chooseEntering(math.Copysign(1, excess))
		if entering.At < 0 {
			for _, m := range p.multipliers {
				row := p.rows[m.At]
				refutation = append(refutation, Entry{row[len(row)-1].At, m.Value * math.Copysign(1, excess)})
			}
			return refutation, nil
		}
		p.loadColumn(entering.At)
		p.updateNorms(position, entering.Value)
		p.move(entering.At, excess/entering.Value)
		if err := p.pivot(position, entering, bound); err != nil {
			return nil, err
		}
	}
}

// chargeDistance makes the objective the distance from the present point, for which the basis is optimal.
func (p *LP) chargeDistance() {
	p.round++
	for v, value := range p.Values {
		switch b := &p.Bounds[v]; value {
		case b[0]:
			p.costs[v] = 1 + p.jitter(v)/4
		case b[1]:
			p.costs[v] = -1 - p.jitter(v)/4
		default:
			p.costs[v] = 0
		}
	}
	p.work += 3 * len(p.Values)
}

// chooseLeaving returns the position of the variable that is most out of bounds by steepest edge, or -1.
func (p *LP) chooseLeaving() (position int32, bound float64) {
	position, best := -1, 0.0
	for i, v := range p.basis {
		value, b := p.Values[v], &p.Bounds[v]
		broken := b[0]
		if value > b[1]+tolerance {
			broken = b[1]
		} else if value >= b[0]-tolerance {
			continue
		}
		if score := (value - broken) * (value - broken) / p.norms[i]; score > best {
			position, bound, best = int32(i), broken, score
		}
	}
	p.work += 3 * len(p.basis)
	return position, bound
}

// chooseEntering returns the term of the row that mends an excess of some sign most cheaply, and among near ties the
// greatest (Harris, 1973). A cost of the wrong sign counts as none.
func (p *LP) chooseEntering(sign float64) (entering Entry) {
	entering.At = -1
	limit, ratio := math.Inf(1), 0.0
	p.work += 5 * len(p.row)
	for _, e := range p.row {
		size, direction := math.Abs(e.Value), math.Copysign(1, sign*e.Value)
		cost := p.costs[e.At] * direction
		if cost > limit*size || size < leastPivot || !p.canMove(e.At, direction) {
			continue
		}
		if cost < 0 {
			cost, p.costs[e.At] = 0, 0
		}
		if limit = min(limit, (cost+tolerance)/size); size > math.Abs(entering.Value) || ratio > limit {
			entering, ratio = e, cost/size
		}
	}
	return entering
}

// updateNorms follows a pivot (Forrest and Goldfarb, 1992).
func (p *LP) updateNorms(position int32, pivot float64) {
	norm := 0.0
	for _, m := range p.multipliers {
		p.byRow[m.At], norm = m.Value, norm+m.Value*m.Value
	}
	p.solve(p.byRow, p.byPosition)
	for _, e := range p.column {
		ratio := e.Value / pivot
		p.norms[e.At] = max(p.norms[e.At]+ratio*(ratio*norm-2*p.byPosition[e.At]), ratio*ratio, 1e-4)
	}
	p.norms[position] = max(norm/(pivot*pivot), 1e-4)
	clear(p.byPosition)
}
