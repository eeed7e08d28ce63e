package cnf

import (
	"math"
	"math/bits"
)

// Up to pairwiseLimit literals, a clause for each pair is no larger than any other encoding.
// The commander encoding cuts longer lists into groups of groupSize.
const (
	pairwiseLimit = 6
	groupSize     = 4
)

// atMostOne may overwrite lits. A repeated literal counts each time.
func (e *Encoder) atMostOne(lits []Lit) {
	if len(lits) < 2 {
		return
	} else if encode := e.options.AtMostOne; encode != nil {
		encode(Clauses{encoder: e}, lits)
	} else {
		Commander(Clauses{encoder: e}, lits)
	}
}

// NativeAtMostOne is a weighted constraint for a target that takes one, and otherwise [Commander].
func NativeAtMostOne(out Clauses, lits []Lit) {
	if e := out.encoder; e.options.Weighted {
		e.out.nativeCount(out.guard, negateAll(lits), len(lits)-1)
	} else {
		Commander(out, lits)
	}
}

// Pairwise has a clause for each pair.
func Pairwise(out Clauses, lits []Lit) {
	n := int64(len(lits))
	out.encoder.out.afford("the pairwise encoding", len(lits), n*(n-1)/2)
	out.pairwise(lits)
}

func (c Clauses) pairwise(lits []Lit) {
	for i, first := range lits {
		for _, second := range lits[:i] {
			c.add(first.Not(), second.Not())
		}
	}
}

// Commander (Klieber and Kwon, 2007) is pairwise within each group, then the same among one variable
// for each group, which its members imply.
func Commander(out Clauses, lits []Lit) {
	for len(lits) > pairwiseLimit {
		commanders := lits[:0]
		for ; len(lits) > 1; lits = lits[min(groupSize, len(lits)):] {
			group, commander := lits[:min(groupSize, len(lits))], out.NewVar()
			out.pairwise(group)
			for _, l := range group {
				out.add(l.Not(), commander)
			}
			commanders = append(commanders, commander)
		}
		lits = append(commanders, lits...)
	}
	out.pairwise(lits)
}

// Ladder is the sequential encoding (Sinz, 2005): each literal excludes a variable that all earlier ones imply.
func Ladder(out Clauses, lits []Lit) {
	earlier := lits[0]
	for i := 1; i < len(lits); i++ {
		if out.add(earlier.Not(), lits[i].Not()); i+1 < len(lits) {
			next := out.NewVar()
			out.add(earlier.Not(), next)
			out.add(lits[i].Not(), next)
			earlier = next
		}
	}
}

// Product (Chen, 2010) lays the literals out in a grid, and allows one row and one column.
func Product(out Clauses, lits []Lit) {
	if len(lits) <= pairwiseLimit {
		out.pairwise(lits)
		return
	}
	width := int(math.Ceil(math.Sqrt(float64(len(lits)))))
	rows, columns := out.encoder.out.newVars((len(lits)+width-1)/width), out.encoder.out.newVars(width)
	for i, l := range lits {
		out.add(l.Not(), rows[i/width])
		out.add(l.Not(), columns[i%width])
	}
	Product(out, rows)
	Product(out, columns)
}

// Bitwise is the binary encoding (Frisch and others, 2005): each literal spells its position in shared bits.
func Bitwise(out Clauses, lits []Lit) {
	position := out.encoder.out.newVars(bits.Len(uint(len(lits) - 1)))
	out.encoder.out.afford("the binary encoding", len(lits), int64(len(lits))*int64(len(position)))
	for i, l := range lits {
		for j, bit := range position {
			out.add(l.Not(), bit.notIf(i>>j&1 == 0))
		}
	}
}
