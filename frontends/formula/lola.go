package formula

import (
	"cmp"
	"strconv"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

// maxDepth bounds recursion. It leaves room for the text of the deepest formula that XML can hold.
const maxDepth = 10_000

type parser struct {
	source.Tokens
	depth int
}

func readLoLA(file *source.File) []*Formula {
	p := &parser{Tokens: source.Tokens{File: file, Find: findToken}}
	p.Advance()
	p.Accept("FORMULA")
	f := p.formula()
	if p.Accept(";"); p.Token != "" {
		p.endOfFormula()
		p.unexpected("the end of the formula")
	}
	return []*Formula{f}
}

// descend counts a level of nesting, until the function that it returns is called.
func (p *parser) descend() func() {
	if p.depth++; p.depth > maxDepth {
		p.AbortAt(p.Start, "the formula is nested more than %d levels deep", maxDepth)
	}
	return func() { p.depth-- }
}

func (p *parser) unexpected(what string) {
	if isTemporal(p.Token) {
		refuseTemporal(p.File, p.Start, p.Token+" in this position")
	}
	if p.Token == "oo" {
		p.AbortAt(p.Start, "oo is not supported; ask for the bound of a place with MAX")
	}
	p.Unexpected(what)
}

// endOfFormula refuses a connective after a temporal operator and its operand.
func (p *parser) endOfFormula() {
	if _, ok := connectives[p.Token]; ok {
		p.AbortAt(p.Start, "%s joins whole formulas here, which is not supported; to join conditions, write EF (a %[1]s b)", p.Token)
	}
}

func (p *parser) close() {
	if !p.Accept(")") {
		p.unexpected("')'")
	}
}

func (p *parser) acceptTemporal(word string) bool {
	return cmp.Or(synonyms[p.Token], p.Token) == word && p.Accept(p.Token)
}

func (p *parser) formula() *Formula {
	defer p.descend()()
	f, at := &Formula{File: p.File}, p.Start
	switch {
	case p.Accept("("):
		f = p.formula()
		p.endOfFormula()
		p.close()
	case p.Accept("NOT"):
		f = p.formula().negated(at)
	case p.Accept("MAX"):
		p.Expect("(")
		sum := p.sum(p.product())
		if p.close(); sum.constant != 0 {
			p.AbortAt(at, "MAX takes a sum of places, with no constant")
		}
		f.Kind, f.Body = Bound, Expr{At: at, Terms: sum.terms}
	case p.Accept("EF"):
		f.Body = p.asCondition(p.comparison())
	case p.Accept("AG"):
		f.Kind, f.Body = Always, p.asCondition(p.comparison())
	case p.Accept("REACHABLE"):
		f.Body = p.condition()
	case p.Accept("INVARIANT"):
		f.Kind, f.Body = Always, p.condition()
	case p.Accept("IMPOSSIBLE"):
		f.Kind, f.Body = Always, p.condition().Negated()
	case p.acceptTemporal("E"):
		f.Body = p.path("F")
	case p.acceptTemporal("A"):
		f.Kind, f.Body = Always, p.path("G")
	default:
		p.unexpected("EF, AG or MAX")
	}
	return f
}

// path reads what follows a path quantifier.
func (p *parser) path(modality string) Expr {
	defer p.descend()()
	if p.Accept("(") {
		body := p.path(modality)
		p.endOfFormula()
		p.close()
		return body
	}
	if !p.acceptTemporal(modality) {
		refuseTemporal(p.File, p.Start, "this path formula")
	}
	return p.asCondition(p.comparison())
}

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

func (p *parser) product() operand {
	product := p.factor()
	for at := p.Start; p.Accept("*"); at = p.Start {
		a, b := p.asNumber(product), p.asNumber(p.factor())
		if len(a.terms) > 0 {
			a, b = b, a
		}
		if len(a.terms) > 0 {
			p.AbortAt(at, "this product of places is not linear")
		}
		product.number = linear{}
		product.number.add(p.File, at, a.constant, b)
	}
	return product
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
