package formula

import (
	"strconv"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

// operand is a condition or a number: after a parenthesis, only what follows tells which.
type operand struct {
	at        source.Offset
	condition *Expr
	number    linear
}

func (p *parser) asCondition(o operand) Expr {
	if o.condition == nil {
		if terms := o.number.terms; len(terms) > 0 && spacingHint(terms[0].Name) != "" {
			p.AbortAt(terms[0].At, "%q is read as one name%s", source.Clip(terms[0].Name), spacingHint(terms[0].Name))
		}
		p.unexpected("a comparison")
	}
	return *o.condition
}

func (p *parser) asNumber(o operand) linear {
	if o.condition != nil {
		p.AbortAt(o.at, "expected a number, found a condition")
	}
	return o.number
}

func (p *parser) condition() Expr { return p.asCondition(p.connected(1)) }

// connectives gives how tightly each binds.
var connectives = map[string]int{"<->": 1, "->": 2, "OR": 3, "XOR": 3, "AND": 4}

func (p *parser) connected(level int) operand {
	if level > connectives["AND"] {
		return p.comparison()
	}
	first := p.connected(level + 1)
	word := p.Token
	if connectives[word] != level {
		return first
	}
	e := Expr{Op: Xor, At: first.at, Parts: []Expr{p.asCondition(first)}}
	for at := p.Start; connectives[p.Token] == level; at = p.Start {
		if next := p.Advance(); next != word || word == "->" && len(e.Parts) > 1 {
			p.AbortAt(at, "%s after %s needs parentheses", next, word)
		}
		part := p.asCondition(p.connected(level + 1))
		if word == "<->" {
			part = part.Negated()
		}
		e.Parts = append(e.Parts, part)
	}
	switch word {
	case "->":
		e.Op, e.Parts[0] = Or, e.Parts[0].Negated()
	case "OR":
		e.Op = Or
	case "AND":
		e.Op = And
	}
	return operand{at: first.at, condition: &e}
}

var (
	relations = map[string]relation{
		"<=": {AtMost, false}, ">=": {AtLeast, false}, "=": {Equal, false},
		">": {AtMost, true}, "<": {AtLeast, true}, "!=": {Equal, true}, "<>": {Equal, true}, "#": {Equal, true},
	}
	constants = map[string]Op{"TRUE": And, "FALSE": Or, "DEADLOCK": Deadlock, "INITIAL": Initial}
)

func (p *parser) comparison() operand {
	defer p.descend()()
	at := p.Start
	if op, ok := constants[p.Token]; ok {
		p.Advance()
		return operand{at: at, condition: &Expr{Op: op, At: at}}
	}
	switch {
	case p.Accept("NOT"):
		return operand{at: at, condition: new(p.asCondition(p.comparison()).Negated())}
	case p.Accept("FIREABLE"):
		p.Expect("(")
		t := p.name("a transition", nameBytes.Spells(p.Token))
		p.close()
		return operand{at: at, condition: &Expr{Op: Fireable, At: at, Terms: []Term{t}}}
	}
	first := p.product()
	if first.condition != nil {
		return first
	}
	left := p.sum(first)
	relation, ok := relations[p.Token]
	if !ok {
		return operand{at: at, number: left}
	}
	p.Advance()
	return operand{at: at, condition: new(relation.between(p.File, at, left, p.sum(p.product())))}
}

func (p *parser) sum(first operand) linear {
	sum := p.asNumber(first)
	for p.Token == "+" || p.Token == "-" {
		at, sign := p.Start, petri.Tokens(1)
		if p.Advance() == "-" {
			sign = -1
		}
		sum.add(p.File, at, sign, p.asNumber(p.product()))
	}
	return sum
}

// product multiplies the constants first, so that a long sum is scaled once.
func (p *parser) product() operand {
	first := p.factor()
	if p.Token != "*" {
		return first
	}
	at, scaled, scale := p.Start, p.asNumber(first), petri.Tokens(1)
	for p.Token == "*" {
		at = p.Start
		p.Advance()
		factor := p.asNumber(p.factor())
		if len(factor.terms) > 0 {
			factor, scaled = scaled, factor
		}
		if len(factor.terms) > 0 {
			p.AbortAt(at, "this product of places is not linear")
		}
		var product linear
		product.add(p.File, at, scale, factor)
		scale = product.constant
	}
	first.number = linear{}
	first.number.add(p.File, at, scale, scaled)
	return first
}

func (p *parser) factor() operand {
	o := operand{at: p.Start}
	switch {
	case p.Accept("("):
		o = p.connected(1)
		p.close()
	case isNumber(p.Token):
		o.number.constant = petri.Tokens(p.Number("a constant", -int64(petri.MaxTokens), int64(petri.MaxTokens)))
	default:
		o.number.terms = []Term{p.name("a place, a number or a condition", isBareName(p.Token))}
	}
	return o
}

// name reads a name in quotes, or else the token if it may stand bare.
func (p *parser) name(what string, bare bool) Term {
	term := Term{p.Token, p.Start, 1}
	if !bare {
		var err error
		if term.Name, err = strconv.Unquote(p.Token); err != nil {
			p.unexpected(what)
		}
	}
	p.Advance()
	return term
}
