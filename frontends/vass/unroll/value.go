package unroll

import (
	"slices"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
)

// value is the tokens of a place at some point of a path: a Boolean term, or else a sum plus a constant.
type value struct {
	boolean bool
	marked  logic.Term

	sum      linear.Sum
	constant petri.Tokens
	most     petri.Tokens // or Unlimited
	drained  bool         // it has lost tokens since the formula last said that it is not negative
}

const valueBytes = 56

// maxSum is the length at which a sum gets a variable. That costs the simplex a pivot, but keeps a path linear in size.
const maxSum = 24

func variable(v linear.Var) value {
	return value{sum: linear.Sum{{Coefficient: 1, Var: v}}, most: petri.Unlimited}
}

func (p *Path) require(terms ...logic.Term) {
	if !slices.Contains(terms, logic.True) {
		p.formula.Add(logic.AtLeastOne, terms...)
	}
}

// admits reports false if the value is known not to suit a move.
func (v *value) admits(t touch) bool {
	if v.boolean {
		return (t.Need == 0 || t.Need == 1 && v.marked != logic.False) && (t.Limit > 1 || t.Limit == 1 && v.marked != logic.True)
	}
	return t.Need <= v.most && t.Need < t.Limit && (len(v.sum) > 0 || v.constant < t.Limit)
}

func (p *Path) atLeast(v value, bound petri.Tokens) logic.Term {
	switch {
	case bound <= 0:
		return logic.True
	case v.boolean && bound == 1:
		return v.marked
	case v.boolean || bound > v.most || bound == petri.Unlimited:
		return logic.False
	}
	return p.graph.Compare(v.sum, linear.GreaterOrEqual, int64(bound-v.constant))
}

// plus returns the value after some changes.
func (v value) plus(changes ...linear.Monomial) value {
	v.sum = append(slices.Clip(v.sum), changes...)
	for _, m := range changes {
		if m.Coefficient > 0 {
			v.most = petri.Unlimited
		} else {
			v.drained = true
		}
	}
	return v
}

// settle says that a value is not negative, and shortens it.
func (p *Path) settle(v value) value {
	if len(v.sum) > maxSum {
		named := variable(p.name(v))
		named.most = v.most
		return named
	}
	if v.drained {
		p.require(p.graph.Compare(v.sum, linear.GreaterOrEqual, int64(-v.constant)))
		v.drained = false
	}
	return v
}

// name returns a natural number that equals a value.
func (p *Path) name(v value) linear.Var {
	if !v.boolean {
		n := p.graph.NewNumber(linear.Naturals())
		p.require(p.equals(n, v))
		return n
	}
	n, ok := p.bits[v.marked]
	if !ok {
		n = p.graph.NewNumber(bit())
		p.bits[v.marked] = n
		set := p.atLeast(variable(n), 1)
		p.require(set.Not(), v.marked)
		p.require(set, v.marked.Not())
	}
	return n
}

func bit() linear.Domain {
	return linear.Domain{Integer: true, Lower: linear.At(0), Upper: linear.At(1)}
}

func (p *Path) equals(n linear.Var, v value) logic.Term {
	return p.graph.Compare(append(slices.Clip(v.sum), linear.Monomial{Coefficient: -1, Var: n}), linear.Equal, int64(-v.constant))
}

// combine returns a sum of places plus a constant, which may be negative.
func (p *Path) combine(state []value, sum petri.Sum, constant petri.Tokens) value {
	total := value{constant: constant}
	for _, a := range sum {
		v := state[a.Place]
		if v.boolean && v.marked.IsConstant() {
			v = value{constant: petri.Tokens(logic.False - v.marked)}
		}
		constant, fits := petri.MulAdd(a.Weight, v.constant, total.constant)
		scaled := make(linear.Sum, len(v.sum))
		for i, m := range v.sum {
			product, ok := petri.MulAdd(a.Weight, petri.Tokens(m.Coefficient), 0)
			scaled[i], fits = linear.Monomial{Coefficient: int64(product), Var: m.Var}, fits && ok
		}
		if v.boolean || !fits {
			constant, scaled = total.constant, linear.Sum{{Coefficient: int64(a.Weight), Var: p.name(v)}}
		}
		total.constant, total.sum = constant, append(total.sum, scaled...)
	}
	return total
}

// holds returns the term for an inequality in a state.
func (p *Path) holds(state []value, i petri.Inequality) logic.Term {
	if len(i.Sum) == 1 && i.Sum[0].Weight == 1 {
		return p.atLeast(state[i.Sum[0].Place], i.Bound)
	}
	terms, weights, total, bound := make([]logic.Term, len(i.Sum)), make([]int64, len(i.Sum)), petri.Tokens(0), i.Bound
	for at, a := range i.Sum {
		size := max(a.Weight, -a.Weight)
		if total += size; !state[a.Place].boolean || total > logic.MaxTotalWeight {
			v := p.combine(state, i.Sum, 0)
			return p.graph.Compare(v.sum, linear.GreaterOrEqual, int64(i.Bound-v.constant))
		}
		terms[at], weights[at], bound = state[a.Place].marked.NotIf(a.Weight < 0), int64(size), bound-min(a.Weight, 0)
	}
	return p.graph.Weighted(int64(bound), terms, weights)
}
