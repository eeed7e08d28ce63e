package cnf

import (
	"iter"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/internal/memory"
)

// Problem is what a solver or a file receives: clauses over the variables 1 to Vars and, for those
// that take them, weighted and linear constraints.
type Problem struct {
	Vars     Var
	Weighted []Weighted
	Numbers  []linear.Domain // by numeric variable
	Linear   []Linear

	count int
	lits  []Lit // each clause ends with 0
}

// Weighted says that the weights of the true literals add up to at least Bound. The weights are positive
// and their total fits in an int64. No variable occurs twice.
type Weighted struct {
	Lits    []Lit
	Weights []int64
	Bound   int64
}

// Linear is a constraint that must hold where Guard is true, or everywhere if Guard is 0.
type Linear struct {
	Guard Lit
	linear.Constraint
}

// NewVar returns the positive literal of a fresh variable.
func (p *Problem) NewVar() Lit {
	p.Vars++
	return p.Vars.Lit()
}

// Add appends a clause. It may be empty, and may repeat a variable with either sign.
func (p *Problem) Add(clause ...Lit) {
	start, end := len(p.lits), len(p.lits)+len(clause)
	if end >= cap(p.lits) {
		p.lits = memory.Reserve(nil, p.lits, len(clause)+1)
	}
	// Most clauses are too short to repay a call of copy.
	p.lits = p.lits[:end+1]
	for i, l := range clause {
		p.lits[start+i] = l
	}
	p.lits[end] = 0
	p.count++
}

// Len returns the number of clauses.
func (p *Problem) Len() int { return p.count }

// Literals returns the total length of the clauses.
func (p *Problem) Literals() int { return len(p.lits) - p.count }

// Clauses yields each clause, which must not be changed.
func (p *Problem) Clauses() iter.Seq[[]Lit] {
	return func(yield func([]Lit) bool) {
		start := 0
		for i, l := range p.lits {
			if l == 0 {
				if !yield(p.lits[start:i]) {
					return
				}
				start = i + 1
			}
		}
	}
}

// Discard forgets the first n clauses and keeps their variables.
func (p *Problem) Discard(n int) {
	if n == p.count {
		p.lits, p.count = p.lits[:0], 0
		return
	}
	for ; n > 0; p.lits = p.lits[1:] {
		if p.lits[0] == 0 {
			n--
			p.count--
		}
	}
}

// Assuming returns the problem with a unit clause for each literal. It is valid until p changes.
func (p *Problem) Assuming(units []Lit) *Problem {
	with := *p
	for _, l := range units {
		with.Add(l)
	}
	return &with
}
