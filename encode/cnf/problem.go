package cnf

import (
	"fmt"
	"iter"
	"math/big"
	"slices"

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
		p.lits = memory.Reserve(memory.NewMeter(0), p.lits, len(clause)+1)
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

// Outcome is a solver's answer.
type Outcome uint8

// The outcomes.
const (
	Unknown Outcome = iota
	Satisfiable
	Unsatisfiable
)

func (o Outcome) String() string { return [...]string{"unknown", "satisfiable", "unsatisfiable"}[o] }

// Answer is an outcome and, if that is Satisfiable, a model. What it leaves out is false or zero.
type Answer struct {
	Outcome Outcome
	Values  []bool     // by Var
	Numbers []*big.Rat // by numeric variable
}

// Value returns the value of a literal.
func (a *Answer) Value(l Lit) bool {
	return (int(l.Var()) < len(a.Values) && a.Values[l.Var()]) != l.Negated()
}

// Number returns the value of a numeric variable, which must not be changed.
func (a *Answer) Number(v linear.Var) *big.Rat {
	if int(v) < len(a.Numbers) && a.Numbers[v] != nil {
		return a.Numbers[v]
	}
	return new(big.Rat)
}

// Check returns an error that names the first constraint that the answer's model breaks, if there is one.
func (p *Problem) Check(a *Answer) error {
	position := 0
	for clause := range p.Clauses() {
		if position++; !slices.ContainsFunc(clause, a.Value) {
			return fmt.Errorf("clause %d is false", position)
		}
	}
	for i, w := range p.Weighted {
		total := int64(0)
		for j, l := range w.Lits {
			if a.Value(l) {
				total += w.Weights[j]
			}
		}
		if total < w.Bound {
			return fmt.Errorf("weighted constraint %d is false", i+1)
		}
	}
	for v, domain := range p.Numbers {
		if !domain.Contains(a.Number(linear.Var(v))) {
			return fmt.Errorf("numeric variable %d is outside its domain", v)
		}
	}
	for i, c := range p.Linear {
		if (c.Guard == 0 || a.Value(c.Guard)) && !c.Holds(a.Number) {
			return fmt.Errorf("linear constraint %d is false", i+1)
		}
	}
	return nil
}
