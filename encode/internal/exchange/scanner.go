package exchange

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/reachsat/reachsat/encode/cnf"
)

const blanks = " \t"

// Scanner cuts a text into lines, which end in LF, CRLF or CR, and lines into words.
type Scanner struct {
	name       string
	size       int
	rest, line string
	number     int // of the line
	start, end int // of the last word within the line
}

// NewScanner returns a scanner that stands before the first line.
func NewScanner(name, text string) *Scanner {
	return &Scanner{name: name, size: len(text), rest: Unmarked(text)}
}

// NextLine moves to the next line that is not blank. Without one, errors point at the end of the last.
func (s *Scanner) NextLine() bool {
	for s.rest != "" {
		end := 0
		for end < len(s.rest) && s.rest[end] != '\n' && s.rest[end] != '\r' {
			end++
		}
		s.line, s.rest = s.rest[:end], strings.TrimPrefix(strings.TrimPrefix(s.rest[end:], "\r"), "\n")
		s.number, s.start, s.end = s.number+1, 0, 0
		if strings.TrimLeft(s.line, blanks) != "" {
			return true
		}
	}
	s.start, s.end = len(s.line), len(s.line)
	return false
}

// Word returns the next word of the line, or "" at its end.
func (s *Scanner) Word() string {
	blank := func() bool { return s.line[s.end] == ' ' || s.line[s.end] == '\t' }
	for s.end < len(s.line) && blank() {
		s.end++
	}
	s.start = s.end
	for s.end < len(s.line) && !blank() {
		s.end++
	}
	return s.line[s.start:s.end]
}

// Errorf describes a fault at the last word.
func (s *Scanner) Errorf(format string, args ...any) error {
	return &Error{s.name, max(s.number, 1), utf8.RuneCountInString(s.line[:s.start]) + 1, fmt.Sprintf(format, args...)}
}

// Unexpected says that the last word is not what was wanted.
func (s *Scanner) Unexpected(wanted string) error {
	return s.Errorf("expected %s, found %s", wanted, Quote(s.line[s.start:s.end]))
}

// Expect reads the given words, where "" is the end of the line.
func (s *Scanner) Expect(words ...string) error {
	for _, word := range words {
		if s.Word() != word {
			return s.Unexpected(Quote(word))
		}
	}
	return nil
}

// Count reads a word that is a natural number.
func (s *Scanner) Count(of string) (int, error) {
	n, err := strconv.ParseUint(s.Word(), 10, 31)
	if err != nil {
		return 0, s.Unexpected("the number of " + of)
	}
	return int(n), nil
}

// spareVars is how many more variables than bytes a file may declare. A model takes memory for each.
const spareVars = 1 << 24

// Vars reads the number of variables in a header.
func (s *Scanner) Vars() (cnf.Var, error) {
	n, err := s.Count("variables")
	if n-spareVars > s.size {
		return 0, s.Errorf("%d variables are too many for a file of this size", n)
	}
	return cnf.Var(n), err
}

// Literal reads the last word as an optional minus sign, the prefix and the number of one of the variables.
func (s *Scanner) Literal(prefix string, vars cnf.Var) (cnf.Lit, error) {
	unsigned, negated := strings.CutPrefix(s.line[s.start:s.end], "-")
	digits, named := strings.CutPrefix(unsigned, prefix)
	n, err := strconv.ParseUint(digits, 10, 64)
	switch {
	case !named || err != nil || n == 0:
		return 0, s.Unexpected("a literal")
	case n > uint64(vars):
		return 0, s.Errorf("there is no variable %s; the problem has %d", unsigned, vars)
	case negated:
		return cnf.Var(n).Lit().Not(), nil
	}
	return cnf.Var(n).Lit(), nil
}
