// Package dot quotes text for Graphviz. It imports nothing of this module.
package dot

import "strings"

// Graphviz expands backslash escapes and HTML entities in a label.
var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", " ", "\r", " ", "\x00", " ")

// Label returns a quoted string that shows the lines as they are.
func Label(lines ...string) string {
	escaped := make([]string, len(lines))
	for i, line := range lines {
		escaped[i] = escaper.Replace(line)
	}
	return `"` + strings.Join(escaped, `\n`) + `"`
}
