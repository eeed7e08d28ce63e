package simplex

import "math"

// negligible is the size below which a computed coefficient is taken for rounding noise.
const negligible = 1e-11

// inverse is the inverse of a basis in product form: the identity, with one column replaced after another.
// Both solves skip the factors that they do not touch, which in the matrix of a net are nearly all.
type inverse struct {
	factors []factor
	entries []Entry // of the factors, but for their pivots
	links   []link  // by entry
	latest  []int32 // by row: its last entry, or -1
	work    int
}

type factor struct {
	row, from, to int32
	earlier       int32 // the last entry of the row in an earlier factor
	pivot         float64
	pending       float64 // during solveRow: the product of the entries with the vector
}

// link threads the entries of a row.
type link struct{ factor, earlier int32 }

func (b *inverse) reset(rows int) {
	b.factors, b.entries, b.links, b.latest = b.factors[:0], b.entries[:0], b.links[:0], b.latest[:0]
	for range rows {
		b.latest = append(b.latest, -1)
	}
}

// replace puts a column, as solveColumn has left it, in the position of a row.
func (b *inverse) replace(row int32, column *vector) {
	from := int32(len(b.entries))
	for _, i := range column.support {
		if i != row && math.Abs(column.at[i]) > negligible {
			b.links = append(b.links, link{int32(len(b.factors)), b.latest[i]})
			b.latest[i] = int32(len(b.entries))
			b.entries = append(b.entries, Entry{i, column.at[i]})
		}
	}
	b.factors = append(b.factors, factor{row: row, from: from, to: int32(len(b.entries)), earlier: b.latest[row], pivot: column.at[row]})
	b.work += 4 * len(column.support)
}

// solveColumn multiplies the inverse by a column.
func (b *inverse) solveColumn(v *vector) {
	for k := range b.factors {
		f := &b.factors[k]
		if value := v.at[f.row]; value > negligible || value < -negligible {
			v.at[f.row] = value / f.pivot
			v.addAll(b.entries[f.from:f.to], -v.at[f.row])
			b.work += 4 + int(f.to-f.from)
		}
	}
	b.work += len(b.factors) / 2
}

// solveRow multiplies a row by the inverse.
func (b *inverse) solveRow(v *vector) {
	for _, i := range v.support {
		b.spread(b.latest[i], v.at[i])
	}
	for k := len(b.factors) - 1; k >= 0; k-- {
		f := &b.factors[k]
		old := v.at[f.row]
		if old == 0 && f.pending == 0 {
			continue
		}
		change := (old-f.pending)/f.pivot - old
		if f.pending = 0; math.Abs(change) > negligible {
			v.add(f.row, change)
			b.spread(f.earlier, change)
		}
	}
	b.work += len(b.factors) / 2
}

// spread tells the factors in the thread of an entry that their row has changed.
func (b *inverse) spread(entry int32, change float64) {
	steps := 2
	for ; entry >= 0; entry = b.links[entry].earlier {
		b.factors[b.links[entry].factor].pending += change * b.entries[entry].Value
		steps++
	}
	b.work += 2 * steps
}
