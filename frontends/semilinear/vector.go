package semilinear

import (
	"cmp"
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
	"slices"
)

// MaxCount limits the magnitude of every count, so that adding two never wraps.
const MaxCount = 1<<62 - 1

// ErrOverflow says that work stopped at a count beyond [MaxCount].
var ErrOverflow = errors.New("a count goes beyond 2^62")

// Entry is one component of a vector.
type Entry struct {
	Axis  int
	Count int64
}

// Vector lists the components that are not 0, by increasing axis. Vectors are shared, and never changed.
// Those of a [Set] or a [Grammar] have no negative count.
type Vector []Entry

// Unit returns the vector with a 1 on one axis.
func Unit(axis int) Vector { return Vector{{axis, 1}} }

// Of returns the vector with these counts on axes 0, 1 and so on.
func Of(counts ...int64) Vector {
	var v Vector
	for axis, count := range counts {
		if count != 0 {
			v = append(v, Entry{axis, count})
		}
	}
	return v
}

// Gather adds up entries that may be in any order, be 0, and repeat an axis.
func Gather(entries ...Entry) (Vector, error) {
	sorted := slices.Clone(entries)
	slices.SortStableFunc(sorted, func(a, b Entry) int { return cmp.Compare(a.Axis, b.Axis) })
	v := Vector(sorted[:0])
	for _, e := range sorted {
		fits := inRange(e.Count)
		if last := len(v) - 1; last >= 0 && v[last].Axis == e.Axis {
			e.Count, v = e.Count+v[last].Count, v[:last]
		}
		if !fits || !inRange(e.Count) {
			return nil, ErrOverflow
		}
		if e.Count != 0 {
			v = append(v, e)
		}
	}
	if len(v) == 0 {
		return nil, nil
	}
	return v, nil
}

func inRange(count int64) bool { return -MaxCount <= count && count <= MaxCount }

func (v Vector) search(axis int) (int, bool) {
	return slices.BinarySearchFunc(v, axis, func(e Entry, axis int) int { return cmp.Compare(e.Axis, axis) })
}

// At returns the count on an axis.
func (v Vector) At(axis int) int64 {
	if i, found := v.search(axis); found {
		return v[i].Count
	}
	return 0
}

// Without returns the vector with 0 on an axis.
func (v Vector) Without(axis int) Vector {
	if i, found := v.search(axis); found {
		return slices.Concat(v[:i], v[i+1:])
	}
	return v
}

// Plus returns v + times*w. The factor may be negative.
func (v Vector) Plus(times int64, w Vector) (Vector, error) {
	if times == 0 || len(w) == 0 {
		return v, nil
	}
	sum := make(Vector, 0, len(v)+len(w))
	for _, e := range w {
		high, low := bits.Mul64(uint64(max(times, -times)), uint64(max(e.Count, -e.Count)))
		for e.Count *= times; len(v) > 0 && v[0].Axis <= e.Axis; v = v[1:] {
			if v[0].Axis == e.Axis {
				e.Count += v[0].Count
			} else {
				sum = append(sum, v[0])
			}
		}
		// A sum that wraps comes out beyond the range at the other end.
		if high != 0 || low > math.MaxInt64 || !inRange(e.Count) {
			return nil, ErrOverflow
		}
		if e.Count != 0 {
			sum = append(sum, e)
		}
	}
	return append(sum, v...), nil
}

// Project moves each count to the axis that a function gives, or drops it where that is negative.
// Counts that meet add up.
func (v Vector) Project(to func(axis int) int) (Vector, error) {
	var moved []Entry
	for _, e := range v {
		if e.Axis = to(e.Axis); e.Axis >= 0 {
			moved = append(moved, e)
		}
	}
	return Gather(moved...)
}

// Compare orders vectors totally, with the zero vector first.
func (v Vector) Compare(w Vector) int {
	return slices.CompareFunc(v, w, func(a, b Entry) int { return cmp.Or(cmp.Compare(a.Axis, b.Axis), cmp.Compare(a.Count, b.Count)) })
}

// Key returns a string that only equal vectors share.
func (v Vector) Key() string {
	key := make([]byte, 0, 32)
	for _, e := range v {
		key = binary.AppendVarint(binary.AppendUvarint(key, uint64(e.Axis)), e.Count)
	}
	return string(key)
}

// times returns how often w fits into v. Neither has a negative count.
func (v Vector) times(w Vector) int64 {
	times := int64(MaxCount)
	for _, e := range w {
		for len(v) > 0 && v[0].Axis < e.Axis {
			v = v[1:]
		}
		if len(v) == 0 || v[0].Axis != e.Axis || v[0].Count < e.Count {
			return 0
		}
		times = min(times, v[0].Count/e.Count)
	}
	return times
}

// less returns v - times*w, where w fits into v so often.
func (v Vector) less(times int64, w Vector) Vector {
	rest, _ := v.Plus(-times, w) // every count shrinks
	return rest
}
