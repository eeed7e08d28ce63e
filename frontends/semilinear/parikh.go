package semilinear

import (
	"context"
	"maps"
	"slices"
)

// Image gives the Parikh images of a grammar's symbols: the sets of the yields of their derivations.
// It computes only those that a question depends on, once. It is not safe for concurrent use.
type Image struct {
	grammar *Grammar
	rules   [][]int // by head, those that are part of some derivation
	sets    []Set   // nil until known, and for a symbol with no derivation
	empty   []*Derivation
	derived map[goal]*Derivation
}

// Parikh prepares the images of a grammar, in linear time. The grammar must not change afterwards.
func Parikh(g *Grammar) *Image {
	im := &Image{
		grammar: g, rules: make([][]int, g.Symbols), sets: make([]Set, g.Symbols),
		empty: g.derivations(func(r Rule) bool { return len(r.Yield) == 0 }), derived: map[goal]*Derivation{},
	}
	some := g.derivations(func(Rule) bool { return true })
	for r, rule := range g.Rules {
		if !slices.ContainsFunc(rule.Body, func(symbol int) bool { return some[symbol] == nil }) {
			im.rules[rule.Head] = append(im.rules[rule.Head], r)
		}
	}
	return im
}

// Of returns the image of a symbol. It solves one strongly connected component at a time, by Tarjan's search.
func (im *Image) Of(ctx context.Context, symbol int) (Set, error) {
	a := &algebra{ctx: ctx}
	var stack []int
	position := map[int]int{}
	var visit func(symbol int) int
	visit = func(symbol int) (low int) {
		if im.sets[symbol] != nil || !a.spend(200) {
			return len(stack)
		}
		if at, open := position[symbol]; open {
			return at
		}
		at := len(stack)
		position[symbol], stack, low = at, append(stack, symbol), at
		for _, r := range im.rules[symbol] {
			for _, next := range im.grammar.Rules[r].Body {
				low = min(low, visit(next))
			}
		}
		if low == at {
			im.solve(a, stack[at:])
			stack = stack[:at]
		}
		return low
	}
	visit(symbol)
	return a.result(im.sets[symbol])
}

// solve finds the images of a component by Newton's method (Hopkins and Kozen; Esparza, Kiefer and Luttenberger).
// Round k yields the trees of Strahler number up to k, and with n symbols the numbers up to n give every yield.
func (im *Image) solve(a *algebra, component []int) {
	local := make(map[int]int, len(component))
	for i, symbol := range component {
		local[symbol] = i
	}
	known := make([]Set, len(component))
	for round := 0; round <= len(component) && a.err == nil; round++ {
		equations, branches := im.linearise(a, component, local, known)
		grown := false
		for i, s := range a.eliminate(equations) {
			if slices.ContainsFunc(s, func(l Linear) bool { return !a.within(l, known[i]) }) {
				known[i], grown = s, true
			}
		}
		if !branches || !grown {
			break
		}
	}
	for i := 0; i < len(component) && a.err == nil; i++ {
		im.sets[component[i]] = known[i]
	}
}

// equation says that an unknown set is the union of a constant and of other unknowns, each plus a set.
type equation struct {
	constant Set
	terms    map[int]Set
}

// linearise returns the equations in which one symbol of each body is unknown and the others are as known so far.
// It reports whether a body has several symbols of the component.
func (im *Image) linearise(a *algebra, component []int, local map[int]int, known []Set) (equations []equation, branches bool) {
	for _, head := range component {
		e := equation{terms: map[int]Set{}}
		for _, r := range im.rules[head] {
			rule := im.grammar.Rules[r]
			fixed := Only(rule.Yield)
			var inner []int
			for _, symbol := range rule.Body {
				if i, ok := local[symbol]; ok {
					inner = append(inner, i)
				} else {
					fixed = a.sum(fixed, im.sets[symbol])
				}
			}
			if branches = branches || len(inner) > 1; len(inner) == 0 {
				e.constant = a.union(e.constant, fixed)
			}
			for at, i := range inner {
				factor := fixed
				for _, j := range slices.Concat(inner[:at], inner[at+1:]) {
					factor = a.sum(factor, known[j])
				}
				if len(factor) > 0 {
					e.terms[i] = a.union(e.terms[i], factor)
				}
			}
		}
		equations = append(equations, e)
	}
	return equations, branches
}

// eliminate returns the least solution of equations, which it uses up. Each step removes the unknown that
// makes the fewest new terms.
func (a *algebra) eliminate(equations []equation) []Set {
	users := make([]map[int]bool, len(equations))
	left := make([]int, len(equations))
	for i := range equations {
		users[i], left[i] = map[int]bool{}, i
	}
	for i, e := range equations {
		for j := range e.terms {
			users[j][i] = true
		}
	}
	for n := len(left); n > 0 && a.spend(5*n); n-- {
		cost := func(at int) int { return len(users[left[at]]) * len(equations[left[at]].terms) }
		best := n - 1
		for at := best - 1; at >= 0 && cost(best) > 1; at-- {
			if cost(at) < cost(best) {
				best = at
			}
		}
		left[best], left[n-1] = left[n-1], left[best]
		a.substitute(equations, users, left[n-1])
	}
	solution := make([]Set, len(equations))
	for _, i := range left {
		solution[i] = equations[i].constant
		for _, j := range slices.Sorted(maps.Keys(equations[i].terms)) {
			solution[i] = a.union(solution[i], a.sum(equations[i].terms[j], solution[j]))
		}
	}
	return solution
}

// substitute solves an equation for its own unknown, and puts the result in the equations that are left.
func (a *algebra) substitute(equations []equation, users []map[int]bool, i int) {
	e := &equations[i]
	loop := a.star(e.terms[i])
	delete(e.terms, i)
	delete(users[i], i)
	e.constant = a.sum(loop, e.constant)
	others := slices.Sorted(maps.Keys(e.terms))
	for _, j := range others {
		e.terms[j] = a.sum(loop, e.terms[j])
		delete(users[j], i)
	}
	for _, u := range slices.Sorted(maps.Keys(users[i])) {
		user := &equations[u]
		factor := user.terms[i]
		delete(user.terms, i)
		user.constant = a.union(user.constant, a.sum(factor, e.constant))
		for _, j := range others {
			user.terms[j], users[j][u] = a.union(user.terms[j], a.sum(factor, e.terms[j])), true
		}
	}
}
