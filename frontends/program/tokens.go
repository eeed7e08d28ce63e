package program

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/reachsat/reachsat/frontends/source"
)

var keywords = [...]string{
	"shared", "init", "bool", "int", "local", "spawn", "spwn", "return", "skip",
	"if", "else", "while", "atomic", "await", "assert", "true", "false",
}

// isName reports whether a token can name a variable or a procedure.
func isName(token string) bool {
	return token != "" && source.IsWordByte(token[0]) && !isNumber(token) && !slices.Contains(keywords[:], token)
}

func isNumber(token string) bool { return token != "" && source.IsDigit(token[0]) }

// findToken returns where the first token at or after an offset starts and ends.
func findToken(f *source.File, from int) (start, end int) {
	start = f.SkipSlashComments(from)
	rest := f.Text[start:]
	if word := source.Word(rest); word != "" {
		return start, start + len(word)
	}
	switch rest[:min(2, len(rest))] {
	case ":=", "..", "&&", "||", "==", "!=", "<=", ">=":
		return start, start + 2
	}
	_, size := utf8.DecodeRuneInString(rest)
	return start, start + size
}

// oneLine returns the tokens between two offsets, with a space wherever anything parts them.
func oneLine(f *source.File, from, to source.Offset) string {
	if text := strings.TrimRightFunc(f.Text[from:to], func(r rune) bool { return r <= ' ' }); isOneLine(text) {
		return text
	}
	var text strings.Builder
	for at := int(from); ; {
		start, end := findToken(f, at)
		if start >= int(to) {
			return text.String()
		}
		if start > at {
			text.WriteByte(' ')
		}
		text.WriteString(f.Text[start:end])
		at = end
	}
}

// isOneLine reports whether only single spaces part the tokens of a text.
func isOneLine(text string) bool {
	for i := 1; i < len(text); i++ {
		if b := text[i]; b < ' ' || b == '/' || b == ' ' && text[i-1] == ' ' {
			return false
		}
	}
	return true
}

// locator turns rising offsets into positions, in linear time for them all.
type locator struct {
	text        string
	at          int
	lines, left int // the line breaks before at, and the characters since the last
}

func (l *locator) locate(at source.Offset) Position {
	lines, left := l.lines, l.left
	for i := l.at; i < int(at); i++ {
		switch b := l.text[i]; {
		case b > '\r' && b < utf8.RuneSelf:
			left++
		case b == '\n' || b == '\r' && !strings.HasPrefix(l.text[i:], "\r\n"):
			lines, left = lines+1, 0
		case utf8.RuneStart(b):
			left++
		}
	}
	l.at, l.lines, l.left = max(l.at, int(at)), lines, left
	return Position{l.lines + 1, l.left + 1}
}
