package memory

import (
	"fmt"
	"io"
	"time"
)

// ErrRefused is the [ErrLimit] of work that was cut off in the middle of a step. All its state must be discarded.
var ErrRefused = fmt.Errorf("%w", ErrLimit)

type refusal struct{}

// Under makes a meter and its future parts ask a guard, which may be nil, before an array grows by much.
// Such growth cannot be interrupted, and could be the end of all work. The meter's owner must run under [Attempt].
func (m *Meter) Under(g *Guard) *Meter {
	m.guard = g
	return m
}

// Attempt returns the error of some work, or [ErrRefused] if a guard did not let one of its arrays grow.
func Attempt(work func() error) (err error) {
	defer func() {
		switch cause := recover(); cause {
		case nil:
		case refusal{}:
			err = ErrRefused
		default:
			panic(cause)
		}
	}()
	return work()
}

// Refuse ends the innermost call of [Attempt].
func Refuse() { panic(refusal{}) }

// admit refuses bytes that are about to be written, if there is no room for them even without garbage.
func (g *Guard) admit(bytes int64) {
	if g == nil || bytes < g.percent(1) {
		return
	}
	if g.measure().Resident+bytes > g.percent(pressing) {
		g.collect(func(resident int64) {
			if resident+bytes > g.percent(full) {
				Refuse()
			}
		})
	}
}

// shortage is a time in which work of some size was found not to fit.
type shortage struct {
	bytes int64
	until time.Time
}

// Affords reports whether there is room to begin work that takes so many bytes before it can be interrupted.
func (g *Guard) Affords(bytes int64) (room bool) {
	if g == nil || bytes < g.percent(1) {
		return true
	} else if g.measure().Resident+bytes <= g.percent(pressing) {
		return true
	} else if s := g.shortage.Load(); s != nil && bytes >= s.bytes && time.Now().Before(s.until) {
		return false
	}
	start := time.Now()
	g.collect(func(resident int64) { room = resident+bytes <= g.percent(pressing) })
	if !room {
		// However many ask, the collections take only a part of the time.
		g.shortage.Store(&shortage{bytes, time.Now().Add(4 * time.Since(start))})
	}
	return room
}

// Input is a stream with the guard, or nil, that its reader should ask before it keeps much of it.
type Input struct {
	io.Reader
	Guard *Guard
}
