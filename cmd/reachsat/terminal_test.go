//go:build unix

package main

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
)

// terminalCall is a call whose output goes to a pseudo-terminal. It works for as long as its standard input is open.
type terminalCall struct {
	*testing.T
	cmd      *exec.Cmd
	terminal *os.File
	input    io.WriteCloser
	output   string
}

func onTerminal(t *testing.T, columns uint16, environment string, args ...string) *terminalCall {
	s := &terminalCall{T: t, cmd: exec.CommandContext(t.Context(), "reachsat", args...)}
	s.cmd.Env = append(os.Environ(), "TERM=xterm", "NO_COLOR=", environment)
	s.input, _ = s.cmd.StdinPipe()
	var err error
	if s.terminal, err = pty.StartWithAttrs(s.cmd, &pty.Winsize{Rows: 24, Cols: columns}, &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 1}); err != nil {
		t.Skipf("needs a pseudo-terminal: %v", err)
	}
	t.Cleanup(func() { s.terminal.Close() })
	return s
}

// await reads until the output has a text, and reports whether it has.
func (s *terminalCall) await(text string) bool {
	chunk := make([]byte, 4096)
	for !strings.Contains(s.output, text) {
		n, err := s.terminal.Read(chunk)
		if s.output += string(chunk[:n]); err != nil {
			return false
		}
	}
	return true
}

// finish returns the exit status, and the text that is left on the screen.
func (s *terminalCall) finish() (exit status, screen string) {
	s.await("\x00")
	_ = s.cmd.Wait()
	erased := regexp.MustCompile("[^\n]*\r\x1b\\[K|\r")
	return status(s.cmd.ProcessState.ExitCode()), erased.ReplaceAllString(s.output, "")
}

func (s *terminalCall) feed(model string) {
	if _, err := io.WriteString(s.input, model); errors.Join(err, s.input.Close()) != nil {
		s.Fatal(err)
	}
}

const blinker = ".outputs a\n.graph\na+ a-\na- a+\n.marking {<a-,a+>}\n.end\n"

func TestProgressFitsAndLeavesNothing(t *testing.T) {
	t.Parallel()
	for columns, want := range map[uint16]string{80: "s  reading", 12: "| "} {
		s := onTerminal(t, columns, "NO_COLOR=1", "check", "-", "--format", "g", "-p", "csc")
		if !s.await(want) {
			t.Fatalf("no progress in %q", s.output)
		}
		s.feed(blinker)
		if exit, screen := s.finish(); exit != statusHolds || screen != "csc: holds\n" || columns < 14 && strings.Contains(s.output, "read") {
			t.Errorf("%d columns: %v after %q", columns, exit, s.output)
		}
	}
}

func TestSignalsLeaveAResultForEachProperty(t *testing.T) {
	t.Parallel()
	for form, want := range map[string]string{
		"--shortest": "csc: unknown (reading <stdin>: interrupted)\nusc: unknown (reading <stdin>: interrupted)\n",
		"--mcc":      "FORMULA csc CANNOT_COMPUTE\nFORMULA usc CANNOT_COMPUTE\n",
		"--json":     `"property":"usc","verdict":"unknown","reason":"reading <stdin>: interrupted"`,
	} {
		s := onTerminal(t, 80, "NO_COLOR=1", "check", "-", "--format", "g", "-p", "csc,usc", form)
		s.await("reading")
		if form == "--json" {
			_ = s.cmd.Process.Signal(syscall.SIGTERM)
		} else {
			_, _ = s.terminal.WriteString("\x03")
		}
		if exit, screen := s.finish(); exit != statusUnknown || !strings.Contains(screen, want) || strings.Contains(screen, "s  reading") {
			t.Errorf("%s: %v after %q", form, exit, s.output)
		}
	}
}

func TestColourOnATerminal(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		environment, when string
		coloured          bool
	}{{"A=", "auto", true}, {"A=", "never", false}, {"NO_COLOR=1", "auto", false}, {"TERM=dumb", "auto", false}, {"NO_COLOR=1", "always", true}} {
		s := onTerminal(t, 80, c.environment, "check", "-", "--format", "g", "-p", "csc", "--color", c.when)
		s.feed(blinker)
		if _, screen := s.finish(); strings.HasPrefix(screen, "csc: \x1b[1;32mholds\x1b[") != c.coloured || (screen == "csc: holds\n") == c.coloured {
			t.Errorf("%+v: %q", c, screen)
		}
	}
}

func TestNamesDoNotSteerTheTerminal(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"check -", "check - --json", "info -", "eval - PLACES", "convert - -o - --format ll_net", "check - -e $P\"hx\""} {
		s := onTerminal(t, 80, "NO_COLOR=1", append(strings.Fields(command), "--format", "ll_net")...)
		s.feed("PEP\nPTNet\nFORMAT_N2\nPL\n1\"h\x1b[2J\u009b\a\u202e\"M1\nTR\n1\"t\"\n2\"u\"\nTP\nPT\n1>1w2\n1>2w2\n")
		if exit, screen := s.finish(); strings.ContainsAny(screen, "\x1b\u009b\a\u202e") || exit > statusViolated && !strings.Contains(screen, "no place") {
			t.Errorf("%s: %v after %q", command, exit, screen)
		}
	}
}

func TestHelpFitsTheTerminal(t *testing.T) {
	t.Parallel()
	_, screen := onTerminal(t, 80, "NO_COLOR=1", "unfold", "--help").finish()
	if wide := regexp.MustCompile(".{81,}").FindString(screen); wide != "" || !strings.Contains(screen, "Limits:") {
		t.Errorf("%q in %s", wide, screen)
	}
}

func TestAClosedPipeEndsQuietly(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"check ../../examples/vme.g", "export ../../examples/vme.g -o - --format cnf", "properties", "--help"} {
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		reader.Close()
		var complaints strings.Builder
		cmd := exec.CommandContext(t.Context(), "reachsat", strings.Fields(command)...)
		cmd.Stdout, cmd.Stderr = writer, &complaints
		_ = cmd.Run()
		if writer.Close(); status(cmd.ProcessState.ExitCode()) != statusClosedPipe || complaints.Len() > 0 {
			t.Errorf("%s: %v, %q", command, cmd.ProcessState, complaints.String())
		}
	}
}
