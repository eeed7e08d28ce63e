package simplex

import "math"

// price computes a row of the inverse and of the tableau, times a sign, and returns the squared length of the first.
func (p *Program) price(position int32, sign float64) (length float64) {
	p.row.clear()
	p.row.add(position, sign)
	p.inverse.solveRow(&p.row)
	p.pivotRow.clear()
	entries := 0
	for _, i := range p.row.support {
		if math.Abs(p.row.at[i]) > negligible {
			entries += 1 + len(p.rows[i])
		}
	}
	// Once a good part of the row fills, one pass over it is cheaper than keeping a list.
	dense := 4*entries > len(p.value)
	for _, i := range p.row.support {
		a := p.row.at[i]
		if math.Abs(a) <= negligible {
			continue
		}
		if length += a * a; dense {
			at := p.pivotRow.at
			at[p.slack(i)] = a
			for _, e := range p.rows[i] {
				at[e.Index] += a * e.Value
			}
		} else {
			p.pivotRow.add(p.slack(i), a)
			p.pivotRow.addAll(p.rows[i], a)
		}
	}
	if dense {
		p.pivotRow.list()
		p.work += entries/2 + len(p.value)/2
	} else {
		p.work += entries
	}
	p.work += 4*len(p.row.support) + 3*len(p.pivotRow.support)/2
	return length
}

// chooseEntering is the ratio test of Harris (1973): the largest pivot among those that nearly tie. It may return -1.
func (p *Program) chooseEntering() int32 {
	limit := math.Inf(1)
	p.candidates = p.candidates[:0]
	for _, v := range p.pivotRow.support {
		direction := p.direction[v]
		if a, cost := direction*p.pivotRow.at[v], direction*p.reduced[v]; cost < limit*a && a > leastPivot {
			limit, p.candidates = min(limit, (max(cost, 0)+leeway)/a), append(p.candidates, v)
		}
	}
	best, size := int32(-1), 0.0
	for _, v := range p.candidates {
		if a := math.Abs(p.pivotRow.at[v]); a > size && p.direction[v]*p.reduced[v] <= limit*a {
			best, size = v, a
		}
	}
	return best
}
