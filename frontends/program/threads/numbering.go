package threads

import (
	"encoding/binary"
	"iter"
	"slices"
)

// numbering gives values the numbers from 0 on.
type numbering[T comparable, ID ~int32] struct {
	values []T
	ids    map[T]ID
}

func (n *numbering[T, ID]) number(value T) (id ID, isNew bool) {
	if id, known := n.ids[value]; known {
		return id, false
	}
	if n.ids == nil {
		n.ids = map[T]ID{}
	}
	id, n.values = ID(len(n.values)), append(n.values, value)
	n.ids[value] = id
	return id, true
}

// growing yields all values, including those that are numbered meanwhile.
func (n *numbering[T, ID]) growing() iter.Seq2[ID, T] {
	return func(yield func(ID, T) bool) {
		for id := ID(0); int(id) < len(n.values) && yield(id, n.values[id]); {
			id++
		}
	}
}

func sortedSet[T ~int32](list []T) []T {
	slices.Sort(list)
	return slices.Compact(list)
}

// appendAll adds numbers to a key.
func appendAll[T ~int32](key []byte, numbers []T) []byte {
	for _, n := range numbers {
		key = binary.AppendUvarint(key, uint64(n))
	}
	return key
}
