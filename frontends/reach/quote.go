package reach

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Each of escapeLetters stands, after a backslash, for the byte at the same index of escapedBytes.
const (
	escapeLetters = `abfnrtv\"`
	escapedBytes  = "\a\b\f\n\r\t\v\\\""
)

// unquote decodes a string token. The backslash of an unknown escape is replaced by lone.
func unquote(literal, lone string) string {
	rest := literal[1 : len(literal)-1]
	if !strings.Contains(rest, `\`) {
		return rest
	}
	var text strings.Builder
	for {
		plain, escape, found := strings.Cut(rest, `\`)
		text.WriteString(plain)
		if !found {
			return text.String()
		}
		decoded, length := decodeEscape(escape)
		if length == 0 {
			text.WriteString(lone)
		} else {
			text.WriteByte(decoded)
		}
		rest = escape[length:]
	}
}

// decodeEscape reads what follows a backslash. The length is 0 for an unknown escape.
func decodeEscape(escape string) (decoded byte, length int) {
	if i := strings.IndexByte(escapeLetters, escape[0]); i >= 0 {
		return escapedBytes[i], 1
	}
	base, start := 8, 0
	if escape[0] == 'x' {
		base, start = 16, 1
	}
	for end := min(3, len(escape)); end > start; end-- {
		if code, err := strconv.ParseUint(escape[start:end], base, 8); err == nil {
			return byte(code), end
		}
	}
	return 0, 0
}

// appendQuoted appends the literal that unquote reads as text.
func appendQuoted(out []byte, text string) []byte {
	out = append(out, '"')
	for text != "" {
		character, length := utf8.DecodeRuneInString(text)
		switch i := strings.IndexByte(escapedBytes, text[0]); {
		case i >= 0:
			out = append(out, '\\', escapeLetters[i])
		case character < ' ' || character == utf8.RuneError && length == 1:
			out = fmt.Appendf(out, `\%03o`, text[0])
		default:
			out = append(out, text[:length]...)
		}
		text = text[length:]
	}
	return append(out, '"')
}
