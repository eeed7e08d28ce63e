package formula

import (
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/source"
)

// As in LoLA, nearly any byte may be part of a name, so + and - need spaces around them.
var (
	nameBytes     = source.NewClass(func(b byte) bool { return b > ' ' && !strings.ContainsRune(`,;:(){}<>=!*"`, rune(b)) })
	relationBytes = source.NewClass(func(b byte) bool { return strings.ContainsRune("<>=!", rune(b)) })
	digits        = source.NewClass(source.IsDigit)
)

var (
	// synonyms gives the short form of the long temporal operators.
	synonyms = map[string]string{
		"REACHABLE": "EF", "INVARIANT": "AG", "EXPATH": "E", "ALLPATH": "A", "EVENTUALLY": "F", "ALWAYS": "G",
	}
	temporalWords = strings.Fields(`EF AG E A F G X U R EG AF EX AX AGEF EFAG AGAF EFEG GF FG
		REACHABLE INVARIANT IMPOSSIBLE EXPATH ALLPATH EVENTUALLY ALWAYS NEXTSTATE UNTIL RELEASE`)
	otherWords = strings.Fields("AND OR XOR NOT TRUE FALSE DEADLOCK INITIAL FIREABLE FORMULA MAX -> + - #")
)

func isNumber(token string) bool { return digits.Spells(strings.TrimPrefix(token, "-")) }

// isBareName reports whether a name needs no quotes.
func isBareName(name string) bool {
	return nameBytes.Spells(name) && !isNumber(name) && !slices.Contains(temporalWords, name) && !slices.Contains(otherWords, name)
}

func findToken(f *source.File, from int) (start, end int) {
	start = f.SkipEnclosedComments(from)
	rest := f.Text[start:]
	for _, arrow := range [...]string{"<->", "->"} {
		if strings.HasPrefix(rest, arrow) {
			return start, start + len(arrow)
		}
	}
	if !strings.HasPrefix(rest, `"`) {
		return start, start + max(len(nameBytes.Prefix(rest)), len(relationBytes.Prefix(rest)), min(1, len(rest)))
	}
	for i := 1; i < len(rest); i++ {
		switch rest[i] {
		case '\\':
			i++
		case '"':
			return start, start + i + 1
		}
	}
	f.AbortAt(source.Offset(start), "this name has no closing quote")
	return start, start
}

// isLoLA reports whether the first word that matters is one that Reach does not have.
func isLoLA(file *source.File) bool {
	t := source.Tokens{File: file, Find: findToken}
	err := source.Attempt(func() {
		for t.Advance(); t.Token == "(" || t.Token == "E"; {
			t.Advance()
		}
	})
	// To Reach, a comment in braces is a set, whose strings and comments may hide the closing brace.
	skipped := file.Text[:t.Start]
	_, braced, _ := strings.Cut(skipped, "{")
	if err != nil || strings.Contains(braced, `"`) || strings.Contains(braced, "//") || strings.Contains(braced, "/*") {
		return false
	}
	return slices.Contains(temporalWords, t.Token) || t.Token == "NOT" || t.Token == "MAX" || t.Token == "FORMULA"
}
