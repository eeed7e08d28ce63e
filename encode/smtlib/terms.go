package smtlib

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
)

// index returns N if e is the letter followed by N.
func (e expression) index(letter string) (int, bool) {
	digits, named := strings.CutPrefix(e.atom, letter)
	n, err := strconv.ParseUint(digits, 10, 31)
	return int(n), named && err == nil && (digits[0] != '0' || digits == "0")
}

// literal reads one of the variables 1 to vars, or its negation.
func (p *parser) literal(e expression, vars cnf.Var) (cnf.Lit, error) {
	if e.applies("not", 1) {
		l, err := p.literal(e.items[1], vars)
		return l.Not(), err
	}
	n, ok := e.index("b")
	if !ok || n == 0 || n > int(vars) {
		return 0, p.unexpected(e, "a Boolean variable of the problem")
	}
	return cnf.Var(n).Lit(), nil
}

func (p *parser) literals(items []expression, vars cnf.Var) (lits []cnf.Lit, err error) {
	lits = make([]cnf.Lit, len(items))
	for i, item := range items {
		if lits[i], err = p.literal(item, vars); err != nil {
			return nil, err
		}
	}
	return lits, nil
}

// number reads one of the first so many numeric variables.
func (p *parser) number(e expression, numbers int) (linear.Var, error) {
	n, ok := e.index("n")
	if !ok || n >= numbers {
		return 0, p.unexpected(e, "a variable of the problem")
	}
	return linear.Var(n), nil
}

// rational reads numerals and decimals under negation and division.
func (p *parser) rational(e expression) (*big.Rat, error) {
	switch {
	case e.applies("-", 1):
		value, err := p.rational(e.items[1])
		if err != nil {
			return nil, err
		}
		return value.Neg(value), nil
	case e.applies("/", 2):
		dividend, err := p.rational(e.items[1])
		if err != nil {
			return nil, err
		}
		divisor, err := p.rational(e.items[2])
		if err != nil {
			return nil, err
		}
		if divisor.Sign() == 0 {
			return nil, p.errorf(e.position, "this divides by zero")
		}
		return dividend.Quo(dividend, divisor), nil
	case strings.Trim(e.atom, "0123456789.") == "": // SetString alone would take exponents, of any size
		if value, ok := new(big.Rat).SetString(e.atom); ok {
			return value, nil
		}
	}
	return nil, p.unexpected(e, "a number")
}

func (p *parser) integer(e expression) (int64, error) {
	value, err := p.rational(e)
	if err != nil {
		return 0, err
	}
	if !value.IsInt() || !value.Num().IsInt64() {
		return 0, p.unexpected(e, "an integer that fits in 64 bits")
	}
	return value.Num().Int64(), nil
}
