//go:build unix

package measure

import (
	"os"
	"runtime"
	"syscall"
)

// ownGroup keeps from a process the signals that are meant for its parent's group.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func killGroup(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGKILL) }

func peakOf(usage any) int64 {
	unit := int64(1024)
	if runtime.GOOS == "darwin" {
		unit = 1
	}
	return unit * int64(usage.(*syscall.Rusage).Maxrss) //nolint:unconvert // it has 32 bits on some systems
}
