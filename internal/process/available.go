package process

import (
	"math"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/shirou/gopsutil/v4/mem"
)

// unlimited stands in where the system does not say.
const unlimited = math.MaxInt64 / 4

// memoryLimit returns the limit that was asked for, or the default for 0, but never one beyond which the system
// would end the process.
func memoryLimit(asked int64) int64 {
	granted := addressSpace()
	if container, err := memlimit.FromCgroup(); err == nil {
		granted = min(granted, container)
	}
	if asked > 0 {
		return min(asked, int64(granted/10*9))
	}
	if system, err := mem.VirtualMemory(); err == nil {
		granted = min(granted, system.Available)
	}
	return int64(granted / 4 * 3)
}
