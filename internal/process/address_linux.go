package process

import (
	"fmt"
	"os"
	"syscall"
)

// addressSpace returns the resident size that ulimit -v and -d leave room for. That is a third of the addresses
// that are left: Go gives none back, an array that has doubled leaves as many behind, and half of it may be untouched.
func addressSpace() uint64 {
	room := uint64(unlimited)
	for _, resource := range []int{syscall.RLIMIT_AS, syscall.RLIMIT_DATA} {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) == nil && limit.Cur < unlimited {
			room = min(room, (limit.Cur-min(mapped(resource), limit.Cur))/3)
		}
	}
	return max(room, 1<<20)
}

// mapped returns how much of a resource is in use, or 0 if the system does not say.
func mapped(resource int) uint64 {
	var all, data, other uint64
	statm, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(statm), &all, &other, &other, &other, &other, &data)
	if resource == syscall.RLIMIT_DATA {
		all = data
	}
	return all * uint64(os.Getpagesize())
}
