package terminal

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

func noticeClosedPipes() {}

func isClosedPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA)
}

func inBackground(*os.File) bool { return false }
