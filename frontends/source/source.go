// Package source holds input text and the messages that point into it. It imports nothing of this module.
package source

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// File is a named text in UTF-8. Its lines end in LF, CRLF or CR.
type File struct {
	Name string
	Text string
}

// Offset is a position in a [File], in bytes from its start.
type Offset int

// Diagnostic is an error or a warning about an input.
type Diagnostic struct {
	File         string
	Line, Column int    // from 1, the column in characters; 0 where no one position is at fault
	Message      string // the cause
	Excerpt      string // the line and, below it, a caret; may be empty
}

func (d *Diagnostic) Error() string {
	where := d.File
	if d.Line > 0 {
		where += fmt.Sprintf(":%d:%d", d.Line, d.Column)
	}
	return strings.TrimSuffix(where+": "+d.Message+"\n"+d.Excerpt, "\n")
}

// At describes something at an offset. It takes time linear in the offset.
func (f *File) At(at Offset, format string, args ...any) *Diagnostic {
	for at > 0 && int(at) < len(f.Text) && !utf8.RuneStart(f.Text[at]) {
		at--
	}
	before, after := f.Text[:at], f.Text[at:]
	line := 1 + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
	before = before[strings.LastIndexAny(before, "\r\n")+1:]
	if end := strings.IndexAny(after, "\r\n"); end >= 0 {
		after = after[:end]
	}
	return &Diagnostic{
		File: f.Name, Line: line, Column: utf8.RuneCountInString(before) + 1,
		Message: message(format, args...), Excerpt: excerpt(before, after),
	}
}

// Count returns about how often a mark occurs, for a reader to make room: counting costs far less than growing.
// The shortest text that the mark stands for limits what a false count can claim.
func (f *File) Count(mark, shortest string) int {
	const window, oneIn, sampledFrom = 1 << 10, 16, 1 << 20
	most := len(f.Text) / len(shortest)
	if len(mark) == 1 || len(f.Text) < sampledFrom {
		return min(strings.Count(f.Text, mark), most)
	}
	// A search for several bytes is slow, so samples must do. The margin is there because too little room costs a copy.
	total, densest := 0, 0
	for at := 0; at < len(f.Text); at += oneIn * window {
		n := strings.Count(f.Text[at:min(at+window+len(mark)-1, len(f.Text))], mark)
		total, densest = total+n, max(densest, n)
	}
	return min((total+2*densest)*(oneIn+1), most)
}

// maxMessage is how many bytes of a message are kept, half from each end, if it repeats a long piece of the input.
const maxMessage = 600

// message formats a cause. Whatever the input puts into it, it is short and cannot control a terminal.
func message(format string, args ...any) string {
	text := fmt.Sprintf(format, args...)
	if len(text) > maxMessage {
		text = strings.ToValidUTF8(text[:maxMessage/2]+" ... "+text[len(text)-maxMessage/2:], "")
	}
	return strings.Map(func(r rune) rune {
		if r == '\n' {
			return r
		}
		return blankControls(r)
	}, text)
}

func blankControls(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}

// excerptReach is how many bytes an excerpt shows on each side of the caret.
const excerptReach = 70

func excerpt(before, after string) string {
	if strings.TrimSpace(before) == "" && strings.TrimSpace(after) == "" {
		return ""
	}
	if len(before) > excerptReach {
		before = "..." + strings.ToValidUTF8(before[len(before)-excerptReach:], "")
	}
	if len(after) > excerptReach {
		after = strings.ToValidUTF8(after[:excerptReach], "") + "..."
	}
	return "    " + strings.Map(blankControls, before+after) + "\n    " + strings.Repeat(" ", utf8.RuneCountInString(before)) + "^"
}
