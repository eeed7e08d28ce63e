package opb

import (
	"math"
	"slices"
	"strconv"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/internal/exchange"
)

// Read reads a file such as [Write] writes. Whatever has the form of a clause becomes one.
// Its errors are of type [*exchange.Error].
func Read(name, text string) (comments []string, p *cnf.Problem, err error) {
	r := reader{Scanner: exchange.NewScanner(name, text)}
	r.NextLine()
	declared, err := r.readHeader()
	if err != nil {
		return nil, nil, err
	}
	for r.NextLine() {
		if comment, ok := r.Comment(commentMarker); ok {
			comments = append(comments, comment)
		} else if err := r.readConstraint(); err != nil {
			return nil, nil, err
		}
	}
	if r.constraints != declared {
		return nil, nil, r.Errorf("the header promises %d constraints, and there are %d", declared, r.constraints)
	}
	return comments, &r.problem, nil
}

type reader struct {
	*exchange.Scanner
	problem     cnf.Problem
	constraints int
	lastUse     []int32 // by Var: the number of the last constraint that has it
	lits        []cnf.Lit
	weights     []int64
}

func (r *reader) readHeader() (constraints int, err error) {
	if err = r.Expect("*", "#variable="); err != nil {
		return 0, err
	}
	if r.problem.Vars, err = r.Vars(); err != nil {
		return 0, err
	}
	r.lastUse = make([]int32, r.problem.Vars+1)
	if err = r.Expect("#constraint="); err != nil {
		return 0, err
	}
	return r.Count("constraints")
}

func (r *reader) readConstraint() error {
	r.constraints++
	r.lits, r.weights = r.lits[:0], r.weights[:0]
	var total, negative int64
	for word := r.Word(); word != ">="; word = r.Word() {
		coefficient, err := strconv.ParseInt(word, 10, 64)
		if err != nil || coefficient == 0 {
			return r.Unexpected(`a coefficient other than 0, or ">="`)
		}
		weight := max(coefficient, -coefficient)
		if weight < 0 || weight > math.MaxInt64-total {
			return r.Errorf("the coefficients add up to more than 64 bits hold")
		}
		l, err := r.readVariable()
		if err != nil {
			return err
		}
		if total += weight; coefficient < 0 {
			l, negative = l.Not(), negative+weight
		}
		r.lits, r.weights = append(r.lits, l), append(r.weights, weight)
	}
	bound, err := strconv.ParseInt(r.Word(), 10, 64)
	if err != nil || bound > math.MaxInt64-negative {
		return r.Unexpected("a bound that fits in 64 bits")
	}
	if bound += negative; bound == 1 && total == int64(len(r.lits)) {
		r.problem.Add(r.lits...)
	} else {
		r.problem.Weighted = append(r.problem.Weighted, cnf.Weighted{Lits: slices.Clone(r.lits), Weights: slices.Clone(r.weights), Bound: bound})
	}
	return r.Expect(";", "")
}

func (r *reader) readVariable() (cnf.Lit, error) {
	r.Word()
	l, err := r.Literal("x", r.problem.Vars)
	if err != nil {
		return 0, err
	}
	if l.Negated() || r.lastUse[l.Var()] == int32(r.constraints) {
		return 0, r.Unexpected("a variable that the constraint does not have yet")
	}
	r.lastUse[l.Var()] = int32(r.constraints)
	return l, nil
}

// ReadAnswer reads a solver's output for p, in the format of the pseudo-Boolean competition.
// It does not check the model. Its errors are of type [*exchange.Error].
func ReadAnswer(name, text string, p *cnf.Problem) (*cnf.Answer, error) {
	return exchange.Dialect{
		Prefix: "x",
		Statuses: map[string]cnf.Outcome{
			"SATISFIABLE": cnf.Satisfiable, "OPTIMUM": cnf.Satisfiable, "UNSATISFIABLE": cnf.Unsatisfiable,
			"UNKNOWN": cnf.Unknown, "UNSUPPORTED": cnf.Unknown,
		},
		Ignored: []string{"o"}, // the value of an objective
	}.ReadAnswer(name, text, p)
}
