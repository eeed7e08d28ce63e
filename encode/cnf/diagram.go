package cnf

import "slices"

// maxDiagramStates limits a decision diagram before its reduction. Finding out that it has more takes
// a fraction of a second and 64 MiB.
const maxDiagramStates = 1 << 23

// The leaves of a diagram are the two literals of variable 0, which no problem has.
const (
	neverReached  Lit = 0
	alwaysReached Lit = 1
)

// Diagram follows the decision diagram of the constraint.
func Diagram(out Clauses, sum Weighted) { out.requireWith(sum, out.encoder.out.diagram) }

// diagram encodes a normalised threshold by its reduced ordered decision diagram, heaviest literal first,
// with two clauses a node (Abío, Nieuwenhuis, Oliveras, Rodríguez-Carbonell and Mayer-Eichberger, 2012).
func (b *builder) diagram(guard Lit, t threshold) {
	slices.SortStableFunc(t.addends, func(a, b addend) int { return byWeight(b, a) })
	levels := b.shortfalls(t)
	var below, nodes []Lit
	for i, a := range slices.Backward(t.addends) {
		ifTrue, ifFalse := descent{levels[i+1], below}, descent{levels[i+1], below}
		var node, lastHigh, lastLow Lit
		for _, shortfall := range levels[i] {
			// The functions of one level are ordered by their shortfalls, so equal ones are neighbours.
			switch high, low := ifTrue.node(shortfall-a.weight), ifFalse.node(shortfall); {
			case high == low:
				node = high
			case high != lastHigh || low != lastLow:
				node, lastHigh, lastLow = b.decision(a.lit, high, low), high, low
			}
			nodes = append(nodes, node)
		}
		b.spend(len(nodes))
		below, nodes = nodes, below[:0]
	}
	b.addWhere(guard, below[0])
}

// shortfalls lists, before each addend and after the last, the weights that may still be missing and can
// still be made up, in ascending order.
func (b *builder) shortfalls(t threshold) [][]int64 {
	levels := append(make([][]int64, 0, len(t.addends)+1), []int64{t.bound})
	remaining, states := t.total(), 0
	var next []int64
	for i, a := range t.addends {
		remaining -= a.weight
		firstUnmet, _ := slices.BinarySearch(levels[i], a.weight+1)
		firstHopeless, _ := slices.BinarySearch(levels[i], remaining+1)
		skipped := levels[i][:firstHopeless]
		next = next[:0]
		for _, shortfall := range levels[i][firstUnmet:] {
			for shortfall -= a.weight; len(skipped) > 0 && skipped[0] <= shortfall; skipped = skipped[1:] {
				next = append(next, skipped[0])
			}
			next = append(next, shortfall)
		}
		next = slices.Compact(append(next, skipped...))
		if states += len(next); states > maxDiagramStates {
			b.refuse("the decision diagram of %d literals has over %d states; choose another encoding", len(t.addends), maxDiagramStates)
		}
		b.reserve(8 * int64(states+cap(next)))
		b.spend(len(next))
		levels = append(levels, slices.Clone(next))
	}
	return levels
}

// descent finds the nodes of a level for ascending shortfalls.
type descent struct {
	shortfalls []int64
	nodes      []Lit
}

func (d *descent) node(shortfall int64) Lit {
	if shortfall <= 0 {
		return alwaysReached
	}
	for ; len(d.shortfalls) > 0; d.shortfalls, d.nodes = d.shortfalls[1:], d.nodes[1:] {
		if d.shortfalls[0] == shortfall {
			return d.nodes[0]
		}
	}
	return neverReached
}

// decision returns a literal that implies high, and low too unless l is true. As low implies high,
// that is the whole choice between them.
func (b *builder) decision(l, high, low Lit) Lit {
	if high == alwaysReached && low == neverReached {
		return l
	}
	node := b.NewVar()
	if high != alwaysReached {
		b.add(node.Not(), high)
	}
	if low == neverReached {
		b.add(node.Not(), l)
	} else {
		b.add(node.Not(), l, low)
	}
	return node
}
