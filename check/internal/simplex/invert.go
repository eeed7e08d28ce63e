package simplex

import (
	"math"
	"slices"
)

// ordering finds an order of pivots in which a basis is triangular but for a few spikes, so that only those
// fill in (Hellerman and Rarick, 1971). It peels off rows and columns that have one entry left.
type ordering struct {
	columns []int32   // the basic ones that are no slacks
	holders [][]int32 // by row whose slack is not basic: those of the columns that have an entry in it
	left    []int32   // by variable, with a slack for its row: entries in what is not yet peeled, or peeled
	singles []int32

	first, last []placement
	spikes      []int32
}

const peeled = -1

type placement struct{ row, column int32 }

// invert computes the inverse afresh, and reports whether the basis is regular.
func (p *Program) invert() bool {
	o := &p.ordering
	o.prepare(p)
	o.peel(p)
	p.inverse.reset(len(p.rows))
	for i := range p.rows {
		p.basic[i] = -1
		if slack := p.slack(int32(i)); p.position[slack] >= 0 {
			p.seat(slack, int32(i))
		}
	}
	for _, at := range o.first {
		p.load(at.column)
		p.install(at)
	}
	for _, at := range o.last {
		p.seat(at.column, at.row)
	}
	for _, j := range o.spikes {
		p.load(j)
		p.inverse.solveColumn(&p.column)
		row, size := int32(-1), leastPivot
		for _, i := range p.column.support {
			if a := math.Abs(p.column.at[i]); p.basic[i] < 0 && a > size {
				row, size = i, a
			}
		}
		if row < 0 {
			return false
		}
		p.install(placement{row, j})
	}
	for _, at := range slices.Backward(o.last) {
		p.load(at.column)
		p.install(at)
	}
	return true
}

func (p *Program) install(at placement) {
	p.inverse.replace(at.row, &p.column)
	p.seat(at.column, at.row)
}

func (o *ordering) prepare(p *Program) {
	o.columns, o.first, o.last, o.spikes = o.columns[:0], o.first[:0], o.last[:0], o.spikes[:0]
	for i := range p.rows {
		o.holders[i], o.left[p.slack(int32(i))] = o.holders[i][:0], peeled
	}
	for _, j := range p.basic {
		if int(j) >= len(p.columns) {
			continue
		}
		o.columns, o.left[j] = append(o.columns, j), 0
		for _, e := range p.columns[j] {
			if slack := p.slack(e.Index); p.position[slack] < 0 {
				o.holders[e.Index] = append(o.holders[e.Index], j)
				o.left[slack] = int32(len(o.holders[e.Index]))
				o.left[j]++
			}
		}
		if o.left[j] == 1 {
			o.singles = append(o.singles, j)
		}
		p.work += 12 * len(p.columns[j])
	}
	for i := range p.rows {
		if len(o.holders[i]) == 1 {
			o.singles = append(o.singles, p.slack(int32(i)))
		}
	}
	slices.SortFunc(o.columns, func(a, b int32) int { return int(o.left[b] - o.left[a]) })
}

func (o *ordering) peel(p *Program) {
	for _, longest := range o.columns {
		for len(o.singles) > 0 {
			v := o.singles[len(o.singles)-1]
			if o.singles = o.singles[:len(o.singles)-1]; o.left[v] == 1 {
				o.peelSingle(p, v)
			}
		}
		if o.left[longest] != peeled {
			o.spikes = append(o.spikes, longest)
			o.dropColumn(p, longest)
		}
	}
	o.singles = o.singles[:0]
}

func (o *ordering) peelSingle(p *Program, v int32) {
	var at placement
	if at.row = v - p.slack(0); at.row >= 0 {
		holders := o.holders[at.row]
		at.column = holders[slices.IndexFunc(holders, func(j int32) bool { return o.left[j] != peeled })]
		o.first = append(o.first, at)
	} else {
		if len(o.spikes) > 0 {
			return // the row may be needed for a spike
		}
		entries := p.columns[v]
		at = placement{entries[slices.IndexFunc(entries, func(e Entry) bool { return o.left[p.slack(e.Index)] != peeled })].Index, v}
		o.last = append(o.last, at)
	}
	o.left[p.slack(at.row)] = peeled
	o.dropColumn(p, at.column)
	for _, j := range o.holders[at.row] {
		o.lower(j)
	}
}

func (o *ordering) dropColumn(p *Program, j int32) {
	o.left[j] = peeled
	for _, e := range p.columns[j] {
		o.lower(p.slack(e.Index))
	}
}

func (o *ordering) lower(v int32) {
	if o.left[v] > 0 {
		if o.left[v]--; o.left[v] == 1 {
			o.singles = append(o.singles, v)
		}
	}
}
