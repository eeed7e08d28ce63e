// Package exchange holds what the file formats of solvers share: positioned errors, comments, words and answers.
// It opens no file and runs no solver.
package exchange

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Error is a fault in a file or in a solver's output.
type Error struct {
	Name         string
	Line, Column int // from 1, the column in characters
	Cause        string
}

// Error keeps what the input has put into the cause short, and from controlling a terminal.
func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %.400s", e.Name, e.Line, e.Column, strings.Map(blankControls, e.Cause))
}

// byteOrderMark is what some editors put before a text in UTF-8.
const byteOrderMark = "\ufeff"

// Unmarked returns a text without its byte order mark.
func Unmarked(text string) string { return strings.TrimPrefix(text, byteOrderMark) }

// Quote shows a piece of input in a message. The empty string stands for the end of a line or text.
func Quote(word string) string {
	const longest = 40
	switch {
	case word == "":
		return "nothing"
	case utf8.RuneCountInString(word) > longest:
		return fmt.Sprintf("%.*q...", longest, word)
	}
	return fmt.Sprintf("%q", word)
}
