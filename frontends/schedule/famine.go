package schedule

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// famine tests whether the transitions with firings left could each fire once if no firing used up tokens.
// If not, there is an empty siphon: the usual flaw of a solution of the state equation, and of a wrong turn.
// Run backwards from the last marking, it finds an empty trap.
type famine struct {
	support []petri.Transition
	needs   [][]petri.Arc   // beside support
	gives   [][]petri.Place // beside support
	users   [][]user        // by place

	missing []int32
	ready   []int32
	filled  []uint32 // by place: the last test in which it gained
	test    uint32
	cost    pace.Work // of a test
}

// user is a position in the support that needs so many tokens.
type user struct {
	position int32
	weight   petri.Tokens
}

func (s *scheduler) newFamine(backwards bool) *famine {
	n := len(s.support)
	f := &famine{
		support: s.support, needs: make([][]petri.Arc, n), gives: make([][]petri.Place, n), missing: make([]int32, n),
		users: make([][]user, len(s.net.Places)), filled: make([]uint32, len(s.net.Places)),
	}
	for i, t := range s.support {
		if f.needs[i] = s.net.Transitions[t].Pre; backwards {
			f.needs[i] = s.net.Transitions[t].Post
		}
		for _, a := range f.needs[i] {
			f.users[a.Place] = append(f.users[a.Place], user{int32(i), a.Weight})
		}
		effect, touched := s.game.Effect(t), s.game.Touched(t)
		losses := len(effect)
		if first := slices.IndexFunc(effect, func(a petri.Arc) bool { return a.Weight > 0 }); first >= 0 {
			losses = first
		}
		if f.gives[i] = touched[losses:]; backwards {
			f.gives[i] = touched[:losses]
		}
		f.cost += pace.Work(4 + 3*len(f.needs[i]) + len(f.gives[i]))
	}
	return f
}

// strikes reports whether some transition starves. A nil famine never does.
func (f *famine) strikes(m petri.Marking, left []int64) bool {
	if f == nil {
		return false
	}
	f.test++
	f.ready = f.ready[:0]
	hungry := 0
	for i, t := range f.support {
		if f.missing[i] = 0; left[t] == 0 {
			continue
		}
		for _, a := range f.needs[i] {
			if m[a.Place] < a.Weight {
				f.missing[i]++
			}
		}
		if hungry++; f.missing[i] == 0 {
			f.ready = append(f.ready, int32(i))
		}
	}
	for i := 0; i < len(f.ready); i++ {
		for _, p := range f.gives[f.ready[i]] {
			if f.filled[p] == f.test {
				continue
			}
			f.filled[p] = f.test
			for _, u := range f.users[p] {
				if m[p] < u.weight {
					if f.missing[u.position]--; f.missing[u.position] == 0 {
						f.ready = append(f.ready, u.position)
					}
				}
			}
		}
	}
	return len(f.ready) < hungry
}
