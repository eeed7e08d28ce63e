package process

import (
	"os"
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// family is a job object whose processes die when it is closed, as it is when our own process ends.
type family windows.Handle

// attributes keeps Ctrl-C from the child, which would otherwise be reported as its crash.
func attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
}

func familyOf(leader *os.Process) (family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	if err := enrol(job, leader); err != nil {
		family(job).kill()
		return 0, err
	}
	return family(job), nil
}

func enrol(job windows.Handle, leader *os.Process) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	var pinner runtime.Pinner // the call takes the address as an integer
	pinner.Pin(&limits)
	defer pinner.Unpin()
	_, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return err
	}
	return leader.WithHandle(func(handle uintptr) {
		// This fails for a process that has already ended, and Stop kills the leader in any case.
		_ = windows.AssignProcessToJobObject(job, windows.Handle(handle))
	})
}

func (f family) askToEnd() bool { return false }

func (f family) kill() { _ = windows.CloseHandle(windows.Handle(f)) }
