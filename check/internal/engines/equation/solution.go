package equation

import (
	"math/big"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// solution is a model of the relaxation. Rounding outwards keeps what is refuted for it refuted for the model.
type solution struct {
	counts         []petri.Tokens // by column, rounded up
	start, marking []interval
	fractional     bool
}

type interval struct{ floor, ceiling petri.Tokens }

func (r *relaxation) read() (s *solution, err error) {
	places := len(r.Marking)
	s = &solution{counts: make([]petri.Tokens, len(r.Counts)), start: make([]interval, places), marking: make([]interval, places)}
	round := func(value *big.Rat) interval {
		i, fits := intervalOf(value)
		if s.fractional = s.fractional || i.floor != i.ceiling; !fits {
			err = petri.ErrOverflow
		}
		return i
	}
	for c, count := range r.Counts {
		s.counts[c] = round(r.solver.Number(count)).ceiling
	}
	for p := range places {
		info := &r.net.Places[p]
		s.start[p], s.marking[p] = interval{info.Initial, info.Initial}, round(r.solver.Number(r.Marking[p]))
		if info.Extra > 0 {
			s.start[p] = round(r.Starts[p].Value(r.solver.Number))
		}
	}
	if r.forward.work += pace.Work(25*(places+len(r.Counts)) + 3*r.arcs); err != nil {
		return nil, err
	}
	return s, nil
}

// intervalOf rounds a value that is not negative, and reports whether it is below MaxTokens.
func intervalOf(value *big.Rat) (i interval, fits bool) {
	floor := value.Num()
	if !value.IsInt() {
		floor, i.ceiling = new(big.Int).Quo(floor, value.Denom()), 1
	}
	i.floor = petri.Tokens(floor.Int64())
	i.ceiling += i.floor
	return i, floor.BitLen() <= 62 && i.ceiling <= petri.MaxTokens
}
