package reach

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/reachsat/reachsat/frontends/source"
)

// symbolsByStart has, for each dialect and byte, a bit for each kind of token whose symbol starts with it.
var symbolsByStart = func() (kinds [len(symbols)][256]uint64) {
	for d := range symbols {
		for k, symbol := range symbols[d] {
			if symbol != "" {
				kinds[d][symbol[0]] |= 1 << k
			}
		}
	}
	return kinds
}()

// slips are the spellings that one brings along from the other dialect.
var slips = [...][]struct {
	text  string
	meant tokenKind
}{
	reachDialect:     {{"&&", tokenAnd}, {"==", tokenEqual}, {"!", tokenNot}},
	assertionDialect: {{"&", tokenAnd}, {"|", tokenOr}, {"~", tokenNot}, {"=", tokenEqual}, {"<->", tokenEqual}},
}

// lexer yields tokens on demand. A copy of it looks ahead.
type lexer struct {
	file    *source.File
	dialect dialect
	at      source.Offset
}

func (l *lexer) rest() string { return l.file.Text[l.at:] }

func (l *lexer) next() token {
	l.skipBlanks()
	kind, length := l.measure(l.rest())
	t := token{kind, l.at, l.rest()[:length]}
	l.at += source.Offset(length)
	return t
}

const byteOrderMark = "\uFEFF"

func (l *lexer) skipBlanks() {
	for {
		length := 0
		switch rest := l.rest(); {
		case rest == "":
			return
		case rest[0] == ' ' || '\t' <= rest[0] && rest[0] <= '\r':
			length = 1
		case strings.HasPrefix(rest, "//"):
			length = span(rest, func(c byte) bool { return !endsLine(c) })
		case strings.HasPrefix(rest, "/*"):
			inside, _, closed := strings.Cut(rest[2:], "*/")
			if !closed {
				l.file.AbortAt(l.at, "this comment is not closed by '*/'")
			}
			length = len(inside) + len("/**/")
		case l.at == 0 && strings.HasPrefix(rest, byteOrderMark):
			length = len(byteOrderMark)
		default:
			return
		}
		l.at += source.Offset(length)
	}
}

// measure returns the kind and the length of the token that rest starts with.
func (l *lexer) measure(rest string) (tokenKind, int) {
	if rest == "" {
		return tokenEnd, 0
	}
	switch first := rest[0]; {
	case first == '"':
		return tokenString, l.stringLength(rest)
	case source.IsDigit(first):
		length := span(rest, source.IsDigit)
		if word := span(rest, inWord); word > length {
			l.file.AbortAt(l.at, "syntax error: %q is neither a decimal number nor an identifier", rest[:word])
		}
		return tokenInteger, length
	case l.dialect == assertionDialect:
		if inWord(first) {
			// The signals of a hierarchical design have dots in their names.
			return tokenWord, span(rest, func(c byte) bool { return inWord(c) || c == '.' })
		}
	case strings.HasPrefix(rest, "s.t."):
		return tokenSuchThat, len("s.t.")
	case inWord(first):
		length := span(rest, inWord)
		if rest[:length] == "in" {
			return tokenIn, length
		}
		return tokenWord, length
	case first == '$' || first == '@' || first == '\'':
		return tokenState, span(rest, func(c byte) bool { return c == first })
	}
	return l.longestSymbol(rest)
}

func (l *lexer) longestSymbol(rest string) (kind tokenKind, length int) {
	spellings := &symbols[l.dialect]
	for kinds := symbolsByStart[l.dialect][rest[0]]; kinds != 0; kinds &= kinds - 1 {
		if k := bits.TrailingZeros64(kinds); len(spellings[k]) > length && strings.HasPrefix(rest, spellings[k]) {
			kind, length = tokenKind(k), len(spellings[k])
		}
	}
	for _, slip := range slips[l.dialect] {
		if len(slip.text) > length && slip.text[0] == rest[0] && strings.HasPrefix(rest, slip.text) {
			l.file.AbortAt(l.at, "syntax error: unexpected '%s'; write '%s'", slip.text, spellings[slip.meant])
		}
	}
	if length == 0 {
		character, _ := utf8.DecodeRuneInString(rest)
		l.file.AbortAt(l.at, "syntax error: unexpected character %q", character)
	}
	return kind, length
}

func (l *lexer) stringLength(rest string) int {
	escaped := false
	for i := 1; i < len(rest) && !endsLine(rest[i]); i++ {
		if rest[i] == '"' && !escaped {
			return i + 1
		}
		escaped = rest[i] == '\\' && !escaped
	}
	l.file.AbortAt(l.at, "this string is not closed on its line")
	return 0
}

// spellingAt returns a token of a Reach text that has been parsed.
func spellingAt(file *source.File, at source.Offset) string {
	l := lexer{file: file, at: at}
	return l.next().text
}

// span returns how many of the first bytes of text pass the test.
func span(text string, test func(byte) bool) int {
	length := 0
	for length < len(text) && test(text[length]) {
		length++
	}
	return length
}

func endsLine(c byte) bool { return c == '\n' || c == '\r' }
func inWord(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '_' || source.IsDigit(c)
}
