// Package rough is a revised simplex in floating point. Nothing that it finds is to be believed: it proposes
// points and refutations, which its caller confirms in exact arithmetic. It imports no other part of the solver.
package rough

import (
	"errors"
	"math"
	"slices"

	"github.com/reachsat/reachsat/internal/pace"
)

// ErrLost says that rounding or stalling has made it give up.
var ErrLost = errors.New("the simplex in floating point has lost its way")

// tolerance is how far a value may be out of bounds.
const tolerance = 1e-7

// LP has variables with bounds, and rows that each say "this sum less that variable is 0".
type LP struct {
	Bounds [][2]float64 // by variable: lower and upper, perhaps infinite; they may be changed between calls
	Values []float64    // by variable

	position []int32   // by variable: its index in basis, or -1
	costs    []float64 // by non-basic variable: its reduced cost
	columns  [][]Entry // by variable
	rows     [][]Entry // each ends with the variable that it defines
	basis    []int32
	norms    []float64 // by position: about the squared length of that row of the inverse
	terms    int

	factors
	stale  bool // the factors are not those of the basis
	priced bool // the costs are those of an objective
	round  uint64

	// Of the present pivot.
	multipliers []Entry // by row
	row         []Entry // by non-basic variable
	column      []Entry // by position

	// Clear between uses.
	byRow, byPosition, byVariable []float64
	touched                       []int32
}

// AddVariable adds the next variable, which is free and in no row.
func (p *LP) AddVariable(value float64) {
	p.Bounds, p.Values = append(p.Bounds, [2]float64{math.Inf(-1), math.Inf(1)}), append(p.Values, value)
	p.position, p.costs, p.columns, p.byVariable = append(p.position, -1), append(p.costs, 0), append(p.columns, nil), append(p.byVariable, 0)
}

// Used reports whether a variable is in a row.
func (p *LP) Used(v int32) bool { return len(p.columns[v]) > 0 }

// Basic reports whether a variable is in the basis.
func (p *LP) Basic(v int32) bool { return p.position[v] >= 0 }

// Define adds a row that makes a variable, which is in none, basic and equal to a sum. It keeps the sum.
func (p *LP) Define(v int32, sum []Entry) {
	p.addRow(append(sum, Entry{v, -1}))
	p.position[v], p.basis, p.norms = int32(len(p.basis)), append(p.basis, v), append(p.norms, 1)
	p.byRow, p.byPosition = append(p.byRow, 0), append(p.byPosition, 0)
}

func (p *LP) addRow(row []Entry) {
	for _, e := range row {
		p.columns[e.At] = append(p.columns[e.At], Entry{int32(len(p.rows)), e.Value})
	}
	p.rows, p.terms, p.stale = append(p.rows, row), p.terms+len(row), true
	p.work += 20 * len(row)
}

// SetBasis makes some variables basic, as many as there are rows.
func (p *LP) SetBasis(basis []int32) {
	for _, v := range p.basis {
		p.position[v] = -1
	}
	p.basis, p.stale = basis, true
	for i, v := range basis {
		p.position[v], p.norms[i] = int32(i), 1
	}
}

// Tidy drops the rows of basic variables without bounds, if that is much.
func (p *LP) Tidy() {
	idle := func(row []Entry) bool {
		v := row[len(row)-1].At
		return p.Basic(v) && math.IsInf(p.Bounds[v][0], 0) && math.IsInf(p.Bounds[v][1], 0)
	}
	spare := 0
	for _, row := range p.rows {
		if idle(row) {
			spare += len(row)
		}
	}
	if p.work += 3 * len(p.rows); spare <= p.terms/4 {
		return
	}
	rows := slices.DeleteFunc(p.rows, idle)
	for v := range p.columns {
		p.columns[v] = p.columns[v][:0]
	}
	p.rows, p.terms = rows[:0], 0
	for _, row := range rows {
		p.addRow(row)
	}
	p.SetBasis(slices.DeleteFunc(slices.Clone(p.basis), func(v int32) bool { return !p.Used(v) }))
	p.norms, p.byRow, p.byPosition = p.norms[:len(rows)], p.byRow[:len(rows)], p.byPosition[:len(rows)]
}

// Work returns the work that has not been reported yet, and leaves that to the caller.
func (p *LP) Work() pace.Work {
	work := p.work
	p.work = 0
	return pace.Work(work) * 3 / 4
}

// Bytes returns the memory that it holds, roughly.
func (p *LP) Bytes() int64 {
	return int64(100*len(p.Values) + 250*len(p.rows) + 48*p.terms + 40*cap(p.entries))
}
