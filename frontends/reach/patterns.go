package reach

import "github.com/reachsat/reachsat/frontends/source"

// patternUse is what is warned about at most once.
type patternUse struct {
	at      source.Offset
	pattern string
}

// matching pushes the nodes whose names match the argument. The basic syntax is a fallback, because
// a pattern written in it would otherwise match nothing and let a check pass vacuously.
func (c call) matching() {
	pattern := c.argument.text()
	matched, invalid := c.pushMatches(pattern, extendedSyntax)
	if matched {
		return
	}
	readings := []string{pattern}
	if operand := c.node.operands[0]; operand.op == opLiteral {
		if raw := unquote(spellingAt(c.spec.file, operand.at), `\`); raw != pattern {
			readings = append(readings, raw)
		}
	}
	k := c.node.meaning.to
	for _, basic := range readings {
		if matched, _ := c.pushMatches(basic, basicSyntax); matched {
			c.note("this pattern matches no %v as an extended regular expression, so it is read as the basic regular expression %s",
				k, shorten(basic, maxQuoted))
			return
		}
	}
	if invalid != nil {
		c.failAt(c.node.operands[0], "error in the regular expression %s: %v", c.mentionArgument(), invalid)
	}
	c.note("the pattern %s matches no %v; a pattern must match the whole name", c.mentionArgument(), k)
}

func (c call) pushMatches(pattern string, s regexpSyntax) (matched bool, err error) {
	c.spend(pollEvery / 16)
	expression, err := compilePOSIX(pattern, s)
	if err != nil {
		return false, err
	}
	id := 0
	for name := range c.names() {
		if expression.MatchString(name) {
			c.push(scalar(id))
			matched = true
		}
		id++
	}
	return matched, nil
}

func (c call) note(format string, args ...any) {
	use := patternUse{c.node.operands[0].at, c.argument.text()}
	if !c.noted[use] {
		c.noted[use] = true
		c.lasting += partsBytes + int64(len(use.pattern))
		c.notes.Add(use.at, format, args...)
	}
}
