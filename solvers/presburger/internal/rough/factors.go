package rough

import (
	"math"
	"slices"
)

// Entry is a coefficient of a sparse vector.
type Entry struct {
	At    int32
	Value float64
}

// step is one elimination: a pivot, and its other entries in an array of them.
type step struct {
	row, column int32
	start, end  int32
	pivot       float64
}

// factors solves equations in a basis, by its sparse LU factors and the product form of the updates since.
type factors struct {
	lower, upper, updates []step
	entries               []Entry
	fresh                 int // how many of the entries are not of updates

	// By column: first the entries that have gone into U, then those that are still to be eliminated.
	columns [][]Entry
	frozen  []int32 // how many are in U, or -1 once the column is done

	patterns   [][]int32 // by row: the columns that have had an entry in it
	rowCounts  []int32
	rest       []int32 // includes the columns that are not done
	singletons []int32 // columns, and the complements of rows
	work       int     // in steps of an inner loop
}

const (
	negligible = 1e-11
	stability  = 0.1 // the least pivot, relative to the greatest entry of its column
)

func resize[T any](s []T, n int) []T { return slices.Grow(s[:min(n, cap(s))], max(0, n-cap(s)))[:n] }

// factorise reports false if the basis seems singular.
func (f *factors) factorise(basis []int32, columnOf [][]Entry) bool {
	n := len(basis)
	f.lower, f.upper, f.updates, f.entries = f.lower[:0], f.upper[:0], f.updates[:0], f.entries[:0]
	f.columns, f.frozen, f.patterns, f.rowCounts = resize(f.columns, n), resize(f.frozen, n), resize(f.patterns, n), resize(f.rowCounts, n)
	f.rest, f.singletons = f.rest[:0], f.singletons[:0]
	for i := range n {
		f.patterns[i], f.frozen[i] = f.patterns[i][:0], 0
	}
	for j, v := range basis {
		f.columns[j], f.rest = append(f.columns[j][:0], columnOf[v]...), append(f.rest, int32(j))
		for _, e := range columnOf[v] {
			f.patterns[e.At] = append(f.patterns[e.At], int32(j))
		}
		f.work += 60 + 25*len(columnOf[v])
	}
	for i, pattern := range f.patterns {
		if f.rowCounts[i] = int32(len(pattern)); len(pattern) == 1 {
			f.singletons = append(f.singletons, ^int32(i))
		}
	}
	for j, column := range f.columns {
		if len(column) == 1 {
			f.singletons = append(f.singletons, int32(j))
		}
	}
	for range n {
		j := f.chooseColumn()
		at := f.chooseEntry(j)
		if at < 0 {
			return false
		}
		f.eliminate(j, at)
	}
	f.fresh = len(f.entries)
	return true
}

func (f *factors) active(j int32) []Entry { return f.columns[j][f.frozen[j]:] }

// chooseColumn returns one whose elimination fills nothing in, or else a short one.
func (f *factors) chooseColumn() int32 {
	for len(f.singletons) > 0 {
		j := f.singletons[len(f.singletons)-1]
		f.singletons = f.singletons[:len(f.singletons)-1]
		if row := ^j; row >= 0 && f.rowCounts[row] == 1 {
			j = f.patterns[row][slices.IndexFunc(f.patterns[row], func(j int32) bool { return f.frozen[j] >= 0 })]
		}
		if j >= 0 && f.frozen[j] >= 0 {
			return j
		}
	}
	best, least := int32(-1), math.MaxInt
	for i := len(f.rest) - 1; i >= 0 && least > 2; i-- {
		f.work += 3
		if j := f.rest[i]; f.frozen[j] < 0 {
			f.rest[i], f.rest = f.rest[len(f.rest)-1], f.rest[:len(f.rest)-1]
		} else if length := len(f.active(j)); length < least {
			best, least = j, length
		}
	}
	return best
}

// chooseEntry returns the index of a stable pivot in a short row, or -1.
func (f *factors) chooseEntry(j int32) int {
	column, greatest, best := f.active(j), 1e-8, -1
	for _, e := range column {
		greatest = max(greatest, math.Abs(e.Value))
	}
	for i, e := range column {
		if math.Abs(e.Value) >= stability*greatest && (best < 0 || f.rowCounts[e.At] < f.rowCounts[column[best].At]) {
			best = i
		}
	}
	return best
}

func (f *factors) eliminate(j int32, at int) {
	column, start := f.active(j), int32(len(f.entries))
	row, pivot := column[at].At, column[at].Value
	for _, e := range column {
		if e.At != row {
			f.entries = append(f.entries, Entry{e.At, e.Value / pivot})
			if f.rowCounts[e.At]--; f.rowCounts[e.At] == 1 {
				f.singletons = append(f.singletons, ^e.At)
			}
		}
	}
	multipliers, middle := f.entries[start:], int32(len(f.entries))
	if start < middle {
		f.lower = append(f.lower, step{row: row, start: start, end: middle})
	}
	f.columns[j], f.frozen[j], f.rowCounts[row] = f.columns[j][:f.frozen[j]], -1, 0
	for _, other := range f.patterns[row] {
		if f.frozen[other] < 0 {
			continue
		}
		entries := f.active(other)
		i := indexOf(entries, row)
		entries[0], entries[i] = entries[i], entries[0]
		f.frozen[other]++
		if value := entries[0].Value; math.Abs(value) > negligible {
			f.entries = append(f.entries, Entry{other, value})
			f.subtract(other, value, multipliers)
		}
		if len(f.active(other)) == 1 {
			f.singletons = append(f.singletons, other)
		}
	}
	f.upper = append(f.upper, step{row, j, middle, int32(len(f.entries)), pivot})
}

func (f *factors) subtract(j int32, factor float64, multipliers []Entry) {
	f.work += len(multipliers) * (6 + len(f.active(j))/2)
	for _, m := range multipliers {
		if i := indexOf(f.active(j), m.At); i >= 0 {
			f.active(j)[i].Value -= factor * m.Value
			continue
		}
		f.columns[j], f.patterns[m.At] = append(f.columns[j], Entry{m.At, -factor * m.Value}), append(f.patterns[m.At], j)
		f.rowCounts[m.At]++
	}
}

func indexOf(entries []Entry, at int32) int {
	for i := range entries {
		if entries[i].At == at {
			return i
		}
	}
	return -1
}
