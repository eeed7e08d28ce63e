package cnf

import (
	"math"
	"math/bits"

	"github.com/reachsat/reachsat/encode/encodings"
)

// Up to pairwiseLimit literals, a clause for each pair is no larger than any other encoding.
// The commander encoding cuts longer lists into groups of groupSize.
const (
	pairwiseLimit = 6
	groupSize     = 4
)

// atMostOne may overwrite lits. A repeated literal counts each time.
func (e *Encoder) atMostOne(lits []Lit) {
	b, n := &e.out, int64(len(lits))
	switch choice := e.options.AtMostOne; {
	case n < 2:
	case choice == encodings.AtMostOnePairwise:
		b.afford("the pairwise encoding", len(lits), n*(n-1)/2)
		b.pairwise(lits)
	case choice == encodings.AtMostOneSequential:
		b.ladder(lits)
	case choice == encodings.AtMostOneProduct:
		b.product(lits)
	case choice == encodings.AtMostOneBinary:
		b.bitwise(lits)
	case choice == encodings.AtMostOneNative && e.options.Weighted:
		b.nativeCount(0, negateAll(lits), len(lits)-1)
	default:
		b.commander(lits)
	}
}

func (b *builder) pairwise(lits []Lit) {
	for i, first := range lits {
		for _, second := range lits[:i] {
			b.add(first.Not(), second.Not())
		}
	}
}

// commander (Klieber and Kwon, 2007) is pairwise within each group, then the same among one variable
// for each group, which its members imply. It overwrites lits.
func (b *builder) commander(lits []Lit) {
	for len(lits) > pairwiseLimit {
		commanders := lits[:0]
		for ; len(lits) > 1; lits = lits[min(groupSize, len(lits)):] {
			group, commander := lits[:min(groupSize, len(lits))], b.NewVar()
			b.pairwise(group)
			for _, l := range group {
				b.add(l.Not(), commander)
			}
			commanders = append(commanders, commander)
		}
		lits = append(commanders, lits...)
	}
	b.pairwise(lits)
}

// ladder is the sequential encoding (Sinz, 2005): each literal excludes a variable that all earlier ones imply.
func (b *builder) ladder(lits []Lit) {
	earlier := lits[0]
	for i := 1; i < len(lits); i++ {
		if b.add(earlier.Not(), lits[i].Not()); i+1 < len(lits) {
			next := b.NewVar()
			b.add(earlier.Not(), next)
			b.add(lits[i].Not(), next)
			earlier = next
		}
	}
}

// product (Chen, 2010) lays the literals out in a grid, and allows one row and one column.
func (b *builder) product(lits []Lit) {
	if len(lits) <= pairwiseLimit {
		b.pairwise(lits)
		return
	}
	width := int(math.Ceil(math.Sqrt(float64(len(lits)))))
	rows, columns := b.newVars((len(lits)+width-1)/width), b.newVars(width)
	for i, l := range lits {
		b.add(l.Not(), rows[i/width])
		b.add(l.Not(), columns[i%width])
	}
	b.product(rows)
	b.product(columns)
}

// bitwise is the binary encoding (Frisch and others, 2005): each literal spells its position in shared bits.
func (b *builder) bitwise(lits []Lit) {
	position := b.newVars(bits.Len(uint(len(lits) - 1)))
	b.afford("the binary encoding", len(lits), int64(len(lits))*int64(len(position)))
	for i, l := range lits {
		for j, bit := range position {
			b.add(l.Not(), bit.notIf(i>>j&1 == 0))
		}
	}
}
