//go:build !linux || !amd64

package bench

import "github.com/shirou/gopsutil/v4/cpu"

func processorName() string {
	if processors, _ := cpu.Info(); len(processors) > 0 {
		return processors[0].ModelName
	}
	return ""
}
