package markings

import "github.com/reachsat/reachsat/frontends/petri"

// Balance adds up the effects of the last steps of a run, to tell whether the run ends above an earlier marking.
// Each total is the difference of two counts, and so cannot overflow.
type Balance struct {
	totals       []petri.Tokens
	touched      []petri.Place
	gains, debts int // how many totals are positive, and negative
}

// NewBalance returns a balance of zero.
func NewBalance(places int) *Balance { return &Balance{totals: make([]petri.Tokens, places)} }

// Reset returns to zero.
func (b *Balance) Reset() {
	for _, p := range b.touched {
		b.totals[p] = 0
	}
	b.touched, b.gains, b.debts = b.touched[:0], 0, 0
}

// Add books a change.
func (b *Balance) Add(change petri.Arc) {
	old := b.totals[change.Place]
	if old == 0 {
		b.touched = append(b.touched, change.Place)
	}
	total := old + change.Weight
	b.totals[change.Place] = total
	b.gains += int(uint64(-total)>>63) - int(uint64(-old)>>63)
	b.debts += int(uint64(total)>>63) - int(uint64(old)>>63)
}

// Grows reports whether some place has gained and none has lost.
func (b *Balance) Grows() bool { return b.debts == 0 && b.gains > 0 }

// Gained reports whether a place has gained.
func (b *Balance) Gained(p petri.Place) bool { return b.totals[p] > 0 }

// Touched returns at least the places that have changed, perhaps more than once.
func (b *Balance) Touched() []petri.Place { return b.touched }
