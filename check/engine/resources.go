package engine

import (
	"errors"
	"slices"
	"sync"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/solvers"
)

// Resources are what an engine is given to work with.
type Resources struct {
	Memory *memory.Meter
	Lemmas *Lemmas // shared with the other engines on the net

	// Solver starts a session with the user's solvers, or else the embedded arithmetic one. The engine closes it.
	Solver func(*logic.Formula) *solvers.Session

	Bound int64 // the user's limit on the depth of an unrolling, or 0
}

// Lemmas are inequalities that hold in every reachable marking. Each is inductive, given those before it,
// so any number of the first ones can be part of a proof. It is safe for concurrent use.
type Lemmas struct {
	mu    sync.Mutex
	known []petri.Inequality
}

// Add records a lemma unless it is known. It keeps the sum, which is normal.
func (l *Lemmas) Add(lemma petri.Inequality) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !slices.ContainsFunc(l.known, func(k petri.Inequality) bool { return k.Bound >= lemma.Bound && slices.Equal(k.Sum, lemma.Sum) }) {
		l.known = append(l.known, lemma)
	}
}

// After returns the lemmas but for the first n. They must not be changed.
func (l *Lemmas) After(n int) []petri.Inequality {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clip(l.known[n:])
}

// The reasons for which engines commonly decline a query.
var (
	ErrUnsuited    = errors.New("it does not take this kind of question")
	ErrListing     = errors.New("it cannot list witnesses")
	ErrNotShortest = errors.New("it cannot show that a witness is shortest")
	ErrOpenStart   = errors.New("it needs one initial marking")
)

// Condition returns the predicate for an engine that takes plain ones and finds one witness.
func (q Query) Condition() (*predicate.Condition, error) {
	if q.Witnesses > 1 {
		return nil, ErrListing
	}
	return q.Predicate.Condition()
}
