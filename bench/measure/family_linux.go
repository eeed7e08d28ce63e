package measure

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// A sample reads a few small files, and in this time a process can take some 50 MB.
const samplePeriod = 20 * time.Millisecond

// family is all descendants of this process.
type family struct{ leader *os.Process }

// adopt makes the command's orphans our children, so that none can leave the family.
func adopt(cmd *exec.Cmd) {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // without it, the process group must do
	cmd.SysProcAttr = ownGroup()
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
}

// descendants follows the kernel's lists of children. The libraries scan every process of the machine instead,
// which would disturb the measurement.
func descendants(pid int) (pids []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		text, _ := os.ReadFile(list) // the thread may have ended
		for field := range strings.FieldsSeq(string(text)) {
			if child, err := strconv.Atoi(field); err == nil {
				pids = append(append(pids, child), descendants(child)...)
			}
		}
	}
	return pids
}

func (f *family) resident() (bytes int64) {
	for _, pid := range descendants(os.Getpid()) {
		var size, pages int64
		text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
		_, _ = fmt.Sscan(string(text), &size, &pages)
		bytes += pages * int64(os.Getpagesize())
	}
	return bytes
}

func (f *family) kill() {
	killGroup(f.leader)
	for _, pid := range descendants(os.Getpid()) {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
}

// bury ends those who outlive the leader, and returns what all have used.
func (f *family) bury(_ *os.ProcessState, sampled int64) (cpu time.Duration, peak int64) {
	for start := time.Now(); time.Since(start) < patience; {
		if pid, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil); err != nil {
			break
		} else if pid == 0 {
			f.kill()
			time.Sleep(time.Millisecond)
		}
	}
	var used syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &used)
	cpu, peak = time.Duration(used.Utime.Nano()+used.Stime.Nano()), peakOf(&used)
	if sampled > 0 && peak <= ownPeak() {
		return cpu, sampled // the kernel's figure is only what the child has inherited
	}
	return cpu, max(sampled, peak)
}

// ownPeak does not ask getrusage, whose figure this process has inherited in its turn.
func ownPeak() int64 {
	var kibibytes int64
	status, _ := os.ReadFile("/proc/self/status")
	_, figure, _ := strings.Cut(string(status), "VmHWM:")
	_, _ = fmt.Sscan(figure, &kibibytes)
	return kibibytes << 10
}
