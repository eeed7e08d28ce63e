package forward

import (
	"slices"

	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// apply puts the omegas of a pump on the cursor, and notes it for the next node.
func (s *search) apply(p *pump) {
	for _, a := range p.effect {
		if s.tokens[a.Place] != omega {
			s.set(a.Place, omega)
		}
	}
	s.applied = append(s.applied, p)
}

// applyKnown applies the stored pumps until none adds an omega. It takes and returns the stratum of the cursor.
func (s *search) applyKnown(at *stratum) *stratum {
	for {
		for _, p := range s.library.pumps[at.pumpsSeen:] {
			if s.work += 10; p.suits(at.omegas) {
				at.pumps = append(memory.Reserve(s.meter, at.pumps, 1), p)
			}
		}
		at.pumpsSeen = len(s.library.pumps)
		applied := len(s.applied)
		for _, p := range at.pumps {
			if s.work += 8; p.fires(s.tokens) && p.suits(s.omegas) {
				s.apply(p)
			}
		}
		if len(s.applied) == applied {
			return at
		}
		at = s.stratumOf(s.omegas)
	}
}

// lookBack is how many ancestors every node is compared with. One whose depth is a multiple of 2^k looks 2^k times
// as far. That costs little, and still ends each branch: those that look all the way hold a rising pair (Dickson).
const lookBack = 32

// discover looks for a pump in the steps that led to the cursor, the last of which left a node. The pumps on
// the way can be left out of it, since they changed only places that now have omega.
func (s *search) discover(from markings.ID, last petri.Transition) (found bool, err error) {
	depth := int(s.nodes[from].depth) + 1
	s.balance.Reset()
	s.body = s.body[:0]
	for t, n := last, s.nodes[from]; len(s.body) < lookBack*(depth&-depth); t, n = n.step, s.nodes[n.parent] {
		if t != petri.NoTransition {
			if s.library.game.Net.Assignments && len(s.library.game.Net.Transitions[t].Assign) > 0 {
				break
			}
			if s.book(t) {
				slices.Reverse(s.body)
				return true, s.learn(slices.Clone(s.body))
			}
		}
		if n.depth == 0 {
			break
		}
	}
	return false, nil
}

// book adds an earlier step to the body, and reports whether that is now a pump.
func (s *search) book(t petri.Transition) bool {
	s.body = append(s.body, t)
	for _, a := range s.library.game.Effect(t) {
		if s.work += 5; s.tokens[a.Place] != omega {
			s.balance.Add(a)
		}
	}
	if s.work += 8; !s.balance.Grows() {
		return false
	}
	s.work += pace.Work(len(s.balance.Touched()))
	return !slices.ContainsFunc(s.balance.Touched(), func(p petri.Place) bool { return s.tested[p] && s.balance.Gained(p) })
}

// learn applies a new pump. One of a single step is not stored, as opening a node finds it again.
func (s *search) learn(body trace.Trace) error {
	p := s.library.single[body[0]]
	if p == nil || len(body) > 1 || len(p.exact) > 0 {
		var err error
		if p, err = newPump(s.library.game, body, s.tokens, s.tested); err != nil {
			return err
		}
		s.work += pace.Work(1000 + 300*len(body))
		if s.library.meter.Charge(int64(p.bytes())); len(body) > 1 {
			s.library.pumps = append(s.library.pumps, p)
		} else {
			s.library.single[body[0]] = p
		}
	}
	s.apply(p)
	return nil
}
