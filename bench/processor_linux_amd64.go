package bench

import (
	"os"
	"regexp"
)

// processorName does without gopsutil's cpu package, which reads /proc/stat twice whenever the program starts.
func processorName() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	if found := regexp.MustCompile(`(?m)^model name\s*: *(.*)$`).FindSubmatch(info); found != nil {
		return string(found[1])
	}
	return ""
}
