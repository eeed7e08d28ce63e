package prefix

import "math"

// rank is an element of a set, and its position in the order of a diagram's levels.
type rank int32

// family is a set of sets of ranks. Equal families have equal values.
type family int32

const (
	noSets   family = iota
	emptySet        // the family whose one member is the empty set
)

// families holds zero-suppressed decision diagrams (Minato, 1993).
type families struct {
	nodes  []familyNode
	unique map[familyNode]family
	unions map[[2]family]family
}

// familyNode splits a family on its least rank: the sets without it, and the rest of those with it.
type familyNode struct {
	rank          rank
	without, with family
}

func newFamilies() families {
	leaf := familyNode{rank: math.MaxInt32}
	return families{nodes: []familyNode{leaf, leaf}, unique: map[familyNode]family{}, unions: map[[2]family]family{}}
}

func (f *families) bytes() int64 { return 64*int64(len(f.nodes)) + 32*int64(len(f.unions)) }

func (f *families) node(r rank, without, with family) family {
	if with == noSets {
		return without
	}
	n := familyNode{r, without, with}
	id, ok := f.unique[n]
	if !ok {
		id = family(len(f.nodes))
		f.nodes, f.unique[n] = append(f.nodes, n), id
	}
	return id
}

func (f *families) union(a, b family) family {
	if a == b || a == noSets || b == noSets {
		return max(a, b)
	}
	key := [2]family{min(a, b), max(a, b)}
	result, ok := f.unions[key]
	if ok {
		return result
	}
	switch x, y := f.nodes[a], f.nodes[b]; {
	case x.rank < y.rank:
		result = f.node(x.rank, f.union(x.without, b), x.with)
	case y.rank < x.rank:
		result = f.node(y.rank, f.union(a, y.without), y.with)
	default:
		result = f.node(x.rank, f.union(x.without, y.without), f.union(x.with, y.with))
	}
	f.unions[key] = result
	return result
}

// join adds some ranks, which none of the sets has, to each of them.
func (f *families) join(sets family, ranks []rank) family {
	for _, r := range ranks {
		memo := map[family]family{}
		var insert func(family) family
		insert = func(sets family) family {
			n := f.nodes[sets]
			if n.rank > r {
				return f.node(r, noSets, sets)
			}
			result, ok := memo[sets]
			if !ok {
				result = f.node(n.rank, insert(n.without), insert(n.with))
				memo[sets] = result
			}
			return result
		}
		sets = insert(sets)
	}
	return sets
}
