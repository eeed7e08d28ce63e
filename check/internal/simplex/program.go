// Package simplex solves sequences of sparse linear programs that differ in the bounds of their rows,
// by the dual simplex method in floating point. Its results can guide a search, and prove nothing. It knows no net.
package simplex

import "math"

// Program asks for x ≥ 0 of least cost such that each row times x is within its bounds.
// No cost is negative, so the basis of slacks is dual feasible and there is no first phase.
//
// The variables are the columns and then a slack for each row, which is the negated value of the row.
type Program struct {
	columns, rows [][]Entry
	entries       int
	cost          []float64 // by column

	// By variable.
	lower, upper, value []float64
	reduced             []float64
	weight              []float64 // of a basic one: the squared length of its row of the inverse
	direction           []float64 // in which one that is not basic may move: 1, -1 or 0
	position            []int32   // in the basis, or -1

	basic    []int32 // by position
	inverse  inverse
	ordering ordering
	stale    bool // the inverse does not match the basis
	updates  int  // since it was computed

	shift    vector // by row: how far the slacks that are not basic have moved since the last solve
	suspects vector // the positions that may be out of bounds
	banned   []int32
	loose    []int32 // slacks that rest on a bound that has been lifted

	column, row, pivotRow vector // scratch: by position, by row and by variable
	candidates            []int32
	work                  int
}

// New returns a program with columns of these costs, and no rows.
func New(costs []float64) *Program {
	p := &Program{columns: make([][]Entry, len(costs))}
	p.resize(len(costs))
	p.Restart(costs)
	return p
}

// AddRow adds a row without bounds and returns its number. It keeps the entries, which name a column once.
func (p *Program) AddRow(entries []Entry) int32 {
	row := int32(len(p.rows))
	for _, e := range entries {
		p.columns[e.Index] = append(p.columns[e.Index], Entry{row, e.Value})
	}
	p.rows, p.entries, p.stale = append(p.rows, entries), p.entries+len(entries), true
	p.resize(len(p.columns) + len(p.rows))
	slack := p.slack(row)
	p.lower[slack], p.upper[slack], p.weight[slack] = math.Inf(-1), math.Inf(1), 1
	p.seat(slack, row)
	p.work += 50 + 10*len(entries)
	return row
}

// Restart sets the costs, which it keeps and may raise, lifts the bans and forgets the basis.
func (p *Program) Restart(costs []float64) {
	p.cost, p.banned = costs, p.banned[:0]
	for j := range p.columns {
		p.upper[j] = math.Inf(1)
	}
	p.forget()
}

func (p *Program) forget() {
	for j := range p.columns {
		p.rest(int32(j), false)
	}
	for i := range int32(len(p.rows)) {
		p.seat(p.slack(i), i)
		p.weight[p.slack(i)] = 1
	}
	p.loose, p.stale = p.loose[:0], true
}

func (p *Program) resize(variables int) {
	rows, o := variables-len(p.columns), &p.ordering
	for _, s := range []*[]float64{&p.lower, &p.upper, &p.value, &p.reduced, &p.weight, &p.direction} {
		*s = resized(*s, variables)
	}
	p.position, o.left = resized(p.position, variables), resized(o.left, variables)
	p.basic, o.holders = resized(p.basic, rows), resized(o.holders, rows)
	for _, v := range []*vector{&p.shift, &p.suspects, &p.column, &p.row} {
		v.extend(rows)
	}
	p.pivotRow.extend(variables)
}

func resized[T any](s []T, n int) []T { return append(s, make([]T, n-len(s))...) }

func (p *Program) slack(row int32) int32 { return int32(len(p.columns)) + row }

func (p *Program) seat(v, position int32) {
	p.basic[position], p.position[v], p.direction[v] = v, position, 0
}

// load copies the column of a variable to p.column.
func (p *Program) load(v int32) {
	if p.column.clear(); int(v) < len(p.columns) {
		p.column.addAll(p.columns[v], 1)
	} else {
		p.column.add(v-p.slack(0), 1)
	}
}

// far is how far a slack moves when the bound on which it rests is lifted. That drives it into the basis.
const far = 1 << 10

// Bound sets the bounds of a row. They may be infinite, and must not cross.
func (p *Program) Bound(row int32, low, high float64) {
	v := p.slack(row)
	if p.work++; p.lower[v] == -high && p.upper[v] == -low {
		return
	}
	if p.lower[v], p.upper[v] = -high, -low; p.position[v] >= 0 {
		p.suspects.add(p.position[v], 0)
		return
	}
	old := p.value[v]
	p.rest(v, p.reduced[v] < 0 || p.reduced[v] == 0 && math.IsInf(high, 1))
	if math.IsInf(p.value[v], 0) {
		p.value[v] = min(max(old, p.lower[v]), p.upper[v]) - far*p.direction[v]
		p.loose = append(p.loose, v)
	}
	p.shift.add(row, p.value[v]-old)
}

// Ban keeps a column at 0.
func (p *Program) Ban(column int32) {
	if p.upper[column] == 0 {
		return
	}
	p.upper[column], p.direction[column], p.banned = 0, 0, append(p.banned, column)
	if p.position[column] >= 0 {
		p.suspects.add(p.position[column], 0)
	}
}

// LiftBans frees all columns. One that would now be a bargain becomes dearer by as much, until the next restart.
func (p *Program) LiftBans() {
	for _, j := range p.banned {
		if p.upper[j] = math.Inf(1); p.position[j] < 0 {
			p.cost[j] -= min(p.reduced[j], 0)
			p.direction[j], p.reduced[j] = 1, max(p.reduced[j], 0)
		}
	}
	p.work += 3 * len(p.banned)
	p.banned = p.banned[:0]
}

// rest puts a variable outside the basis, on one of its bounds.
func (p *Program) rest(v int32, onUpper bool) {
	p.position[v], p.value[v], p.direction[v] = -1, p.lower[v], 1
	if onUpper {
		p.value[v], p.direction[v] = p.upper[v], -1
	}
	if p.lower[v] == p.upper[v] {
		p.direction[v] = 0
	}
}

// Bytes estimates the memory that the program holds.
func (p *Program) Bytes() int64 {
	return int64(48*p.entries + 100*len(p.columns) + 250*len(p.rows) + 24*cap(p.inverse.entries))
}

// Column returns the entries of a column, by row. Do not change them.
func (p *Program) Column(column int32) []Entry { return p.columns[column] }
