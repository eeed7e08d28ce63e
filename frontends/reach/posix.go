package reach

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"
	"unicode/utf8"
)

// regexpSyntax is a dialect of regular expressions.
type regexpSyntax uint8

const (
	extendedSyntax regexpSyntax = iota // POSIX ERE
	basicSyntax                        // POSIX BRE with GNU's \+, \?, \|, \w and \s
)

// flipped are the characters that are operators when bare in the extended syntax, and when escaped
// in the basic one.
const flipped = "+?|(){}"

// compilePOSIX returns a matcher for whole names.
func compilePOSIX(pattern string, s regexpSyntax) (*regexp.Regexp, error) {
	if !utf8.ValidString(pattern) {
		return nil, errors.New("it is not valid UTF-8")
	}
	t := translator{syntax: s, rest: pattern, atStart: true}
	for t.rest != "" {
		if err := t.step(); err != nil {
			return nil, err
		}
	}
	// Parsing without Perl's extensions gives `a+?` and `(?i)` their POSIX meaning.
	tree, err := syntax.Parse(t.out.String(), syntax.POSIX|syntax.OneLine|syntax.MatchNL)
	var compiled *regexp.Regexp
	if err == nil {
		compiled, err = regexp.Compile(`^(?:` + tree.String() + `)$`)
	}
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		// The rest of that message would quote the translation.
		return nil, errors.New(fault.Code.String())
	}
	return compiled, err
}

// translator rewrites a pattern in the syntax of Go's regexp.
type translator struct {
	syntax  regexpSyntax
	rest    string
	out     strings.Builder
	atStart bool // of the pattern, a group or an alternative
}

func (t *translator) take() rune {
	r, length := utf8.DecodeRuneInString(t.rest)
	t.rest = t.rest[length:]
	return r
}

func (t *translator) skip(prefix string) (found bool) {
	t.rest, found = strings.CutPrefix(t.rest, prefix)
	return found
}

func (t *translator) literal(r rune) { fmt.Fprintf(&t.out, `\x{%x}`, r) }

func (t *translator) step() error {
	escaped := t.skip(`\`)
	if t.rest == "" {
		return errors.New("it ends in a backslash")
	}
	r, atStart := t.take(), t.atStart
	t.atStart = false
	switch {
	case escaped && r < utf8.RuneSelf && inWord(byte(r)) && r != '_':
		return t.letterEscape(r)
	case r == '}' || !t.isOperator(r, escaped, atStart):
		t.literal(r)
	case r == '[':
		return t.bracket()
	case r == '{':
		return t.interval()
	default:
		t.out.WriteRune(r)
		t.atStart = r == '(' || r == '|' || r == '^'
	}
	return nil
}

func (t *translator) isOperator(r rune, escaped, atStart bool) bool {
	basic := t.syntax == basicSyntax
	switch {
	case strings.ContainsRune(flipped, r):
		return escaped == basic
	case escaped:
		return false
	case r == '^':
		return !basic || atStart
	case r == '*':
		return !basic || !atStart
	case r == '$':
		return !basic || t.rest == "" || strings.HasPrefix(t.rest, `\)`) || strings.HasPrefix(t.rest, `\|`)
	}
	return r == '.' || r == '['
}

func (t *translator) letterEscape(r rune) error {
	classes := [...]string{"[[:word:]]", "[^[:word:]]", "[[:space:]]", "[^[:space:]]"}
	i := strings.IndexRune("wWsS", r)
	if i < 0 || t.syntax != basicSyntax {
		return fmt.Errorf(`\%c is no escape of POSIX`, r)
	}
	t.out.WriteString(classes[i])
	return nil
}

// interval reads what follows the opening brace of {m,n}. Go would take a faulty one for plain text.
func (t *translator) interval() error {
	closing := "}"
	if t.syntax == basicSyntax {
		closing = `\}`
	}
	inside, rest, closed := strings.Cut(t.rest, closing)
	faulty := errors.New("a repetition count is written {m}, {m,} or {m,n}")
	if !closed || inside == "" {
		return faulty
	}
	bounds := strings.SplitN(inside, ",", 2)
	for i, bound := range bounds {
		if bound == "" && i == 1 {
			break
		}
		number, err := strconv.ParseUint("0"+bound, 10, 31)
		if err != nil {
			return faulty
		}
		bounds[i] = strconv.FormatUint(number, 10)
	}
	t.rest = rest
	t.out.WriteString("{" + strings.Join(bounds, ",") + "}")
	return nil
}

// bracket reads what follows the opening of a bracket expression, where a backslash is no escape.
func (t *translator) bracket() error {
	t.out.WriteByte('[')
	if t.skip("^") {
		t.out.WriteByte('^')
	}
	for first := true; first || !t.skip("]"); first = false {
		if t.skip("[:") {
			class, rest, closed := strings.Cut(t.rest, ":]")
			if !closed {
				return errors.New("missing closing :]")
			}
			t.out.WriteString("[:" + class + ":]")
			t.rest = rest
			continue
		}
		err := t.bracketCharacter()
		if err == nil && !strings.HasPrefix(t.rest, "-]") && t.skip("-") {
			t.out.WriteByte('-')
			err = t.bracketCharacter()
		}
		if err != nil {
			return err
		}
	}
	t.out.WriteByte(']')
	return nil
}

// bracketCharacter reads one character, perhaps spelled [.c.] or [=c=].
func (t *translator) bracketCharacter() error {
	closing := ""
	if t.skip("[.") {
		closing = ".]"
	} else if t.skip("[=") {
		closing = "=]"
	}
	if t.rest == "" {
		return errors.New("missing closing ]")
	}
	t.literal(t.take())
	if !t.skip(closing) {
		return fmt.Errorf("expected %s after one character", closing)
	}
	return nil
}
