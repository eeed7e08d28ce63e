package source

import "strings"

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
	t.AbortAt(t.Start, "expected %s, found %+q", what, Clip(t.Token))
}

// Number reads a number from least to most. The error calls it what.
func (t *Tokens) Number(what string, least, most int64) int64 {
	if t.Token == "" {
		t.Unexpected(what)
	}
	n := Must(Number(t.File, t.Start, t.Token, what, least, most))
	t.Advance()
	return n
}

// SkipEnclosedComments returns the first offset from one on that is neither white space nor in a comment
// written { so } or /* so */.
func (f *File) SkipEnclosedComments(from int) int {
	for from < len(f.Text) {
		var open, closing string
		switch b := f.Text[from]; {
		case b <= ' ':
			from++
			continue
		case b == '{':
			open, closing = "{", "}"
		case strings.HasPrefix(f.Text[from:], "/*"):
			open, closing = "/*", "*/"
		default:
			return from
		}
		length := strings.Index(f.Text[from+len(open):], closing)
		if length < 0 {
			f.AbortAt(Offset(from), "this comment is not closed by '%s'", closing)
		}
		from += len(open) + length + len(closing)
	}
	return from
}
