// Package terminal owns the standard output and error of a command: colour, a status line that gives way to other
// output, and the escaping of control characters. It also reads the variables NO_COLOR and TERM.
package terminal

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/fatih/color"
	"github.com/mattn/go-colorable"
	"golang.org/x/term"
)

// Console is the two streams of a process. It is safe for concurrent use.
type Console struct {
	Out, Err io.Writer
	Colour   When // set it before the first output

	hangUp func()
	closed atomic.Bool

	mu      sync.Mutex
	status  *status // nil if there is none
	midLine bool    // the last output that may have reached the screen did not end its line
}

// Open returns a console that calls hangUp when it finds that the reader of a stream has gone.
func Open(stdout, stderr *os.File, hangUp func()) *Console {
	color.NoColor = true // the library would judge both streams by standard output
	noticeClosedPipes()
	c := &Console{Colour: Auto, hangUp: hangUp}
	out, err := c.open(stdout), c.open(stderr)
	err.escapes = true // it is always for people, if only by way of a pager or a log
	c.Out, c.Err = out, err
	return c
}

// Closed reports whether the reader of a stream has gone, as head does.
func (c *Console) Closed() bool { return c.closed.Load() }

type stream struct {
	console *Console
	file    *os.File
	screen  io.Writer // the file, with ANSI sequences translated for an old Windows console

	capable bool // it is a terminal that understands those
	escapes bool // control characters
	stored  bool // it is a regular file, so nothing of it reaches the screen
}

func (c *Console) open(file *os.File) *stream {
	info, err := file.Stat()
	terminal := term.IsTerminal(int(file.Fd()))
	return &stream{
		console: c, file: file, screen: colorable.NewColorable(file),
		capable: terminal && os.Getenv("TERM") != "dumb", escapes: terminal, stored: err == nil && info.Mode().IsRegular(),
	}
}

func (s *stream) Write(data []byte) (int, error) {
	if err := s.send(s.escaped(data)); err != nil {
		return 0, err
	}
	return len(data), nil
}

func (s *stream) send(data []byte) error {
	c := s.console
	if !s.stored && len(data) > 0 {
		c.mu.Lock()
		defer c.mu.Unlock()
		defer c.status.giveWay()()
		c.midLine = data[len(data)-1] != '\n'
	}
	_, err := s.screen.Write(data)
	if isClosedPipe(err) {
		c.closed.Store(true)
		c.hangUp()
	}
	return err
}

func isControl(r rune) bool {
	return unicode.IsControl(r) && r != '\n' && r != '\t' || r >= utf8.RuneSelf && unicode.Is(unicode.Bidi_Control, r)
}

// escaped keeps the names in a model from steering the terminal. Its spelling is also that of JSON.
func (s *stream) escaped(data []byte) []byte {
	if !s.escapes {
		return data
	}
	var safe []byte
	for i := bytes.IndexFunc(data, isControl); i >= 0; i = bytes.IndexFunc(data, isControl) {
		r, size := utf8.DecodeRune(data[i:])
		safe, data = fmt.Appendf(safe, `%s\u%04x`, data[:i], r), data[i+size:]
	}
	return append(safe, data...)
}

// Width returns the columns of the terminal behind a stream of a console, or else 0.
func Width(w io.Writer) int {
	s, ours := w.(*stream)
	if !ours {
		return 0
	}
	columns, _, _ := term.GetSize(int(s.file.Fd())) // 0 if it fails
	return columns
}

// IsKeyboard reports whether input is typed.
func IsKeyboard(r io.Reader) bool {
	file, ok := r.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
