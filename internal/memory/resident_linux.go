package memory

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// residence reads the resident size of this process from a file that it keeps open.
type residence struct {
	statm *os.File
	text  [128]byte
}

func (r *residence) resident() (size int64, known bool) {
	if r.statm == nil {
		r.statm, _ = os.Open("/proc/self/statm") // a nil file reads nothing
	}
	n, _ := r.statm.ReadAt(r.text[:], 0)
	return residentIn(r.text[:n]), n > 0
}

func (r *residence) close() { r.statm.Close() }

// residentIn converts the second number of a statm file, or returns 0.
func residentIn(statm []byte) int64 {
	_, rest, _ := bytes.Cut(statm, []byte(" "))
	number, _, _ := bytes.Cut(rest, []byte(" "))
	pages, _ := strconv.ParseInt(string(number), 10, 64)
	return pages * int64(os.Getpagesize())
}

// familyResident returns the resident size of a process and its descendants. Those that have ended count as nothing.
func familyResident(pid int) int64 {
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	size := residentIn(statm)
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for word := range strings.FieldsSeq(string(children)) {
			child, _ := strconv.Atoi(word)
			size += familyResident(child)
		}
	}
	return size
}
