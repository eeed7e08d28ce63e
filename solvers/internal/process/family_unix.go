//go:build unix

package process

import (
	"os"
	"syscall"
)

// family is a process group, by the number of its leader.
type family int

func familyOf(leader *os.Process) (family, error) { return family(leader.Pid), nil }

func (f family) askToEnd() bool { return syscall.Kill(-int(f), syscall.SIGTERM) == nil }

func (f family) kill() {
	_ = syscall.Kill(-int(f), syscall.SIGKILL) // fails if the group is empty
}
