// Package dot quotes text for Graphviz. It imports nothing of this module.
package dot

import (
	"strings"
	"unicode"
)

// Label returns a quoted string that shows the lines as they are, with blanks for control characters.
// Graphviz would expand backslash escapes and HTML entities.
func Label(lines ...string) string {
	var label strings.Builder
	for i, line := range lines {
		if i > 0 {
			label.WriteString(`\n`)
		}
		for _, r := range line {
			switch {
			case r == '\\' || r == '"':
				label.WriteString(`\` + string(r))
			case r == '&':
				label.WriteString("&amp;")
			case unicode.IsControl(r):
				label.WriteByte(' ')
			default:
				label.WriteRune(r)
			}
		}
	}
	return `"` + label.String() + `"`
}
