package exchange

import (
	"bufio"
	"io"
	"iter"
	"strings"
	"unicode"
)

// NewWriter returns a writer whose buffer is large enough that system calls cost little.
func NewWriter(w io.Writer) *bufio.Writer { return bufio.NewWriterSize(w, 1<<16) }

// WriteComments writes each comment on one line, after the marker and a space. The comments may be nil.
func WriteComments(out *bufio.Writer, marker byte, comments iter.Seq[string]) {
	if comments == nil {
		return
	}
	for comment := range comments {
		out.WriteByte(marker)
		out.WriteByte(' ')
		out.WriteString(strings.Map(blankControls, comment))
		out.WriteByte('\n')
	}
}

func blankControls(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}

// Comment returns what [WriteComments] was given, if the current line is a comment.
func (s *Scanner) Comment(marker byte) (text string, ok bool) {
	line := strings.TrimLeft(s.line, blanks)
	if line == "" || line[0] != marker {
		return "", false
	}
	return strings.TrimPrefix(line[1:], " "), true
}
