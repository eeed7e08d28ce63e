package exportfile

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
)

// quantity is a number in the header of an export: a numeric variable, or else a sum of Boolean ones.
type quantity struct {
	numeric bool
	number  linear.Var
	digits  cnf.Digits
}

func (q *quantity) value(answer *cnf.Answer) *big.Rat {
	if q.numeric {
		return answer.Number(q.number)
	}
	return q.digits.Value(answer.Value)
}

// spell returns "n3", "b12" or "#5+1*b12+2*-b13".
func (q *quantity) spell(format Format) string {
	literal := func(l cnf.Lit) string { return either(l.Negated(), "-", "") + format.boolean + fmt.Sprint(l.Var()) }
	switch d := q.digits; {
	case q.numeric:
		return fmt.Sprint("n", q.number)
	case d.Offset == 0 && slices.Equal(d.Weights, []int64{1}):
		return literal(d.Lits[0])
	}
	parts := []string{fmt.Sprint("#", q.digits.Offset)}
	for i, l := range q.digits.Lits {
		parts = append(parts, fmt.Sprintf("%d*%s", q.digits.Weights[i], literal(l)))
	}
	return strings.Join(parts, "+")
}

func (q *quantity) parse(text string, format Format) (err error) {
	// A failure leaves err set; the values that come with it are not used.
	number := func(text string, bits int) int64 {
		n, failure := strconv.ParseInt(text, 10, bits)
		if failure != nil || n < 0 {
			err = strconv.ErrSyntax
		}
		return n
	}
	if name, numeric := strings.CutPrefix(text, "n"); numeric {
		q.numeric, q.number = true, linear.Var(number(name, 32))
		return err
	}
	if !strings.HasPrefix(text, "#") {
		text = "#0+1*" + text
	}
	parts := strings.Split(text[1:], "+")
	q.digits.Offset = number(parts[0], 64)
	for _, part := range parts[1:] {
		weight, literal, _ := strings.Cut(part, "*")
		name, negated := strings.CutPrefix(literal, "-")
		l := cnf.Var(number(strings.TrimPrefix(name, format.boolean), 32)).Lit()
		if negated {
			l = l.Not()
		}
		q.digits.Lits, q.digits.Weights = append(q.digits.Lits, l), append(q.digits.Weights, number(weight, 64))
	}
	return err
}
