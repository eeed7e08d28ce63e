// Package memory keeps work within a limit. A [Meter] adds up estimates, and so gives the same answers on every run.
// A [Guard] measures the process, and ends work when the estimates have missed something. It reads /proc and
// runs the collector, but changes no setting of the runtime.
package memory

import (
	"errors"
	"sync/atomic"
	"unsafe"
)

// ErrLimit says that work stopped because it would need more memory than it was given.
var ErrLimit = errors.New("the memory limit was reached")

// Meter adds up the capacity of some arrays. It is safe for concurrent use. It never refuses an
// allocation: its owner asks Exceeded at points where it can stop.
type Meter struct {
	limit int64
	used  atomic.Int64
	whole *Meter // that this one is a part of, or nil
	guard *Guard // see [Meter.Under]
}

// NewMeter returns a meter with a limit in bytes, or none if that is 0.
func NewMeter(limit int64) *Meter { return &Meter{limit: limit} }

// Charge records that so many more bytes are held. A nil meter keeps no count.
func (m *Meter) Charge(bytes int64) {
	if m == nil {
		return
	}
	if m.used.Add(bytes); m.whole != nil {
		m.whole.Charge(bytes)
	}
}

// Part returns a meter that shares the limit with other parts: it is exceeded when they exceed the limit
// together, unless its own part in that is slight.
func (m *Meter) Part() *Meter { return &Meter{limit: m.limit, whole: m, guard: m.guard} }

// slightPart is the fraction of the limit that a part may hold whatever the others do.
const slightPart = 256

// Release records that nothing is held any more.
func (m *Meter) Release() { m.Charge(-m.Used()) }

// Limit returns the limit, or 0.
func (m *Meter) Limit() int64 { return m.limit }

// Used returns how many bytes are held.
func (m *Meter) Used() int64 { return m.used.Load() }

// Exceeded reports whether more than the limit is held.
func (m *Meter) Exceeded() bool { return !m.Affords(0) }

// Affords reports whether so many more bytes would be within the limit.
func (m *Meter) Affords(bytes int64) bool {
	if m.whole != nil {
		return m.used.Load()+bytes <= m.limit/slightPart || m.whole.Affords(bytes)
	}
	return m.limit == 0 || m.used.Load()+bytes <= m.limit
}

// Reserve returns s with room for n more elements.
func Reserve[T any](m *Meter, s []T, n int) []T {
	if cap(s)-len(s) >= n {
		return s
	}
	return regrow(m, s, n)
}

// Extend returns s lengthened with zeros to n elements, if it is shorter.
func Extend[T any](m *Meter, s []T, n int) []T {
	if n <= len(s) {
		return s
	}
	longer := Reserve(m, s, n-len(s))[:n]
	// Writing first also spares a fresh page that would be read first a second fault, which
	// interrupts every other thread.
	clear(longer[len(s):])
	return longer
}

// cacheLine is the size in which processors share memory.
const cacheLine = 64

// Padding at the end of a struct keeps the next one out of its cache lines.
type Padding [cacheLine]byte

// Private returns n zeros that share no cache line with what is allocated next, for one thread to write.
func Private[T any](n int) []T {
	var element T
	return make([]T, n, n+cacheLine/int(unsafe.Sizeof(element))+1)
}

// regrow doubles an array. Unlike append it leaves the spare half untouched, so that the system
// need not supply those pages until they are used; page faults are a large part of a short run.
func regrow[T any](m *Meter, s []T, n int) []T {
	size := int64(unsafe.Sizeof(s[0]))
	if m != nil {
		m.guard.admit(int64(len(s)+n) * size)
	}
	grown := make([]T, len(s), max(2*cap(s), len(s)+n, 16))
	preferHugePages(grown)
	copy(grown, s)
	m.Charge(int64(cap(grown)-cap(s)) * size)
	return grown
}
