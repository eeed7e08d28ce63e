//go:build !linux

package measure

import (
	"os"
	"os/exec"
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

// A sample scans every process of the machine.
const samplePeriod = 200 * time.Millisecond

// family is the descendants of this process that a sample has seen.
type family struct {
	leader  *os.Process
	members map[int32]*process.Process
}

func adopt(cmd *exec.Cmd) { cmd.SysProcAttr = ownGroup() }

func (f *family) refresh() {
	if f.members == nil {
		f.members = map[int32]*process.Process{}
	}
	if self, err := process.NewProcess(int32(os.Getpid())); err == nil {
		f.addChildren(self)
	}
	for pid, member := range f.members {
		if running, _ := member.IsRunning(); !running {
			delete(f.members, pid)
		}
	}
}

func (f *family) addChildren(parent *process.Process) {
	born, _ := parent.CreateTime()
	children, _ := parent.Children()
	for _, child := range children {
		// On Windows, an older process is the child of an earlier one with the parent's number.
		if created, err := child.CreateTime(); err == nil && created >= born {
			f.members[child.Pid] = child
			f.addChildren(child)
		}
	}
}

func (f *family) resident() (bytes int64) {
	f.refresh()
	for _, member := range f.members {
		if memory, err := member.MemoryInfo(); err == nil {
			bytes += int64(memory.RSS)
		}
	}
	return bytes
}

func (f *family) kill() {
	f.refresh()
	killGroup(f.leader)
	for _, member := range f.members {
		_ = member.Kill()
	}
}

// bury ends those who outlive the leader, and returns what the leader has used.
func (f *family) bury(leader *os.ProcessState, sampled int64) (cpu time.Duration, peak int64) {
	f.kill()
	return leader.UserTime() + leader.SystemTime(), max(sampled, peakOf(leader.SysUsage()))
}
