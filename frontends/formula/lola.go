package formula

import (
	"cmp"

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
