package process

import (
	"fmt"
	"os"
	"runtime"
	"strings"
)

// PeakMemory returns the most bytes that this process has had in memory, apart from outside solvers. Where the system
// does not say, it returns what the runtime has obtained, which is a little more.
func PeakMemory() int64 {
	// Unlike getrusage, this leaves out the memory of the program that started ours.
	status, _ := os.ReadFile("/proc/self/status")
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes int64
	if _, err := fmt.Sscan(rest, &kibibytes); err == nil {
		return kibibytes << 10
	}
	var usage runtime.MemStats
	runtime.ReadMemStats(&usage)
	return int64(usage.Sys)
}
