package formula

import (
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/source"
)

var (
	// As in LoLA, nearly any byte may be part of a name, so operators need spaces around them.
	nameBytes   = source.NewClass(func(b byte) bool { return b > ' ' && !strings.ContainsRune(`,;:(){}"`, rune(b)) })
	pathLetters = source.NewClass(func(b byte) bool { return strings.ContainsRune("AEFGXUR", rune(b)) })
	digits      = source.NewClass(source.IsDigit)

	// synonyms gives the short form of the long temporal operators.
	synonyms = map[string]string{
		"EXPATH": "E", "ALLPATH": "A", "EVENTUALLY": "F", "ALWAYS": "G", "NEXTSTATE": "X", "UNTIL": "U", "RELEASE": "R",
		"REACHABLE": "", "INVARIANT": "", "IMPOSSIBLE": "",
	}
	otherWords = strings.Fields("AND OR XOR NOT TRUE FALSE DEADLOCK INITIAL FIREABLE FORMULA MAX oo <-> -> + - *")
)

func isNumber(token string) bool { return digits.Spells(strings.TrimPrefix(token, "-")) }

func isTemporal(token string) bool {
	_, long := synonyms[token]
	return long || pathLetters.Spells(token)
}

// isBareName reports whether a name needs no quotes.
func isBareName(name string) bool {
	_, relates := relations[name]
	return nameBytes.Spells(name) && !strings.HasPrefix(name, "/*") &&
		!relates && !isNumber(name) && !isTemporal(name) && !slices.Contains(otherWords, name)
}

func findToken(f *source.File, from int) (start, end int) {
	start = f.SkipEnclosedComments(from)
	rest := f.Text[start:]
	if strings.HasPrefix(rest, `"`) {
		return start, f.EndOfQuoted(start, '"')
	}
	return start, start + max(len(nameBytes.Prefix(rest)), min(1, len(rest)))
}

// spacingHint explains a name that may be meant as an expression.
func spacingHint(name string) string {
	if !strings.ContainsAny(name, "<>=+*") {
		return ""
	}
	return "; operators need spaces around them"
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
	_, braced, _ := strings.Cut(file.Text[:t.Start], "{")
	if err != nil || strings.Contains(braced, `"`) || strings.Contains(braced, "//") || strings.Contains(braced, "/*") {
		return false
	}
	return isTemporal(t.Token) || t.Token == "NOT" || t.Token == "MAX" || t.Token == "FORMULA"
}
