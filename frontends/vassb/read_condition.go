package vassb

import (
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/source"
)

// maxNesting limits the depth of a condition, far below what would exhaust the stack of a pass over it.
const maxNesting = 500

// phrase is a condition or else a number. Which of them a parenthesis opens shows only at its end.
type phrase struct {
	at        source.Offset
	condition *Condition
	sum       Sum
	constant  int64
	depth     int // of the remainders in the sum
}

func (r *reader) condition(p phrase) Condition {
	if p.condition == nil {
		r.AbortAt(p.at, "expected a condition, found a number")
	}
	return *p.condition
}

func (r *reader) number(p phrase) phrase {
	if p.condition != nil {
		r.AbortAt(p.at, "expected a number, found a condition")
	}
	return p
}

func (r *reader) limit(depth int) {
	if depth > maxNesting {
		r.AbortAt(r.Start, "this is nested more than %d deep", maxNesting)
	}
}

func (r *reader) nested(read func() phrase) phrase {
	r.depth++
	r.limit(r.depth)
	p := read()
	r.depth--
	return p
}

func (r *reader) disjunction() phrase { return r.chain(Any, "||", r.conjunction) }
func (r *reader) conjunction() phrase { return r.chain(All, "&&", r.comparison) }

func (r *reader) chain(connective Connective, operator string, operand func() phrase) phrase {
	first := operand()
	if r.Token != operator {
		return first
	}
	c := Condition{Connective: connective, Operands: []Condition{r.condition(first)}}
	for r.Accept(operator) {
		c.Operands = append(c.Operands, r.condition(operand()))
	}
	return phrase{at: first.at, condition: &c}
}

func negation(c Condition) Condition { return Condition{Connective: Not, Operands: []Condition{c}} }

var relations = map[string]linear.Relation{
	"<": linear.Less, "<=": linear.LessOrEqual, ">=": linear.GreaterOrEqual, ">": linear.Greater,
	"=": linear.Equal, "==": linear.Equal, "!=": linear.Equal,
}

func (r *reader) comparison() phrase {
	at := r.Start
	if r.Accept("!") {
		return phrase{at: at, condition: new(negation(r.condition(r.nested(r.comparison))))}
	}
	left := r.sum()
	relation, compares := relations[r.Token]
	if !compares {
		return left
	}
	operator := r.Advance()
	difference := r.plus(left, -1, r.sum())
	c := Condition{Connective: Compare, Sum: difference.sum, Relation: relation, Bound: -difference.constant}
	if operator == "!=" {
		c = negation(c)
	}
	return phrase{at: at, condition: &c}
}

// plus returns a + factor*b.
func (r *reader) plus(a phrase, factor int64, b phrase) phrase {
	a, b = r.number(a), r.number(b)
	mulAdd := func(x, y int64) int64 {
		total, fits := petri.MulAdd(petri.Tokens(factor), petri.Tokens(x), petri.Tokens(y))
		if !fits {
			r.AbortAt(b.at, "this makes a number beyond %d", int64(semilinear.MaxCount))
		}
		return int64(total)
	}
	for _, t := range b.sum {
		t.Factor = mulAdd(t.Factor, 0)
		a.sum = append(a.sum, t)
	}
	a.constant, a.depth = mulAdd(b.constant, a.constant), max(a.depth, b.depth)
	return a
}

func (r *reader) sum() phrase {
	for p := r.product(); ; {
		switch {
		case r.Accept("+"):
			p = r.plus(p, 1, r.product())
		case r.Accept("-"):
			p = r.plus(p, -1, r.product())
		default:
			return p
		}
	}
}

func (r *reader) product() phrase {
	p := r.factor()
	for length := 0; r.Token == "*" || r.Token == "%"; length++ {
		r.limit(length)
		at := r.Start
		operator := r.Advance()
		switch left, right := r.number(p), r.number(r.factor()); {
		case operator == "%" && (right.sum != nil || right.constant < 1):
			r.AbortAt(right.at, "the modulus must be a positive constant")
		case operator == "%":
			p = phrase{at: p.at, sum: Sum{{Factor: 1, Remainder: &Remainder{left.sum, left.constant, right.constant}}}, depth: p.depth + 1}
			r.limit(p.depth)
		case right.sum == nil:
			p = r.plus(phrase{at: p.at}, right.constant, left)
		case left.sum == nil:
			p = r.plus(phrase{at: p.at}, left.constant, right)
		default:
			r.AbortAt(at, "a product of counters is not linear")
		}
	}
	return p
}

func (r *reader) factor() phrase {
	p := phrase{at: r.Start}
	switch counter, isCounter := r.counters.find(r.Token); {
	case isCounter:
		p.sum = Sum{{Factor: 1, Counter: counter}}
		r.Advance()
	case r.Accept("-"):
		return r.plus(p, -1, r.nested(r.factor))
	case r.Accept("("):
		p = r.nested(r.disjunction)
		r.Expect(")")
	case r.Accept("true"):
		p.condition = &Condition{Connective: All}
	case r.Accept("false"):
		p.condition = &Condition{Connective: Any}
	case isName(r.Token):
		r.undeclared(r.counters)
	case r.Token != "" && source.IsDigit(r.Token[0]):
		p.constant = r.Number("a constant", 0, semilinear.MaxCount)
	default:
		r.Unexpected("a counter, a number or '('")
	}
	return p
}
