package simplex

import (
	"math"
	"slices"
)

// Entry is a coefficient of a row or a column.
type Entry struct {
	Index int32
	Value float64
}

// vector is a dense array that knows where it may differ from zero.
type vector struct {
	at      []float64
	listed  []bool
	support []int32
}

func (v *vector) extend(n int) {
	v.at, v.listed = resized(v.at, n), resized(v.listed, n)
}

func (v *vector) add(i int32, value float64) {
	if !v.listed[i] {
		v.listed[i], v.support = true, append(v.support, i)
	}
	v.at[i] += value
}

func (v *vector) addAll(entries []Entry, factor float64) {
	at, listed, support := v.at, v.listed, v.support
	for _, e := range entries {
		if !listed[e.Index] {
			listed[e.Index], support = true, append(support, e.Index)
		}
		at[e.Index] += factor * e.Value
	}
	v.support = support
}

func (v *vector) clear() {
	for _, i := range v.support {
		v.at[i], v.listed[i] = 0, false
	}
	v.support = v.support[:0]
}

// list finds the support of a vector that was clear, and then written to directly. It must be cleared before an add.
func (v *vector) list() {
	support, n := slices.Grow(v.support, len(v.at))[:len(v.at)], 0
	for i, value := range v.at {
		// Written so that it compiles to no branch, which would be a coin toss.
		support[n] = int32(i)
		if math.Float64bits(value) != 0 {
			n++
		}
	}
	v.support = support[:n]
}
