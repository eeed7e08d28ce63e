package tina

import (
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

var (
	nameBytes = source.NewClass(func(b byte) bool { return source.IsWordByte(b) || b == '\'' })
	escape    = strings.NewReplacer(`\`, `\\`, "{", `\{`, "}", `\}`)
	unescape  = strings.NewReplacer(`\\`, `\`, `\{`, "{", `\}`, "}")
)

func findToken(f *source.File, from int) (start, end int) {
	start = f.SkipLineComments(from)
	switch rest := f.Text[start:]; {
	case strings.HasPrefix(rest, "->") || strings.HasPrefix(rest, "?-"):
		return start, start + 2
	case !strings.HasPrefix(rest, "{"):
		return start, start + max(len(nameBytes.Prefix(rest)), min(1, len(rest)))
	}
	return start, f.EndOfQuoted(start, '}')
}

func isKeyword(token string) bool {
	switch token {
	case "net", "tr", "pl", "lb", "nt", "pr":
		return true
	}
	return false
}

// atName needs only the first byte, since a token that starts like a name is one throughout.
func (r *reader) atName() bool {
	return r.Token != "" && (r.Token[0] == '{' || nameBytes[r.Token[0]] && !isKeyword(r.Token))
}

func (r *reader) name(what string) string {
	if !r.atName() {
		r.Unexpected(what)
	}
	name := r.Advance()
	if name[0] != '{' {
		return name
	}
	if name = name[1 : len(name)-1]; strings.IndexByte(name, '\\') >= 0 {
		return unescape.Replace(name)
	}
	return name
}

// count reads a number, which may end in a letter for a power of 1000.
func (r *reader) count(what string, least petri.Tokens) petri.Tokens {
	at := r.Start
	text := r.Advance()
	if last := len(text) - 1; last > 0 {
		if power := 1 + strings.IndexByte("KMGTPE", text[last]); power > 0 {
			text = text[:last] + strings.Repeat("000", power)
		}
	}
	return source.Must(source.Number(r.File, at, text, what, least, petri.MaxTokens))
}
