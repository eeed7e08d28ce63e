package smtlib

import (
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/internal/exchange"
	"github.com/reachsat/reachsat/encode/linear"
)

// Read reads a script such as [Write] writes, and no other SMT-LIB. Its errors are of type [*exchange.Error].
func Read(name, text string) (comments []string, p *cnf.Problem, err error) {
	for lines := exchange.NewScanner(name, text); lines.NextLine(); {
		if comment, ok := lines.Comment(commentMarker); ok {
			comments = append(comments, comment)
		}
	}
	r := scriptReader{parser: newParser(name, strings.NewReader(exchange.Unmarked(text)))}
	for {
		command, err := r.next()
		switch ended := errors.Is(err, io.EOF); {
		case ended && r.checked:
			return comments, &r.problem, nil
		case ended:
			err = r.errorf(r.at, "the script ends without (check-sat)")
		case err == nil:
			err = r.command(command)
		}
		if err != nil {
			return nil, nil, err
		}
	}
}

type scriptReader struct {
	parser
	problem cnf.Problem
	checked bool // (check-sat) has been read
}

func (r *scriptReader) command(e expression) error {
	switch {
	case r.checked && (e.applies("get-value", 1) || e.applies("get-model", 0) || e.applies("exit", 0)):
	case r.checked:
		return r.unexpected(e, "only a request for values after (check-sat)")
	case e.applies("set-option", 2), e.applies("set-logic", 1):
	case e.applies("check-sat", 0):
		r.checked = true
	case e.applies("declare-const", 2):
		return r.declare(e.items[1], e.items[2])
	case e.applies("assert", 1):
		return r.assert(e.items[1])
	default:
		return r.unexpected(e, "a declaration, an assertion or (check-sat)")
	}
	return nil
}

func (r *scriptReader) declare(name, sort expression) error {
	p := &r.problem
	letter, next := "n", len(p.Numbers)
	switch sort.atom {
	case "Bool":
		letter, next = "b", int(p.NewVar().Var())
	case "Int", "Real":
		p.Numbers = append(p.Numbers, linear.Domain{Integer: sort.atom == "Int"})
	default:
		return r.unexpected(sort, "Bool, Int or Real")
	}
	if n, ok := name.index(letter); !ok || n != next {
		return r.errorf(name.position, "expected %s%d, the next variable of its kind", letter, next)
	}
	return nil
}

func (r *scriptReader) assert(e expression) error {
	switch {
	case e.atom == "false":
		r.problem.Add()
		return nil
	case e.atom != "" || e.head() == "not" || e.head() == "or":
		clause, err := r.literals(e.operands("or"), r.problem.Vars)
		r.problem.Add(clause...)
		return err
	case e.applies("=>", 2):
		guard, err := r.literal(e.items[1], r.problem.Vars)
		if err != nil {
			return err
		}
		return r.comparison(guard, e.items[2])
	}
	return r.comparison(0, e)
}

func (r *scriptReader) comparison(guard cnf.Lit, e expression) (err error) {
	c := cnf.Linear{Guard: guard}
	for !e.applies(c.Relation.String(), 2) {
		if c.Relation++; c.Relation > linear.Greater {
			return r.unexpected(e, "a clause or a comparison")
		}
	}
	if c.Bound, err = r.integer(e.items[2]); err != nil {
		return err
	}
	left := e.items[1]
	switch summands := left.operands("+"); {
	case left.atom == "0":
	case guard == 0 && left.atom != "":
		return r.limit(left, c.Relation, c.Bound)
	case guard == 0 && c.Relation == linear.GreaterOrEqual && len(summands) > 0 && summands[0].head() == "ite":
		return r.weighted(summands, c.Bound)
	default:
		if c.Sum, err = r.sum(summands); err != nil {
			return err
		}
	}
	r.problem.Linear = append(r.problem.Linear, c)
	return nil
}

// limit reads a comparison of a bare variable, which is how a domain is written.
func (r *scriptReader) limit(name expression, relation linear.Relation, bound int64) error {
	v, err := r.number(name, len(r.problem.Numbers))
	if err != nil {
		return err
	}
	switch domain := &r.problem.Numbers[v]; {
	case relation == linear.GreaterOrEqual && !domain.Lower.Set:
		domain.Lower = linear.At(bound)
	case relation == linear.LessOrEqual && !domain.Upper.Set:
		domain.Upper = linear.At(bound)
	default:
		return r.errorf(name.position, "expected at most one >= and one <= on %s alone", name.atom)
	}
	return nil
}

func (r *scriptReader) sum(summands []expression) (sum linear.Sum, err error) {
	sum = make(linear.Sum, len(summands))
	for i, e := range summands {
		if !e.applies("*", 2) {
			return nil, r.unexpected(e, "(* COEFFICIENT VARIABLE)")
		}
		if sum[i].Coefficient, err = r.integer(e.items[1]); err != nil {
			return nil, err
		}
		name := e.items[2]
		if name.applies("to_real", 1) {
			name = name.items[1]
		}
		if sum[i].Var, err = r.number(name, len(r.problem.Numbers)); err != nil {
			return nil, err
		}
	}
	return sum, nil
}

func (r *scriptReader) weighted(summands []expression, bound int64) (err error) {
	c := cnf.Weighted{Lits: make([]cnf.Lit, len(summands)), Weights: make([]int64, len(summands)), Bound: bound}
	vars, room := make([]cnf.Var, len(summands)), int64(math.MaxInt64)
	for i, e := range summands {
		if !e.applies("ite", 3) || e.items[3].atom != "0" {
			return r.unexpected(e, "(ite LITERAL WEIGHT 0)")
		}
		if c.Lits[i], err = r.literal(e.items[1], r.problem.Vars); err != nil {
			return err
		}
		if c.Weights[i], err = r.integer(e.items[2]); err != nil {
			return err
		}
		if c.Weights[i] <= 0 || c.Weights[i] > room {
			return r.unexpected(e.items[2], "a positive weight that keeps the total within 64 bits")
		}
		vars[i], room = c.Lits[i].Var(), room-c.Weights[i]
	}
	if slices.Sort(vars); len(slices.Compact(vars)) < len(summands) {
		return r.errorf(summands[0].position, "a variable occurs twice in this sum")
	}
	r.problem.Weighted = append(r.problem.Weighted, c)
	return nil
}
