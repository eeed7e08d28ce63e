package cnf

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// adderKey names a list of addends.
type adderKey string

// Adder sums the weights in binary.
func Adder(out Clauses, sum Weighted) { out.requireWith(sum, out.encoder.requireByAdder) }

// requireByAdder compares the binary sum of a normalised threshold with its bound (Warners, 1998; Eén and
// Sörensson, 2006). All bounds on one sum share the adder, whether from below or from above.
func (e *Encoder) requireByAdder(guard Lit, t threshold) {
	// At least k of the weight is true when at most the rest is false.
	fromAbove, total := t.addends[0].lit.Negated(), t.total()
	key := e.key[:0]
	for i, a := range t.addends {
		t.addends[i].lit = a.lit.notIf(fromAbove)
		key = binary.LittleEndian.AppendUint32(key, uint32(t.addends[i].lit))
		key = binary.AppendUvarint(key, uint64(a.weight))
	}
	e.key = key
	sum, known := e.adders[adderKey(key)]
	if !known {
		sum = e.out.addUp(t.addends, bits.Len64(uint64(total)))
		e.adders[adderKey(key)] = sum
		e.out.held += int64(len(key) + litBytes*len(sum))
		e.out.commit()
	}
	if fromAbove {
		e.out.binaryAtMost(guard, sum, total-t.bound)
	} else {
		e.out.binaryAtLeast(guard, sum, t.bound)
	}
}

// fullAdderClauses is what it costs to take one bit out of a sum.
const fullAdderClauses = 14

// addUp returns the bits of a sum, lowest first, which fits in so many.
func (b *builder) addUp(addends []addend, width int) []Lit {
	inputs := int64(0)
	for _, a := range addends {
		inputs += int64(bits.OnesCount64(uint64(a.weight)))
	}
	b.afford("an adder", len(addends), fullAdderClauses*inputs)
	sum := make([]Lit, width)
	var column, carries []Lit
	for place := range sum {
		column, carries = append(column[:0], carries...), carries[:0]
		for _, a := range addends {
			if a.weight>>place&1 != 0 {
				column = append(column, a.lit)
			}
		}
		if len(column) == 0 {
			column = append(column, b.NewVar())
			b.add(column[0].Not())
		}
		// Taking the oldest bits first keeps the circuit shallow.
		for next := 0; next+1 < len(column); {
			taken, low, carry := column[next:min(next+3, len(column))], b.NewVar(), b.NewVar()
			if len(taken) == 3 {
				b.fullAdder(taken[0], taken[1], taken[2], low, carry)
			} else {
				b.halfAdder(taken[0], taken[1], low, carry)
			}
			column, carries, next = append(column, low), append(carries, carry), next+len(taken)
		}
		sum[place] = column[len(column)-1]
	}
	return sum
}

func (b *builder) fullAdder(x, y, z, low, carry Lit) {
	// Negating all inputs negates both outputs.
	for range 2 {
		b.add(x, y, z, low.Not())
		b.add(x, y.Not(), z.Not(), low.Not())
		b.add(x.Not(), y, z.Not(), low.Not())
		b.add(x.Not(), y.Not(), z, low.Not())
		b.add(x, y, carry.Not())
		b.add(x, z, carry.Not())
		b.add(y, z, carry.Not())
		x, y, z, low, carry = x.Not(), y.Not(), z.Not(), low.Not(), carry.Not()
	}
}

func (b *builder) halfAdder(x, y, low, carry Lit) {
	b.add(x, y, low.Not())
	b.add(x.Not(), y.Not(), low.Not())
	b.add(x.Not(), y, low)
	b.add(x, y.Not(), low)
	b.add(x, carry.Not())
	b.add(y, carry.Not())
	b.add(x.Not(), y.Not(), carry)
}

// binaryAtLeast compares a number with the bound's lowest bits: where the bound has a 1, the number has
// a 1 too, or has one higher up where the bound has none.
func (b *builder) binaryAtLeast(guard Lit, number []Lit, bound int64) {
	exceeds := make([]Lit, 0, len(number))
	for place, bit := range slices.Backward(number) {
		if bound>>place&1 == 0 {
			exceeds = append(exceeds, bit)
		} else {
			b.addWhere(guard, append(exceeds, bit)...)
		}
	}
}

// binaryAtMost uses that complementing two numbers reverses their order.
func (b *builder) binaryAtMost(guard Lit, number []Lit, bound int64) {
	b.binaryAtLeast(guard, negateAll(slices.Clone(number)), ^bound)
}
