package cnf

import (
	"encoding/binary"
	"math/bits"

	"github.com/reachsat/reachsat/encode/logic"
)

// requireCount makes an OpAtLeast term hold where guard is true, or everywhere if guard is 0.
func (e *Encoder) requireCount(guard Lit, t logic.Term) {
	lits, bound := e.implyingOperands(t), e.graph.Bound(t)
	if t.Negated() {
		bound = len(lits) - bound + 1
	}
	encode := e.options.Cardinality
	if encode == nil && e.options.Weighted {
		e.out.nativeCount(guard, lits, bound)
		return
	} else if encode == nil {
		encode = Totaliser
	}
	encode(Clauses{e, guard}, negateAll(lits), len(lits)-bound)
}

// Totaliser (Bailleux and Boufkhad, 2003) counts in a balanced tree.
func Totaliser(out Clauses, lits []Lit, k int) { out.atMost(lits, k, counter.totaliser) }

// SequentialCounter (Sinz, 2005) adds one literal at a time.
func SequentialCounter(out Clauses, lits []Lit, k int) { out.atMost(lits, k, counter.sequential) }

// SortingNetwork counts by odd-even merges.
func SortingNetwork(out Clauses, lits []Lit, k int) { out.atMost(lits, k, counter.sorter) }

// circuit returns the number of true literals in unary, at least up to limit.
type circuit func(c counter, lits []Lit, limit int) []Lit

// atMost bounds the output of a counter. That costs the length of the list times the bound, so it counts from the
// nearer end: "at most k are true" is "at least n-k are false".
func (c Clauses) atMost(lits []Lit, k int, build circuit) {
	e := c.encoder
	if least := len(lits) - k; k < least {
		e.out.addWhere(c.guard, e.count(lits, k+1, upwards, build)[k].Not())
	} else {
		e.out.addWhere(c.guard, e.count(negateAll(lits), least, downwards, build)[least-1])
	}
}

// direction is which way a counter's clauses propagate.
type direction uint8

const (
	upwards   direction = iota // k true inputs imply output k-1
	downwards                  // output k-1 implies k true inputs
)

// counterKey names a direction and a list of literals.
type counterKey string

// count lets the bounds on one list share a counter, which makes tightening a bound cost one clause.
func (e *Encoder) count(lits []Lit, limit int, d direction, build circuit) []Lit {
	key := e.key[:0]
	key = append(key, byte(d))
	for _, l := range lits {
		key = binary.LittleEndian.AppendUint32(key, uint32(l))
	}
	e.key = key
	if outputs := e.counters[counterKey(key)]; len(outputs) >= limit {
		return outputs
	}
	outputs := build(counter{&e.out, d}, lits, limit)
	e.counters[counterKey(key)] = outputs
	e.out.held += int64(len(key) + litBytes*len(outputs))
	e.out.commit()
	return outputs
}

// counter adds unary numbers. Each merge returns the first outputs of the sum, up to a limit, and needs
// no more than as many of each operand.
type counter struct {
	*builder
	direction direction
}

// tree merges the counts of the two halves of a list.
func tree(lits []Lit, limit int, merge func(left, right []Lit, limit int) []Lit) []Lit {
	if len(lits) == 1 {
		return lits
	}
	return merge(tree(lits[:len(lits)/2], limit, merge), tree(lits[len(lits)/2:], limit, merge), limit)
}

func (c counter) totaliser(lits []Lit, limit int) []Lit {
	c.afford("a totaliser", len(lits), int64(len(lits))*int64(limit))
	return tree(lits, limit, c.mergeDirectly)
}

func (c counter) sorter(lits []Lit, limit int) []Lit {
	depth := int64(bits.Len(uint(limit)))
	c.afford("a sorting network", len(lits), int64(len(lits))*depth*depth)
	return tree(lits, limit, c.mergeOddEven)
}

func (c counter) sequential(lits []Lit, limit int) []Lit {
	c.afford("a sequential counter", len(lits), 2*int64(len(lits))*int64(limit))
	sum := lits[:1]
	for i := 1; i < len(lits); i++ {
		sum = c.mergeDirectly(sum, lits[i:i+1], limit)
	}
	return sum
}

// mergeDirectly is the node of a totaliser: a clause for each pair of values.
func (c counter) mergeDirectly(left, right []Lit, limit int) []Lit {
	sum := c.newVars(min(len(left)+len(right), limit))
	clause := make([]Lit, 0, 3)
	for i := 0; i <= len(left); i++ {
		for j := 0; j <= len(right) && i+j <= len(sum); j++ {
			switch {
			case c.direction == upwards && i+j > 0:
				// At least i and at least j make at least i+j.
				clause = append(clause[:0], sum[i+j-1])
				if i > 0 {
					clause = append(clause, left[i-1].Not())
				}
				if j > 0 {
					clause = append(clause, right[j-1].Not())
				}
				c.add(clause...)
			case c.direction == downwards && i+j < len(sum):
				// At most i and at most j make at most i+j.
				clause = append(clause[:0], sum[i+j].Not())
				if i < len(left) {
					clause = append(clause, left[i])
				}
				if j < len(right) {
					clause = append(clause, right[j])
				}
				c.add(clause...)
			}
		}
	}
	return sum
}

// mergeOddEven is Batcher's merging network, without the comparators that feed no wanted output
// (Abío, Nieuwenhuis, Oliveras and Rodríguez-Carbonell, 2013).
func (c counter) mergeOddEven(left, right []Lit, limit int) []Lit {
	left, right = left[:min(len(left), limit)], right[:min(len(right), limit)]
	switch {
	case len(left) == 0:
		return right
	case len(right) == 0:
		return left
	case len(left) == 1 && len(right) == 1:
		return c.mergeDirectly(left, right, limit)
	}
	evens := c.mergeOddEven(alternate(left), alternate(right), limit/2+1)
	odds := c.mergeOddEven(alternate(left[1:]), alternate(right[1:]), limit/2)
	size := min(len(left)+len(right), limit)
	sum := append(make([]Lit, 0, size), evens[0])
	for i := 0; len(sum) < size; i++ {
		// At the very end one of the two may be missing.
		even, odd := evens[i+1:min(i+2, len(evens))], odds[i:min(i+1, len(odds))]
		sum = append(sum, c.mergeOddEven(even, odd, size-len(sum))...)
	}
	return sum
}

// alternate returns the first literal, the third and so on.
func alternate(lits []Lit) []Lit {
	if len(lits) <= 2 {
		return lits[:min(len(lits), 1)]
	}
	kept := make([]Lit, (len(lits)+1)/2)
	for i := range kept {
		kept[i] = lits[2*i]
	}
	return kept
}
