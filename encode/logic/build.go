package logic

import "slices"

// And returns the conjunction of the terms. Like all constructors it folds constants, and it
// leaves its arguments unchanged.
func (g *Graph) And(terms ...Term) Term { return g.and(terms, false) }

// Or returns the disjunction of the terms.
func (g *Graph) Or(terms ...Term) Term { return g.and(terms, true).Not() }

func (g *Graph) and(terms []Term, negate bool) Term {
	kept := g.scratch[:0]
	for _, t := range terms {
		switch t = t.NotIf(negate); t {
		case False:
			return False
		case True:
		default:
			kept = append(kept, t)
		}
	}
	g.scratch = kept
	slices.Sort(kept)
	kept = slices.Compact(kept)
	for i := 1; i < len(kept); i++ {
		if kept[i] == kept[i-1].Not() {
			return False
		}
	}
	switch len(kept) {
	case 0:
		return True
	case 1:
		return kept[0]
	}
	return g.gate(OpAnd, 0, kept)
}

// Xor returns a term that is true when a and b differ.
func (g *Graph) Xor(a, b Term) Term {
	negate := a.Negated() != b.Negated()
	a, b = min(a.Positive(), b.Positive()), max(a.Positive(), b.Positive())
	switch a {
	case b:
		return False.NotIf(negate)
	case True:
		return b.NotIf(!negate)
	}
	return g.gate(OpXor, 0, []Term{a, b}).NotIf(negate)
}

// Parity returns a term that is true when an odd number of the terms are.
func (g *Graph) Parity(terms ...Term) Term {
	switch len(terms) {
	case 0:
		return False
	case 1:
		return terms[0]
	}
	half := len(terms) / 2
	return g.Xor(g.Parity(terms[:half]...), g.Parity(terms[half:]...))
}

// Iff returns a term that is true when a and b agree.
func (g *Graph) Iff(a, b Term) Term { return g.Xor(a, b).Not() }

// Implies returns the implication from a to b.
func (g *Graph) Implies(a, b Term) Term { return g.Or(a.Not(), b) }

// IfThenElse returns a term that equals then where condition is true, and otherwise elsewhere.
func (g *Graph) IfThenElse(condition, then, otherwise Term) Term {
	if then == otherwise {
		return then
	}
	return g.Or(g.And(condition, then), g.And(condition.Not(), otherwise))
}

// AtLeast returns a term that is true when at least bound of the terms are. A repeated term counts
// each time. The order of the terms is kept, since encodings count neighbours together.
func (g *Graph) AtLeast(bound int, terms ...Term) Term {
	bound = max(bound, 0)
	var open []Term
	for _, t := range terms {
		if t == True {
			bound--
		} else if t != False {
			open = append(open, t)
		}
	}
	switch {
	case bound <= 0:
		return True
	case bound > len(open):
		return False
	case bound == 1:
		return g.Or(open...)
	case bound == len(open):
		return g.And(open...)
	}
	return g.gate(OpAtLeast, int32(bound), open)
}

// Import rebuilds a term of another graph in g, with each variable replaced by a term of g.
// It calls replace once for each variable that the term contains. The term has no linear constraint.
func (g *Graph) Import(from *Graph, root Term, replace func(Var) Term) Term {
	image := make([]Term, root.Node()+1)
	var operands []Term
	for _, t := range from.Cone(root) {
		operands = operands[:0]
		for _, o := range from.Operands(t) {
			operands = append(operands, image[o.Node()].NotIf(o.Negated()))
		}
		switch from.Op(t) {
		case OpVar:
			image[t.Node()] = replace(from.Var(t))
		case OpAnd:
			image[t.Node()] = g.And(operands...)
		case OpXor:
			image[t.Node()] = g.Xor(operands[0], operands[1])
		case OpAtLeast:
			image[t.Node()] = g.AtLeast(from.Bound(t), operands...)
		case OpWeighted:
			weights, bound := from.Weights(t)
			image[t.Node()] = g.Weighted(bound, operands, weights)
		case OpLinear:
			panic("logic: Import of a term with numeric variables")
		}
	}
	return image[root.Node()].NotIf(root.Negated())
}

// Cone returns the nodes of a term as positive terms, operands before their parents.
// It leaves out the constants.
func (g *Graph) Cone(root Term) []Term {
	used := make([]bool, root.Node()+1)
	used[root.Node()] = true
	var cone []Term
	for t := root.Positive(); t != True; t -= 2 {
		if used[t.Node()] {
			cone = append(cone, t)
			for _, o := range g.Operands(t) {
				used[o.Node()] = true
			}
		}
	}
	slices.Reverse(cone)
	return cone
}
