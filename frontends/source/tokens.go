package source

import (
	"strings"
	"unicode/utf8"
)

// Tokens reads a free-form text one token ahead. Its methods abort on an error, so they run under [Attempt].
type Tokens struct {
	*File
	Token string // the next one, or "" at the end of the text
	Start Offset // of Token

	// Find returns where the first token at or after an offset starts and ends.
	Find func(f *File, from int) (start, end int)
}

// Advance returns the next token and moves past it. The first call returns "".
func (t *Tokens) Advance() string {
	token := t.Token
	start, end := t.Find(t.File, int(t.Start)+len(token))
	t.Start, t.Token = Offset(start), t.Text[start:end]
	return token
}

// Accept reads a token if it is next.
func (t *Tokens) Accept(token string) bool {
	if t.Token != token {
		return false
	}
	t.Advance()
	return true
}

// Expect reads a token that must be next.
func (t *Tokens) Expect(token string) {
	if !t.Accept(token) {
		t.Unexpected("'" + token + "'")
	}
}

// Unexpected aborts, saying that something else stands where what should.
func (t *Tokens) Unexpected(what string) {
	if t.Token == "" {
		t.AbortAt(t.Start, "expected %s, found the end of the file", what)
	}
	// A scanner may have cut a stray character after its first byte.
	_, size := utf8.DecodeRuneInString(t.Text[t.Start:])
	t.AbortAt(t.Start, "expected %s, found %q", what, Clip(t.Text[t.Start:][:max(size, len(t.Token))]))
}

// Number reads a number from least to most. The error calls it what.
func (t *Tokens) Number(what string, least, most int64) int64 {
	if t.Token == "" {
		t.Unexpected(what)
	}
	at := t.Start
	return Must(Number(t.File, at, t.Advance(), what, least, most))
}

// SkipLineComments returns the first offset from one on that is neither white space nor in a comment
// that runs from # to the end of its line.
func (f *File) SkipLineComments(from int) int {
	for text, inComment := f.Text, false; from < len(text); from++ {
		switch b := text[from]; {
		case b == '\n' || b == '\r':
			inComment = false
		case b == '#':
			inComment = true
		case b > ' ' && !inComment:
			return from
		}
	}
	return from
}

// SkipSlashComments is like SkipLineComments for comments that start with //.
func (f *File) SkipSlashComments(from int) int {
	for text := f.Text; from < len(text); from++ {
		if b := text[from]; b == '/' && strings.HasPrefix(text[from:], "//") {
			from += len((&Cursor{*f, Offset(from)}).RestOfLine()) - 1
		} else if b > ' ' {
			break
		}
	}
	return from
}

// SkipEnclosedComments is like SkipLineComments for comments written /* so */ or { so }. As in LoLA, one
// in braces runs to the last closing brace of its line, if there is any.
func (f *File) SkipEnclosedComments(from int) int {
	for from < len(f.Text) {
		rest, closing, skipped := f.Text[from:], "*/", len("/*")
		switch {
		case rest[0] <= ' ':
			from++
			continue
		case rest[0] == '{':
			line := (&Cursor{*f, Offset(from)}).RestOfLine()
			closing, skipped = "}", max(strings.LastIndexByte(line, '}'), 0)
		case !strings.HasPrefix(rest, "/*"):
			return from
		}
		length := strings.Index(rest[skipped:], closing)
		if length < 0 {
			f.AbortAt(Offset(from), "this comment is not closed by '%s'", closing)
		}
		from += skipped + length + len(closing)
	}
	return from
}

// EndOfQuoted returns where a name ends that opens at an offset. A backslash hides the byte after it.
func (f *File) EndOfQuoted(start int, closing byte) int {
	end := start + 1
	for ; end < len(f.Text) && f.Text[end] != closing; end++ {
		if f.Text[end] == '\\' {
			end++
		}
	}
	if end >= len(f.Text) {
		f.AbortAt(Offset(start), "this name is not closed by '%c'", closing)
	}
	return end + 1
}
