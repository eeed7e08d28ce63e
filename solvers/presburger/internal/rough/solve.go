package rough

import "math"

// maxUpdates is how many pivots may go by before the basis is factorised again.
const maxUpdates = 100

func (f *factors) worn() bool {
	return len(f.updates) >= maxUpdates || len(f.entries)-f.fresh > 6*(f.fresh+len(f.upper))
}

// update replaces a column of the basis by one that solve has taken to the given entries.
func (f *factors) update(column int32, solved []Entry) {
	s := step{column: column, start: int32(len(f.entries))}
	for _, e := range solved {
		if e.At == column {
			s.pivot = e.Value
		} else {
			f.entries = append(f.entries, e)
		}
	}
	s.end = int32(len(f.entries))
	f.updates = append(f.updates, s)
}

func (f *factors) scatter(to []float64, factor float64, entries []Entry) {
	f.work += 4 + len(entries)
	for _, e := range entries {
		to[e.At] -= factor * e.Value
	}
}

func (f *factors) dot(with []float64, entries []Entry) (total float64) {
	f.work += 3 + len(entries)
	for _, e := range entries {
		total += with[e.At] * e.Value
	}
	return total
}

// solve finds the multiples of the basis's columns that add up to a vector by row. It clears the vector, and
// the result must be clear before.
func (f *factors) solve(vector, result []float64) {
	f.work += len(f.lower) + len(f.upper)
	for i := range f.lower {
		if s := &f.lower[i]; vector[s.row] != 0 {
			f.scatter(vector, vector[s.row], f.entries[s.start:s.end])
		}
	}
	for i := len(f.upper) - 1; i >= 0; i-- {
		s := &f.upper[i]
		if value := vector[s.row]; value != 0 {
			if vector[s.row] = 0; math.Abs(value) > negligible {
				result[s.column] = value / s.pivot
				f.scatter(vector, result[s.column], f.columns[s.column])
			}
		}
	}
	for i := range f.updates {
		if s := &f.updates[i]; math.Abs(result[s.column]) > negligible {
			result[s.column] /= s.pivot
			f.scatter(result, result[s.column], f.entries[s.start:s.end])
		}
	}
}

// solveTransposed is like solve for the basis's rows, and a vector by column.
func (f *factors) solveTransposed(vector, result []float64) {
	f.work += len(f.upper)
	for i := len(f.updates) - 1; i >= 0; i-- {
		s := &f.updates[i]
		vector[s.column] = (vector[s.column] - f.dot(vector, f.entries[s.start:s.end])) / s.pivot
	}
	for i := range f.upper {
		s := &f.upper[i]
		if value := vector[s.column]; value != 0 {
			if vector[s.column] = 0; math.Abs(value) > negligible {
				result[s.row] = value / s.pivot
				f.scatter(vector, result[s.row], f.entries[s.start:s.end])
			}
		}
	}
	for i := len(f.lower) - 1; i >= 0; i-- {
		s := &f.lower[i]
		result[s.row] -= f.dot(result, f.entries[s.start:s.end])
	}
}

// drain appends the entries of a vector that are not negligible, and clears it.
func (f *factors) drain(vector []float64, to []Entry) []Entry {
	f.work += len(vector)
	for i, value := range vector {
		if value != 0 {
			if vector[i] = 0; math.Abs(value) > negligible {
				to = append(to, Entry{int32(i), value})
			}
		}
	}
	f.work += 5 * len(to)
	return to
}
