package pdr

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/check/internal/regress"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// frames has the lemmas that are not known to be invariants. Frame 0 is the initial markings, and frame k is the
// lemmas of level k and above with the invariants. One step from a frame leads into the next.
type frames struct {
	*regress.Learner
	meter  *memory.Meter
	lemmas []lemma
	top    regress.Level // the frame from which the target is being removed

	cursors []int    // by form: which of its raisers was last in the way
	checked []uint64 // by transition: the last check that looked at it
	checks  uint64
	scratch regress.Cube
}

type lemma struct {
	*regress.Clause
	forms uint64 // a bit for each form, modulo 64
}

func signature(c regress.Cube) (forms uint64) {
	for _, l := range c {
		forms |= 1 << ((l.Form>>1 + l.Form<<5) & 63)
	}
	return forms
}

func bytesOf(c regress.Cube) int64 { return c.Bytes() + 128 }

func (f *frames) retire(l lemma) {
	if !l.Retired() {
		l.Retire()
		f.meter.Charge(-bytesOf(l.Cube))
	}
}

// clear forgets the lemmas. They are true whatever the target, but would keep the frames from ever closing.
func (f *frames) clear() {
	for _, l := range f.lemmas {
		f.retire(l)
	}
	f.lemmas, f.top = nil, 1
}

// learn adds a lemma, and retires those that it makes useless.
func (f *frames) learn(c regress.Cube, level regress.Level) {
	forms := signature(c)
	for _, l := range f.lemmas {
		if forms&^l.forms == 0 && l.Level <= level && l.Cube.Within(c) {
			f.retire(l)
		}
	}
	if f.Work += 2 * pace.Work(len(f.lemmas)); level == regress.Always {
		f.Establish(c)
		return
	}
	f.meter.Charge(bytesOf(c))
	f.lemmas = append(f.lemmas, lemma{f.Forbid(c, level), forms})
}

// push moves lemmas to later frames, and opens a new one. If instead a frame equals the next, it is inductive:
// push then makes invariants of its lemmas and reports true.
func (f *frames) push(ctx context.Context) (closed bool, err error) {
	f.lemmas = slices.DeleteFunc(f.lemmas, func(l lemma) bool { return l.Retired() })
	for level := regress.Level(1); level <= f.top; level++ {
		f.Work += 4 * pace.Work(len(f.lemmas))
		for _, l := range f.lemmas {
			if l.Level != level {
				continue
			}
			result := f.check(l.Cube, level+1)
			if err := f.Pay(ctx); err != nil {
				return false, err
			}
			if result.core != nil {
				f.learn(result.core, result.level)
			}
		}
		if !slices.ContainsFunc(f.lemmas, func(l lemma) bool { return l.Level == level }) {
			for _, l := range f.lemmas {
				if l.Level > level {
					f.retire(l)
					f.Establish(l.Cube)
				}
			}
			return true, nil
		}
	}
	f.top++
	return false, nil
}
