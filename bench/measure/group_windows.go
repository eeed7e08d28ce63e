package measure

import (
	"os"
	"syscall"
)

// ownGroup keeps Ctrl-C from a process.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func killGroup(leader *os.Process) { _ = leader.Kill() }

// peakOf leaves the peak to the samples, since Windows does not report it with the times.
func peakOf(any) int64 { return 0 }
