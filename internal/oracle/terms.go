package oracle

import (
	"math/bits"
	"math/rand/v2"

	"github.com/reachsat/reachsat/encode/logic"
)

// TableVars is the number of variables of a [TruthTable].
const TableVars = 6

// TruthTable has a bit for each assignment; bit v of an assignment's number is variable v.
type TruthTable uint64

// At returns the value under one assignment.
func (t TruthTable) At(assignment int) bool { return t>>assignment&1 != 0 }

func tabulate(value func(assignment int) bool) (t TruthTable) {
	for assignment := range 1 << TableVars {
		if value(assignment) {
			t |= 1 << assignment
		}
	}
	return t
}

// Terms draws terms whose truth tables it works out by itself.
type Terms struct {
	Vars []logic.Term

	random *rand.Rand
	graph  *logic.Graph
	terms  []logic.Term
	tables []TruthTable
}

// NewTerms adds the variables to a graph that has none.
func NewTerms(random *rand.Rand, g *logic.Graph) *Terms {
	d := &Terms{random: random, graph: g, terms: []logic.Term{logic.True}, tables: []TruthTable{^TruthTable(0)}}
	for v := range TableVars {
		d.Vars = append(d.Vars, g.NewVar())
		d.terms, d.tables = append(d.terms, d.Vars[v]), append(d.tables, tabulate(func(a int) bool { return a>>v&1 != 0 }))
	}
	return d
}

// Some returns n of the terms so far, with any signs, and how many are true under each assignment.
func (d *Terms) Some(n int) ([]logic.Term, []TruthTable, func(assignment int) int) {
	terms, tables := make([]logic.Term, n), make([]TruthTable, n)
	for i := range terms {
		j := d.random.IntN(len(d.terms))
		if terms[i], tables[i] = d.terms[j], d.tables[j]; d.random.IntN(2) == 0 {
			terms[i], tables[i] = terms[i].Not(), ^tables[i]
		}
	}
	return terms, tables, func(assignment int) (count int) {
		for _, table := range tables {
			count += bits.OnesCount64(uint64(table >> assignment & 1))
		}
		return count
	}
}

// Next builds a new term from the earlier ones.
func (d *Terms) Next() (term logic.Term, table TruthTable) {
	g, n := d.graph, d.random.IntN(5)
	terms, tables, _ := d.Some(3)
	var count func(int) int
	switch d.random.IntN(9) {
	case 0:
		term, table = g.Iff(terms[0], terms[1]), ^(tables[0] ^ tables[1])
	case 1:
		term, table = g.Implies(terms[0], terms[1]), ^tables[0]|tables[1]
	case 2:
		term, table = g.IfThenElse(terms[0], terms[1], terms[2]), tables[0]&tables[1]|^tables[0]&tables[2]
	case 3:
		terms, _, count = d.Some(n)
		term, table = g.And(terms...), tabulate(func(a int) bool { return count(a) == n })
	case 4:
		terms, _, count = d.Some(n)
		term, table = g.Or(terms...), tabulate(func(a int) bool { return count(a) > 0 })
	case 5:
		terms, _, count = d.Some(n)
		term, table = g.Parity(terms...), tabulate(func(a int) bool { return count(a)%2 == 1 })
	case 6:
		term, table = d.weighted(2 * n)
	default:
		terms, _, count = d.Some(3 * n)
		bound := d.random.IntN(3*n+3) - 1
		term, table = g.AtLeast(bound, terms...), tabulate(func(a int) bool { return count(a) >= bound })
	}
	d.terms, d.tables = append(d.terms, term), append(d.tables, table)
	return term, table
}

func (d *Terms) weighted(n int) (logic.Term, TruthTable) {
	terms, tables, _ := d.Some(n)
	weights, total := make([]int64, n), int64(0)
	for i := range weights {
		weights[i] = d.random.Int64N(10)
		total += weights[i]
	}
	bound := d.random.Int64N(total+3) - 1
	return d.graph.Weighted(bound, terms, weights), tabulate(func(a int) bool {
		sum := int64(0)
		for i, table := range tables {
			if table.At(a) {
				sum += weights[i]
			}
		}
		return sum >= bound
	})
}

// Exercise grows a formula over the graph by terms and constraints, in any order and with either sign.
// After each step it asks about some goals, and tells the models of the formula in which they hold.
func (d *Terms) Exercise(f *logic.Formula, ask func(goals []logic.Term, models TruthTable)) {
	allowed := ^TruthTable(0)
	for range 40 {
		d.Next()
		if d.random.IntN(12) == 0 {
			kind := logic.ConstraintKind(d.random.IntN(2))
			constrained, _, count := d.Some(1 + d.random.IntN(4))
			f.Add(kind, constrained...)
			allowed &= tabulate(func(a int) bool { return count(a) == 1 || (count(a) > 1) == (kind == logic.AtLeastOne) })
		}
		goals, tables, _ := d.Some(d.random.IntN(4))
		models := allowed
		for _, table := range tables {
			models &= table
		}
		ask(goals, models)
	}
}

// Assignment returns the number of the assignment that gives the variables these values.
func (d *Terms) Assignment(value func(variable logic.Term) bool) (assignment int) {
	for v, variable := range d.Vars {
		if value(variable) {
			assignment |= 1 << v
		}
	}
	return assignment
}
