package cnf

import (
	"context"
	"errors"
	"fmt"

	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// ErrTooLarge says that a constraint or a number is beyond the chosen encoding, however much memory there is.
var ErrTooLarge = errors.New("too large to encode")

const (
	// maxClauses limits the encoding of one constraint: so many take a gigabyte here, and several in a solver.
	maxClauses = 1 << 26

	// pollInterval is an amount of work, counted in clauses, that takes well under a millisecond.
	pollInterval = 4096

	// workPerClause includes loading the clause into a solver.
	workPerClause = 100

	litBytes    = 4
	clauseBytes = 3 * litBytes // at least, for estimates
)

// builder adds clauses within the limits of time and memory. Work comes in steps, each ended by commit.
// At a limit it panics with a halt, which run turns into an error after taking back the clauses of the
// unfinished step. So whoever remembers a literal for later steps must commit its clauses.
type builder struct {
	*Problem
	ctx     context.Context // while run runs
	memory  int64           // the limit, or 0
	held    int64           // bytes besides the clauses
	work    int             // since the last poll
	unspent int             // the part of work that only brings the first poll forward

	committedClauses, committedLits int
	guarded                         []Lit
}

type halt struct{ cause error }

func (b *builder) run(ctx context.Context, steps func()) (err error) {
	defer func() {
		b.ctx = nil
		switch r := recover().(type) {
		case nil:
		case halt:
			b.count, b.lits, err = b.committedClauses, b.lits[:b.committedLits], r.cause
		default:
			panic(r)
		}
	}()
	b.ctx, b.work, b.unspent = ctx, pollInterval, pollInterval
	b.commit()
	steps()
	b.reserve(0)
	return nil
}

func (b *builder) commit() {
	b.committedClauses, b.committedLits = b.count, len(b.lits)
	if b.work++; b.work > pollInterval {
		b.poll()
	}
}

// spend polls later than commit would, so that only a large step is ever abandoned.
func (b *builder) spend(work int) {
	if b.work += work; b.work > 2*pollInterval {
		b.poll()
	}
}

func (b *builder) poll() {
	if err := pace.Spend(b.ctx, workPerClause*pace.Work(b.work-b.unspent)); err != nil {
		panic(halt{err})
	}
	b.work, b.unspent = 0, 0
	b.reserve(0)
}

// reserve halts unless so many more bytes are within the limit.
func (b *builder) reserve(bytes int64) {
	if b.memory > 0 && b.held+litBytes*int64(cap(b.lits))+bytes > b.memory {
		panic(halt{memory.ErrLimit})
	}
}

func (b *builder) refuse(format string, args ...any) {
	panic(halt{fmt.Errorf("%w: %s", ErrTooLarge, fmt.Sprintf(format, args...))})
}

// afford halts before an encoding of so many inputs starts, if its rough number of clauses is beyond a limit.
func (b *builder) afford(encoding string, inputs int, clauses int64) {
	if clauses > maxClauses {
		b.refuse("%s of %d literals takes about %d clauses; choose another encoding", encoding, inputs, clauses)
	}
	b.reserve(clauses*clauseBytes - litBytes*int64(cap(b.lits)-len(b.lits)))
}

func (b *builder) add(clause ...Lit) {
	b.Add(clause...)
	b.spend(1)
}

// addWhere adds a clause that holds where guard is true, or everywhere if guard is 0.
func (b *builder) addWhere(guard Lit, clause ...Lit) {
	if guard == 0 {
		b.add(clause...)
		return
	}
	b.guarded = append(append(b.guarded[:0], guard.Not()), clause...)
	b.add(b.guarded...)
}

func (b *builder) newVars(n int) []Lit {
	lits := make([]Lit, n)
	for i := range lits {
		lits[i] = b.NewVar()
	}
	return lits
}
