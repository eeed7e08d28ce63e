package reach

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/memory"
)

// pollEvery is how many steps pass between two looks at the context and the memory: some tens of
// microseconds, in which an expansion allocates little.
const pollEvery = 2048

// What things cost, in bytes.
const (
	termBytes  = 4
	valueBytes = 16
	cellBytes  = 24
	partsBytes = 64
	arcBytes   = 16
	atomBytes  = 160 // in the builder's list and its map
)

// Limits on a text, which hold whatever time and memory there is.
const (
	maxStringBytes = 32 << 20 // a chain of `let`s can double a string

	// Iterators that stand directly in each other and have more than maxRounds together would run for hours.
	// They get trialRounds, since a constant may settle them early.
	maxRounds   = 1e11
	trialRounds = 1 << 18
)

// nest says that an iterator is about to be evaluated, as one of so many times.
type nest struct {
	iterator *node
	rounds   float64
}

// budget tracks the time and the memory of an expansion.
type budget struct {
	untilPoll int
	temporary int64        // the bytes of the values that the expressions being evaluated may still hold
	lasting   int64        // the bytes of memos, tables and indices
	held      atomic.Int64 // all bytes, as of the last poll

	nest  nest
	tried int // rounds of iterators beyond maxRounds
}

// spend accounts for steps of work.
func (x *expander) spend(steps int) {
	if x.untilPoll -= steps; x.untilPoll < 0 {
		x.poll()
	}
}

// allocate accounts for a string, a set or a tuple that is about to be made.
func (x *expander) allocate(bytes int) {
	x.temporary += partsBytes + int64(bytes)
	x.spend(bytes / valueBytes)
}

func (x *expander) limitString(n *node, bytes int) {
	if bytes > maxStringBytes {
		x.failAt(n, "this makes a string beyond the limit of %d MiB", maxStringBytes>>20)
	}
}

// tryRound accounts for a round of iterators that have more than maxRounds.
func (x *expander) tryRound(innermost *node, rounds float64) {
	if x.tried++; x.tried > trialRounds {
		x.failAt(innermost, "these nested iterators have %.0e rounds, beyond the limit of %.0e", rounds, maxRounds)
	}
}

func (x *expander) poll() {
	x.untilPoll = pollEvery
	if memory.GuardOf(x.ctx).Pause(); x.ctx.Err() != nil {
		source.Abort(context.Cause(x.ctx))
	}
	if err := x.builder.Err(); err != nil {
		source.Abort(fmt.Errorf("%s: %w", x.spec.file.Name, err))
	}
	if x.model.Memory <= 0 {
		return
	}
	atoms := len(x.builder.Predicate(logic.True, 1).Atoms)
	working := int64(atomBytes*atoms + termBytes*cap(x.terms) + valueBytes*cap(x.items))
	if x.held.Store(x.graph.Bytes() + working + x.temporary + x.lasting); x.held.Load() > x.model.Memory {
		source.Abort(fmt.Errorf("%s: %w", x.spec.file.Name, ErrTooLarge))
	}
}
