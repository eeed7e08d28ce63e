//go:build unix

package terminal

import (
	"errors"
	"os"
	"os/signal"

	"golang.org/x/sys/unix"
)

// noticeClosedPipes turns the signal, which would leave solvers and their files behind, into an error of the write.
func noticeClosedPipes() { signal.Notify(make(chan os.Signal, 1), unix.SIGPIPE) }

func isClosedPipe(err error) bool { return errors.Is(err, unix.EPIPE) }

func inBackground(terminal *os.File) bool {
	foreground, err := unix.IoctlGetInt(int(terminal.Fd()), unix.TIOCGPGRP)
	own, _ := unix.Getpgid(0) // it cannot fail for the caller
	return err == nil && foreground != own
}
