package regress

import (
	"context"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// Space is a net as seen through forms.
type Space struct {
	Net *petri.Net

	// Work is what was done since the last call of Pay, in about halves of a nanosecond.
	Work pace.Work

	monotone bool // inhibitors and negative weights are left out, so that every cube is upward-closed
	meter    *memory.Meter
	paid     pace.Work
	overflow bool

	sums    []petri.Sum // by form
	named   map[string]Form
	raisers [][]petri.Transition // by form: the live transitions that may raise it
	moves   []move               // by transition
	live    []petri.Transition   // the others are known never to fire
}

type move struct {
	guard  Cube
	effect petri.Sum          // of the arcs alone
	needs  []petri.Inequality // beyond the guard, so that no assignment is negative
}

func newSpace(net *petri.Net, meter *memory.Meter, monotone bool) *Space {
	s := &Space{Net: net, meter: meter, monotone: monotone, named: map[string]Form{}, moves: make([]move, len(net.Transitions))}
	for p := range petri.Place(len(net.Places)) {
		s.sums = append(s.sums, petri.Sum{{Place: p, Weight: 1}}, petri.Sum{{Place: p, Weight: -1}})
	}
	s.Work += 100 * pace.Work(len(net.Places))
	return s
}

// Pay reports the work that was done, and returns why the caller must stop, if it must.
// After [petri.ErrOverflow], no cube that was made since the last call may be used.
func (s *Space) Pay(ctx context.Context) error {
	work := s.Work / 2
	err := pace.Spend(ctx, work)
	s.paid, s.Work = s.paid+work, 0
	switch {
	case s.overflow:
		s.overflow = false
		return petri.ErrOverflow
	case s.meter.Exceeded():
		return memory.ErrLimit
	}
	return err
}

// total returns all the work so far.
func (s *Space) total() pace.Work { return s.paid + s.Work/2 }

// mulAdd is [petri.MulAdd] with its failure left for Pay.
func (s *Space) mulAdd(a, b, c petri.Tokens) petri.Tokens {
	total, fits := petri.MulAdd(a, b, c)
	s.overflow = s.overflow || !fits
	return total
}

func (s *Space) addMove(t petri.Transition) {
	info, m := &s.Net.Transitions[t], &s.moves[t]
	m.guard = make(Cube, 0, len(info.Pre))
	for _, a := range info.Pre {
		m.guard = append(m.guard, Literal{formOf(a.Place), a.Weight})
	}
	if !s.monotone {
		for _, a := range info.Inhibit {
			m.guard = append(m.guard, Literal{formOf(a.Place), a.Weight}.not())
		}
		m.guard = m.guard.normal()
	}
	for _, a := range info.Assign {
		if need := (petri.Inequality{Sum: a.Sum, Bound: -a.Constant}); floors(info.Pre).lack(need) > 0 {
			m.needs = append(m.needs, need)
		}
	}
	m.effect = info.Effect()
	s.Work += 200 + 40*pace.Work(len(info.Pre)+len(info.Post)+len(info.Assign))
}

// restrict says which transitions may fire.
func (s *Space) restrict(live []petri.Transition) {
	s.live, s.raisers = live, make([][]petri.Transition, len(s.sums))
	for _, t := range live {
		for _, a := range s.moves[t].effect {
			f := formOf(a.Place)
			if a.Weight < 0 {
				f ^= 1
			}
			s.raisers[f] = append(s.raisers[f], t)
		}
		for _, a := range s.Net.Transitions[t].Assign {
			f := formOf(a.Place)
			if a.Fills() {
				s.raisers[f] = append(s.raisers[f], t)
			}
			if petri.Weight(a.Sum, a.Place) == 0 || a.Constant < 0 {
				s.raisers[f^1] = append(s.raisers[f^1], t)
			}
		}
		s.Work += 30 * pace.Work(len(s.moves[t].effect))
	}
	for f := 2 * len(s.Net.Places); f < len(s.sums); f++ {
		s.raisers[f] = s.findRaisers(Form(f))
	}
}

func (s *Space) findRaisers(f Form) (raisers []petri.Transition) {
	for _, a := range s.sums[f] {
		raisers = append(raisers, s.raisers[term(a).Form]...)
	}
	s.Work += 100 * pace.Work(len(raisers))
	slices.Sort(raisers)
	return slices.DeleteFunc(slices.Compact(raisers), func(t petri.Transition) bool {
		change, fits := s.change(t, s.sums[f])
		return fits && change <= 0 && !s.Assigns(t)
	})
}

// term spells a multiple of a place as a positive multiple, held in Bound, of a form.
func term(a petri.Arc) Literal {
	if a.Weight < 0 {
		return Literal{formOf(a.Place) ^ 1, -a.Weight}
	}
	return Literal{formOf(a.Place), a.Weight}
}

// Raisers returns the transitions that may raise a form. Only those of its forms can lead into a cube.
func (s *Space) Raisers(f Form) []petri.Transition { return s.raisers[f] }

// Guard returns what the arcs of a live transition ask for.
func (s *Space) Guard(t petri.Transition) Cube { return s.moves[t].guard }

// Assigns reports whether a transition has assignments.
func (s *Space) Assigns(t petri.Transition) bool {
	return s.Net.Assignments && len(s.Net.Transitions[t].Assign) > 0
}

func (s *Space) simple(f Form) bool { return int(f) < 2*len(s.Net.Places) }

// change returns what the arcs of a transition add to a sum, and whether that fits.
func (s *Space) change(t petri.Transition, sum petri.Sum) (total petri.Tokens, fits bool) {
	for _, a := range s.moves[t].effect {
		if total, fits = petri.MulAdd(petri.SortedWeight(sum, a.Place), a.Weight, total); !fits {
			return 0, false
		}
	}
	return total, true
}

// literal spells an inequality whose sum is normal and not empty.
func (s *Space) literal(i petri.Inequality) Literal {
	if len(i.Sum) == 1 {
		t := term(i.Sum[0])
		return Literal{t.Form, ceilDiv(i.Bound, t.Bound)}
	}
	sum, sign := i.Sum, Form(0)
	if sum[0].Weight < 0 {
		sum, sign = sum.Negated(), 1
	}
	name := fmt.Sprint(sum)
	f, known := s.named[name]
	if s.Work += 300 * pace.Work(len(sum)); !known {
		f = Form(len(s.sums))
		s.named[name], s.sums = f, append(s.sums, sum, sum.Negated())
		s.raisers = append(s.raisers, s.findRaisers(f), s.findRaisers(f^1))
	}
	return Literal{f ^ sign, i.Bound}
}

func ceilDiv(a, positive petri.Tokens) petri.Tokens {
	if a > 0 {
		return (a-1)/positive + 1
	}
	return a / positive
}
