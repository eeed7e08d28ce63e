package reach

import (
	"math/bits"
	"slices"
)

// Sets and tuples are gathered on the expander's stack of items, and copied off it when complete.

func (x *expander) push(items ...value) {
	x.items = append(x.items, items...)
	x.spend(len(items))
}

// popList pops the items from base on, in their order.
func (x *expander) popList(base int) value {
	items := x.items[base:]
	x.items = x.items[:base]
	if len(items) == 0 {
		return value{}
	}
	x.allocate(valueBytes * len(items))
	return value{parts: &parts{items: slices.Clone(items)}}
}

// popSet pops the items from base on, as a set.
func (x *expander) popSet(base int) value {
	x.items = x.items[:base+len(sortDistinct(x.items[base:]))]
	return x.popList(base)
}

// sortDistinct sorts items in place and drops the repeated ones.
func sortDistinct(items []value) []value {
	const fewItems = 32
	if len(items) > fewItems {
		if sorted, ok := sortDense(items); ok {
			return sorted
		}
	}
	slices.SortFunc(items, compare)
	return slices.CompactFunc(items, func(a, b value) bool { return compare(a, b) == 0 })
}

// sortDense does the work of sortDistinct in linear time, if the items are numbers of which a
// bitmap is no larger than they are. That is so for any sizeable part of a net or a prefix.
func sortDense(items []value) ([]value, bool) {
	var greatest int64
	for _, v := range items {
		if v.parts != nil || v.number < 0 || v.number/64 >= int64(len(items)) {
			return nil, false
		}
		greatest = max(greatest, v.number)
	}
	present := make([]uint64, greatest/64+1)
	for _, v := range items {
		present[v.number/64] |= 1 << (v.number % 64)
	}
	items = items[:0]
	for i, word := range present {
		for ; word != 0; word &= word - 1 {
			items = append(items, scalar(64*i+bits.TrailingZeros64(word)))
		}
	}
	return items, true
}

// search returns the index of the first item of a set that is not less than v, and whether it is v.
func search(set []value, v value) (int, bool) {
	low, high := 0, len(set)
	for low < high {
		middle := int(uint(low+high) / 2)
		less := set[middle].number < v.number
		if set[middle].parts != v.parts {
			less = compare(set[middle], v) < 0
		}
		if less {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(set) && compare(set[low], v) == 0
}

// restrict returns the elements of a that are in b or, with inside false, those that are not.
func (x *expander) restrict(a, b value, inside bool) value {
	if inside && len(a.items()) > len(b.items()) {
		a, b = b, a
	}
	x.spend(len(a.items()))
	base, rest := len(x.items), b.items()
	for _, v := range a.items() {
		i, found := search(rest, v)
		if rest = rest[i:]; found == inside {
			x.items = append(x.items, v)
		}
	}
	if len(x.items)-base == len(a.items()) {
		x.items = x.items[:base]
		return a
	}
	return x.popList(base)
}

// includes reports whether every element of part is in whole.
func (x *expander) includes(whole, part value) bool {
	return len(x.restrict(part, whole, true).items()) == len(part.items())
}

// combineSets evaluates a chain of set operators. It takes a run of unions or of differences in
// one step, which keeps a long run from costing quadratic time.
func (x *expander) combineSets(operands []*node) value {
	result := x.eval(operands[0])
	for rest := operands[1:]; len(rest) > 0; {
		joiner, run := rest[0].joinedBy, 1
		for joiner != tokenTimes && run < len(rest) && rest[run].joinedBy == joiner {
			run++
		}
		switch joiner {
		case tokenPlus:
			result = x.union(result, rest[:run])
		default:
			result = x.restrict(result, x.union(x.eval(rest[0]), rest[1:run]), joiner == tokenTimes)
		}
		rest = rest[run:]
	}
	return result
}

func (x *expander) union(first value, others []*node) value {
	if len(others) == 0 {
		return first
	}
	base := len(x.items)
	x.push(first.items()...)
	for _, o := range others {
		x.push(x.eval(o).items()...)
	}
	return x.popSet(base)
}
