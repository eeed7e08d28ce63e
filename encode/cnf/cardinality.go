package cnf

import (
	"fmt"

	"github.com/reachsat/reachsat/encode/logic"
)

// Up to pairwiseLimit literals, a clause for each pair is no larger than any other encoding.
// Longer lists are cut into groups of groupSize.
const (
	pairwiseLimit = 6
	groupSize     = 4
)

// atMostOne is the commander encoding (Klieber and Kwon, 2007): pairwise within each group, then
// the same among one variable for each group, which its members imply. It overwrites lits.
func (p *Problem) atMostOne(lits []Lit) {
	for len(lits) > pairwiseLimit {
		commanders := lits[:0]
		for ; len(lits) > 1; lits = lits[min(groupSize, len(lits)):] {
			group, commander := lits[:min(groupSize, len(lits))], p.NewVar()
			p.pairwise(group)
			for _, l := range group {
				p.Add(l.Not(), commander)
			}
			commanders = append(commanders, commander)
		}
		lits = append(commanders, lits...)
	}
	p.pairwise(lits)
}

func (p *Problem) pairwise(lits []Lit) {
	for i, a := range lits {
		for _, b := range lits[:i] {
			p.Add(a.Not(), b.Not())
		}
	}
}

// counterKey names a list of literals.
type counterKey string

// implyingCount returns a literal that implies an OpAtLeast term. "At least k are true" is "fewer
// than n-k+1 are false", so every such term is an upper bound on some count. Bounds on one list
// share a counter, which makes tightening a bound cost one clause.
func (e *Encoder) implyingCount(t logic.Term) Lit {
	operands, tooMany := e.graph.Operands(t), e.graph.Bound(t)
	if !t.Negated() {
		tooMany = len(operands) - tooMany + 1
	}
	counted := make([]Lit, len(operands))
	for i, o := range operands {
		counted[i] = e.implying(o.NotIf(t.Negated())).Not()
	}
	// A counter costs the length of the list times the bound, so count from the nearer end.
	direction := upwards
	if 2*tooMany > len(counted)+1 {
		direction, tooMany = downwards, len(counted)-tooMany+1
		for i, l := range counted {
			counted[i] = l.Not()
		}
	}
	key := counterKey(fmt.Sprint(direction, counted))
	if len(e.counters[key]) < tooMany {
		e.counters[key] = e.Problem.totalise(counted, tooMany, direction)
	}
	if direction == downwards {
		return e.counters[key][tooMany-1]
	}
	return e.counters[key][tooMany-1].Not()
}

// direction is which way a counter's clauses propagate.
type direction bool

const (
	upwards   direction = true  // k true inputs imply output k-1
	downwards direction = false // output k-1 implies k true inputs
)

// totalise counts lits in unary, up to limit (Bailleux and Boufkhad, 2003).
func (p *Problem) totalise(lits []Lit, limit int, d direction) []Lit {
	if len(lits) == 1 {
		return lits
	}
	left, right := p.totalise(lits[:len(lits)/2], limit, d), p.totalise(lits[len(lits)/2:], limit, d)
	sum := make([]Lit, min(len(left)+len(right), limit))
	for i := range sum {
		sum[i] = p.NewVar()
	}
	clause := make([]Lit, 0, 3)
	for i := 0; i <= len(left); i++ {
		for j := 0; j <= len(right) && i+j <= len(sum); j++ {
			switch {
			case d == upwards && i+j > 0:
				// At least i and at least j make at least i+j.
				clause = append(clause[:0], sum[i+j-1])
				if i > 0 {
					clause = append(clause, left[i-1].Not())
				}
				if j > 0 {
					clause = append(clause, right[j-1].Not())
				}
				p.Add(clause...)
			case d == downwards && i+j < len(sum):
				// At most i and at most j make at most i+j.
				clause = append(clause[:0], sum[i+j].Not())
				clause = append(clause, left[i:min(i+1, len(left))]...)
				clause = append(clause, right[j:min(j+1, len(right))]...)
				p.Add(clause...)
			}
		}
	}
	return sum
}
