package memory

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

// preferHugePages asks for the whole huge pages within an array that nothing has touched yet. One fault then
// does the work of 512, and random access misses the TLB far less.
func preferHugePages[T any](s []T) {
	start := unsafe.Pointer(unsafe.SliceData(s))
	bytes, skipped := uintptr(cap(s))*unsafe.Sizeof(s[0]), -uintptr(start)%hugePage
	if bytes >= skipped+hugePage {
		// It is only advice, which a kernel without them refuses.
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Add(start, skipped)), (bytes-skipped)/hugePage*hugePage), unix.MADV_HUGEPAGE)
	}
}
