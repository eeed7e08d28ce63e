package trace

import (
	"math"
	"strconv"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/memory"
)

// listReader reads the list syntax. Any line or word that is the name of a transition stands for that.
type listReader struct {
	reader
	Script
	open []openLoop
}

type openLoop struct {
	at    source.Offset
	first int // index of its first step
}

func readList(from reader) Script {
	r := listReader{reader: from}
	for ; !r.AtEnd(); r.NextLine() {
		r.line()
	}
	if len(r.open) > 0 {
		r.AbortAt(r.open[0].at, "this repetition is not closed; write it like (a b)*10")
	}
	return r.Script
}

func (r *listReader) add(s Step) { r.Steps = append(memory.Reserve(nil, r.Steps, 1), s) }

func (r *listReader) isStep(word string) bool {
	_, ok := r.net.TransitionNamed(word)
	return ok
}

func (r *listReader) line() {
	start := r.Pos
	if t, whole := r.net.TransitionNamed(strings.TrimSpace(r.RestOfLine())); whole {
		r.add(Step{Transition: t})
		return
	}
	r.Pos = start
	read := r.item
	if r.keyword("initial:") {
		if r.Start != nil || len(r.Steps) > 0 {
			r.AbortAt(start, "the initial marking is given once, before the steps")
		}
		r.Start, read = r.net.InitialMarking(), r.tokens
	} else {
		r.keyword("trace:")
	}
	for r.keyword(emptyList); r.more(); {
		read()
	}
}

func separates(b byte) bool { return b == ' ' || b == '\t' || b == ',' }

func inWord(b byte) bool { return !separates(b) && b != '\r' && b != '\n' }

// more reports whether the line has another word.
func (r *listReader) more() bool {
	r.While(separates)
	return !r.AtLineEnd() && r.Peek() != '#'
}

func (r *listReader) nextWord() string {
	ahead := r.Cursor
	return ahead.While(inWord)
}

func (r *listReader) keyword(word string) bool {
	found := r.more() && r.nextWord() == word && !r.isStep(word)
	if found {
		r.Pos += source.Offset(len(word))
	}
	return found
}

func (r *listReader) quoted() (string, bool) {
	if r.Peek() != '"' {
		return "", false
	}
	quoted, err := strconv.QuotedPrefix(r.Rest())
	r.Pos += source.Offset(len(quoted))
	name, _ := strconv.Unquote(quoted)
	return name, err == nil
}

// item reads a step, with the loops that open before it and close after it.
func (r *listReader) item() {
	bare := r.Peek() != '"' && r.isStep(r.nextWord())
	for !bare && r.Accept('(') {
		r.open = append(r.open, openLoop{r.Pos - 1, len(r.Steps)})
		r.checkDepth(r.Pos-1, len(r.open))
	}
	at := r.Pos
	name, quoted := r.quoted()
	if !quoted {
		if name = r.nextWord(); !bare && len(r.open) > 0 {
			name, _, _ = strings.Cut(name, ")*")
		}
		r.Pos += source.Offset(len(name))
	}
	if quoted || name != "" {
		r.add(r.step(at, name))
	}
	for len(r.open) > 0 && strings.HasPrefix(r.Rest(), ")*") {
		r.Pos += source.Offset(len(")*"))
		at, last := r.Pos, len(r.open)-1
		count := r.While(func(b byte) bool { return inWord(b) && b != ')' })
		times := source.Must(source.Number[int64](&r.File, at, count, "the number of rounds", 0, math.MaxInt64))
		first := r.open[last].first
		r.Steps, r.open = r.Steps[:first].Repeat(times, r.Steps[first:]...), r.open[:last]
	}
}

// tokens reads "place" or "place=count".
func (r *listReader) tokens() {
	at := r.Pos
	name, quoted := r.quoted()
	if !quoted {
		name = r.While(func(b byte) bool { return inWord(b) && b != '=' })
	}
	p, count := r.place(at, name), "1"
	if r.Accept('=') {
		at = r.Pos
		count = r.While(inWord)
	}
	r.Start[p] = source.Must(source.Number(&r.File, at, count, "a number of tokens", 0, petri.MaxTokens))
}
