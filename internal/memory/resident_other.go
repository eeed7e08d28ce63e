//go:build !linux

package memory

// residence knows nothing here, so a guard goes by what Go's runtime has mapped, and counts no child.
type residence struct{}

func (residence) resident() (size int64, known bool) { return 0, false }

func (residence) close() {}

func familyResident(int) int64 { return 0 }
