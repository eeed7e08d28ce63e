package terminal

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/briandowns/spinner"
)

const (
	firstDelay = 500 * time.Millisecond // most calls end sooner, and show no status
	laterDelay = 100 * time.Millisecond // lets a burst of output pass, also through a filter such as tee
	refresh    = 125 * time.Millisecond
	usualWidth = 80
)

// status is a line that is redrawn in place. The mutex of its console guards it.
type status struct {
	stream  *stream
	text    func() string
	timer   *time.Timer
	spinner *spinner.Spinner // nil while the line is hidden
}

// HasStatus reports whether [ShowStatus] would show anything on w.
func HasStatus(w io.Writer) bool {
	s, ours := w.(*stream)
	return ours && s.capable
}

// ShowStatus keeps a line of text, in printable ASCII, below all other output of a console, after a short
// delay and until stop erases it. It does nothing unless w is a stream of that console on a terminal. A console has
// one such line at a time. Text is called from another goroutine, and must not print.
func ShowStatus(w io.Writer, text func() string) (stop func()) {
	if !HasStatus(w) {
		return func() {}
	}
	line := &status{stream: w.(*stream), text: text}
	c := line.stream.console
	c.mu.Lock()
	defer c.mu.Unlock()
	c.status, line.timer = line, time.AfterFunc(firstDelay, line.show)
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		line.timer.Stop()
		line.hide()
		c.status = nil
	}
}

func (l *status) show() {
	c := l.stream.console
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.status != l || l.spinner != nil {
		return
	} else if c.midLine {
		l.timer.Reset(laterDelay)
		return
	}
	// A spinner is not reused, since stopping one twice within its refresh can block.
	l.spinner = spinner.New([]string{"|", "/", "-", `\`}, refresh, spinner.WithWriterFile(l.stream.file), spinner.WithHiddenCursor(false))
	l.spinner.Writer = l
	l.spinner.PreUpdate = func(s *spinner.Spinner) {
		// The wheel takes a column, the last one may wrap, and ^C is echoed in two more.
		room := max(cmp.Or(Width(l.stream), usualWidth)-4, 0)
		// Windows Terminal does not get the old text erased.
		s.Suffix = fmt.Sprintf("%-*s", min(len(s.Suffix), room), clip(" "+l.text(), room))
	}
	l.spinner.Start()
}

// clip shortens a text, if it can by whole parts, which stand between double blanks.
func clip(text string, room int) string {
	if len(text) <= room {
		return text
	} else if end := strings.LastIndex(text[:min(room+2, len(text))], "  "); end > 0 {
		return text[:end]
	}
	return text[:room]
}

// Write draws for the spinner, unless the screen now belongs to the shell or another job.
func (l *status) Write(data []byte) (int, error) {
	if inBackground(l.stream.file) {
		return len(data), nil
	}
	return l.stream.screen.Write(data)
}

func (l *status) hide() {
	if l.spinner != nil {
		l.spinner.Stop()
		l.spinner = nil
	}
}

// giveWay erases the line, if there is one and it is shown, until a little after resume.
func (l *status) giveWay() (resume func()) {
	if l == nil || l.spinner == nil {
		return func() {}
	}
	l.hide()
	return func() { l.timer.Reset(laterDelay) }
}
