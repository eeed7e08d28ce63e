//go:build unix

package terminal_test

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/creack/pty"

	"github.com/reachsat/reachsat/internal/terminal"
)

func TestStatusGivesWayToOutput(t *testing.T) {
	t.Setenv("TERM", "xterm")
	screen, device, err := pty.Open()
	if err != nil {
		t.Skipf("needs a pseudo-terminal: %v", err)
	}
	defer screen.Close()
	defer device.Close()
	if err := pty.Setsize(device, &pty.Winsize{Rows: 24, Cols: 24}); err != nil {
		t.Fatal(err)
	}
	var all strings.Builder
	lines := bufio.NewReader(io.TeeReader(screen, &all))
	await := func(last byte) {
		if _, err := lines.ReadString(last); err != nil {
			t.Fatal(err)
		}
	}
	console := terminal.Open(device, device, func() {})
	stop := terminal.ShowStatus(console.Err, func() string { return "3 of 4%  more than there is room for" })
	for _, w := range []io.Writer{console.Out, console.Err} {
		await('%')
		fmt.Fprint(w, "half ")
		fmt.Fprint(w, "a line\x1b[2J\n")
		await('\n')
	}
	await('%')
	stop()
	fmt.Fprint(console.Out, "end.")
	await('.')

	const want = "half a line\\u001b[2J\nhalf a line\\u001b[2J\nend."
	if left := regexp.MustCompile("\r\x1b\\[K(\r. 3 of 4%)?|\r").ReplaceAllString(all.String(), ""); left != want || strings.Contains(all.String(), "%half") {
		t.Errorf("%q is left of %q", left, all.String())
	}
}
