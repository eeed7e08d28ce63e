package smtlib

import (
	"errors"
	"io"
	"math/big"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/internal/exchange"
)

// Responses reads what a solver prints, one response a call, and waits for nothing beyond it. It passes over
// "success". A response "(error ...)", like any malformed or missing one, gives an [*exchange.Error].
type Responses struct{ parser }

// NewResponses reads from a solver's output, which errors call by the name.
func NewResponses(name string, in io.Reader) *Responses { return &Responses{newParser(name, in)} }

// response returns io.EOF at the end of the output.
func (r *Responses) response() (expression, error) {
	for {
		e, err := r.next()
		if err == nil && e.head() == "error" {
			return e, r.errorf(e.position, "the solver reports an error: %s", complaint(e))
		}
		if err != nil || e.atom != "success" {
			return e, err
		}
	}
}

func complaint(e expression) string {
	var words []string
	for _, item := range e.items[1:] {
		words = append(words, strings.Fields(strings.Trim(item.atom, `"`))...)
	}
	return strings.Join(words, " ")
}

func (r *Responses) expect(wanted string) (expression, error) {
	e, err := r.response()
	if errors.Is(err, io.EOF) {
		return e, r.errorf(r.at, "the output ends without %s", wanted)
	}
	return e, err
}

func (r *Responses) list(wanted string) ([]expression, error) {
	e, err := r.expect(wanted)
	if err == nil && e.atom != "" {
		return nil, r.unexpected(e, wanted)
	}
	return e.items, err
}

// Status reads the response to [Printer.CheckSat].
func (r *Responses) Status() (cnf.Outcome, error) {
	const wanted = "sat, unsat or unknown"
	e, err := r.expect(wanted)
	if err != nil {
		return cnf.Unknown, err
	}
	switch e.atom {
	case "sat":
		return cnf.Satisfiable, nil
	case "unsat":
		return cnf.Unsatisfiable, nil
	case "unknown", "timeout":
		return cnf.Unknown, nil
	}
	return cnf.Unknown, r.unexpected(e, wanted)
}

// Literals reads the response to [Printer.GetUnsatAssumptions], over the variables 1 to vars.
func (r *Responses) Literals(vars cnf.Var) ([]cnf.Lit, error) {
	items, err := r.list("a list of literals")
	if err != nil {
		return nil, err
	}
	return r.literals(items, vars)
}

// Values reads the response to [Printer.GetValues], or to (get-model), as a Satisfiable answer over the
// Boolean variables 1 to vars and so many numeric ones.
func (r *Responses) Values(vars cnf.Var, numbers int) (*cnf.Answer, error) {
	items, err := r.list("the values of the variables")
	if err != nil {
		return nil, err
	}
	if len(items) > 0 && items[0].atom == "model" { // as solvers printed it before SMT-LIB 2.6
		items = items[1:]
	}
	answer := &cnf.Answer{Outcome: cnf.Satisfiable, Values: make([]bool, vars+1), Numbers: make([]*big.Rat, numbers)}
	given := make([]bool, vars+1)
	for _, item := range items {
		var name, value expression
		switch {
		case item.applies("define-fun", 4):
			name, value = item.items[1], item.items[4]
		case len(item.items) == 2:
			name, value = item.items[0], item.items[1]
		default:
			return nil, r.unexpected(item, "a variable and its value")
		}
		if strings.HasPrefix(name.atom, "b") {
			err = r.setBoolean(answer, given, name, value)
		} else {
			err = r.setNumber(answer, name, value)
		}
		if err != nil {
			return nil, err
		}
	}
	return answer, nil
}

func (r *Responses) setBoolean(answer *cnf.Answer, given []bool, name, value expression) error {
	l, err := r.literal(name, cnf.Var(len(given)-1))
	truth := value.atom == "true"
	switch {
	case err != nil:
		return err
	case !truth && value.atom != "false":
		return r.unexpected(value, "true or false")
	case given[l.Var()] && answer.Value(l) != truth:
		return r.errorf(name.position, "%s is both true and false", name.atom)
	}
	given[l.Var()], answer.Values[l.Var()] = true, truth
	return nil
}

func (r *Responses) setNumber(answer *cnf.Answer, name, value expression) error {
	v, err := r.number(name, len(answer.Numbers))
	if err != nil {
		return err
	}
	earlier := answer.Numbers[v]
	if answer.Numbers[v], err = r.rational(value); err == nil && earlier != nil && earlier.Cmp(answer.Numbers[v]) != 0 {
		return r.errorf(name.position, "%s has two values", name.atom)
	}
	return err
}

// ReadAnswer reads a solver's output for the script that [Write] makes of p. It does not check the model.
// Its errors are of type [*exchange.Error].
func ReadAnswer(name, text string, p *cnf.Problem) (*cnf.Answer, error) {
	r := NewResponses(name, strings.NewReader(exchange.Unmarked(text)))
	outcome, err := r.Status()
	if err != nil {
		return nil, err
	}
	answer := &cnf.Answer{Outcome: outcome}
	if outcome == cnf.Satisfiable && int(p.Vars)+len(p.Numbers) > 0 {
		if answer, err = r.Values(p.Vars, len(p.Numbers)); err != nil {
			return nil, err
		}
	}
	// The script asks for values whatever the status. After "unknown" a solver may offer its last guess.
	e, err := r.response()
	if outcome != cnf.Satisfiable && refusesValues(e) || outcome == cnf.Unknown && err == nil && e.atom == "" {
		e, err = r.response()
	}
	switch {
	case errors.Is(err, io.EOF):
		return answer, nil
	case err != nil:
		return nil, err
	}
	return nil, r.unexpected(e, "the end of an answer that is "+outcome.String())
}

// refusesValues recognises how Z3 and cvc5 say that they have no model.
func refusesValues(e expression) bool {
	return e.head() == "error" && slices.ContainsFunc([]string{"model is not available", "cannot get value", "cannot get model"},
		func(phrase string) bool { return strings.Contains(strings.ToLower(complaint(e)), phrase) })
}
