package astg

import (
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

type scanner struct{ source.Cursor }

// more skips blanks, continuations and a comment, and reports whether the line holds another token.
func (s *scanner) more() bool {
	s.Accept(' ')
	if b := s.Peek(); isNameByte(b) || b == '\n' { // as it mostly is
		return b != '\n'
	}
	for s.SkipBlanks(); s.atContinuation(); s.SkipBlanks() {
		s.NextLine()
	}
	if s.Peek() == '#' {
		s.RestOfLine()
	}
	return !s.AtLineEnd()
}

func (s *scanner) atContinuation() bool {
	if s.Peek() != '\\' {
		return false
	}
	ahead := s.Cursor
	ahead.Pos++
	ahead.SkipBlanks()
	return ahead.AtLineEnd()
}

func (s *scanner) atSeparator() bool {
	b := s.Peek()
	return b == ' ' || b == '\t' || b == '#' || s.AtLineEnd() || s.atContinuation()
}

func (s *scanner) skipEmptyLines() {
	for !s.more() && !s.AtEnd() {
		s.NextLine()
	}
}

// accept reads b if it is the next token of the line.
func (s *scanner) accept(b byte) bool { return s.more() && s.Accept(b) }

func (s *scanner) separator() error {
	if !s.atSeparator() {
		return s.Expected(`a space (names consist of letters, digits, "_" and ".")`)
	}
	return nil
}

func isNameStart(b byte) bool { return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || b == '_' }

func isNameByte(b byte) bool { return nameBytes[b] }

var nameBytes = source.NewClass(func(b byte) bool { return source.IsWordByte(b) || b == '.' })

func (s *scanner) name() (string, error) {
	name := nameBytes.Prefix(s.Rest())
	if name == "" || !isNameStart(name[0]) {
		return "", s.Expected(`a name, which starts with a letter or "_"`)
	}
	s.Pos += source.Offset(len(name))
	return name, nil
}

// word is the spelling of a node: NAME@N, or NAME with an optional sign and an optional /N.
type word struct {
	at   source.Offset
	text string
	name string
	sign petri.Edge
}

// plain reports whether the word has neither a sign nor an instance.
func (w *word) plain() bool { return len(w.name) == len(w.text) }

// usual returns the spelling with no leading zeros in its instance, and with a sign unless it is of a dummy.
func (w *word) usual(kind petri.SignalKind) string {
	label, instance, numbered := strings.Cut(w.text, "/")
	if w.sign == petri.NoEdge && kind != petri.Dummy {
		label += "~"
	} else if !numbered || instance[0] != '0' {
		return w.text
	}
	if instance = strings.TrimLeft(instance, "0"); instance == "" {
		return label
	}
	return label + "/" + instance
}

func (s *scanner) word() (w word, err error) {
	s.more()
	err = s.scanWord(&w)
	return w, err
}

// scanWord is for when the blanks have been skipped.
func (s *scanner) scanWord(w *word) (err error) {
	w.at = s.Pos
	if w.name, err = s.name(); err != nil {
		return err
	}
	if w.sign = signs[s.Peek()]; w.sign != petri.NoEdge {
		s.Pos++
	} else if s.Accept('@') {
		err = s.digits()
		w.name = s.Text[w.at:s.Pos]
	}
	if err == nil && s.Accept('/') {
		err = s.digits()
	}
	w.text = s.Text[w.at:s.Pos]
	return err
}

var signs = [256]petri.Edge{'+': petri.Rise, '-': petri.Fall, '~': petri.Toggle}

func (s *scanner) digits() error {
	if s.While(source.IsDigit) == "" {
		return s.Expected("a number")
	}
	return nil
}

func (s *scanner) count(what string, least petri.Tokens) (petri.Tokens, error) {
	s.more()
	at := s.Pos
	text := s.While(func(b byte) bool { return isNameByte(b) || b == '-' })
	return source.Number(&s.File, at, text, what, least, petri.MaxSTGTokens)
}
