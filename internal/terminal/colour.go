package terminal

import (
	"errors"
	"io"
	"os"
	"slices"

	"github.com/fatih/color"
)

// When says when output has colour.
type When string

// The choices. Auto is on a terminal, unless NO_COLOR is set or TERM is dumb.
const (
	Auto   When = "auto"
	Always When = "always"
	Never  When = "never"
)

// Whens lists the choices.
func Whens() []When { return []When{Auto, Always, Never} }

// Set reads a choice.
func (w *When) Set(text string) error {
	if *w = When(text); !slices.Contains(Whens(), *w) {
		return errors.New("expected auto, always or never")
	}
	return nil
}

// Style is what a word means, and so its colour.
type Style color.Attribute

// The styles.
const (
	Good    = Style(color.FgGreen)
	Bad     = Style(color.FgRed)
	Doubt   = Style(color.FgYellow)
	Heading = Style(color.Bold)
)

// Print writes a text in which one word has a style, if w is a stream of a console and has colour.
func Print(w io.Writer, before string, style Style, word, after string) error {
	s, ours := w.(*stream)
	if !ours || !s.coloured() {
		_, err := io.WriteString(w, before+word+after)
		return err
	}
	paint := color.New(slices.Compact([]color.Attribute{color.Bold, color.Attribute(style)})...)
	paint.EnableColor()
	return s.send(slices.Concat(s.escaped([]byte(before)), []byte(paint.Sprint(string(s.escaped([]byte(word))))), s.escaped([]byte(after))))
}

func (s *stream) coloured() bool {
	return s.console.Colour == Always || s.console.Colour == Auto && s.capable && os.Getenv("NO_COLOR") == ""
}
