package explicit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// unboundedStates is how far the search goes in a net that it has shown to be unbounded, where it
// could only end by filling the memory.
const unboundedStates = 1 << 21

// space is a breadth-first search that goes only as far as it is asked.
type space struct {
	store
	expanded  stateID   // the states before this one have had their successors added
	levelEnds []stateID // by depth: the first state that is deeper
	code      *petri.CodeInference

	watchers [][]petri.Transition // by place: the transitions that are tried when it is marked
	sources  []petri.Transition
	current  packed
	next     packed
	work     pace.Work // not yet reported

	record    petri.Tokens // the largest count so far
	unbounded string       // the name of a place that is, if one is known
}

func newSpace(net *petri.Net, meter *memory.Meter, trailingDummies bool) *space {
	initial := net.InitialMarking()
	s := &space{code: petri.NewCodeInference(net), watchers: make([][]petri.Transition, len(net.Places)), levelEnds: []stateID{1}}
	s.record = slices.Max(append(initial, 1))
	s.store = store{layout: newLayout(net, s.record, trailingDummies), meter: meter}
	state := make(packed, s.words)
	for p, tokens := range initial {
		s.add(state, petri.Place(p), tokens)
	}
	s.insert(state, origin{})
	for i, info := range net.Transitions {
		t := petri.Transition(i)
		if len(info.Pre) == 0 {
			s.sources = append(s.sources, t)
			continue
		}
		// A place with few consumers is likely to be a control state, and so rarely marked.
		rarest := slices.MinFunc(info.Pre, func(a, b petri.Arc) int {
			return cmp.Compare(len(net.Places[a.Place].Consumers), len(net.Places[b.Place].Consumers))
		})
		s.watchers[rarest.Place] = append(s.watchers[rarest.Place], t)
	}
	return s
}

// depth returns the length of a shortest trace to a state.
func (s *space) depth(id stateID) int {
	depth, _ := slices.BinarySearch(s.levelEnds, id+1)
	return depth
}

// reach searches until the state id exists, and reports false if there are not so many.
func (s *space) reach(ctx context.Context, id stateID) (bool, error) {
	for id >= s.len() {
		if s.exhausted() {
			return false, nil
		}
		if err := s.step(ctx); err != nil {
			return false, err
		}
	}
	return true, nil
}

func (s *space) exhausted() bool { return s.expanded == s.len() }

// step adds the successors of one more state.
func (s *space) step(ctx context.Context) error {
	if err := pace.Spend(ctx, s.work); err != nil {
		return err
	}
	switch s.work = 50; {
	case s.meter.Exceeded():
		return memory.ErrLimit
	case s.len() > maxStates:
		return errors.New("the net has more than a billion states")
	case s.unbounded != "" && s.len() > unboundedStates:
		return fmt.Errorf("place %s is unbounded, and the first %d states settle nothing", s.unbounded, unboundedStates)
	}
	for needed := s.expand(); needed > 0; needed = s.expand() {
		if err := s.widen(needed); err != nil {
			return err
		}
	}
	if s.expanded++; s.expanded == s.levelEnds[len(s.levelEnds)-1] {
		s.levelEnds = append(memory.Reserve(s.meter, s.levelEnds, 1), s.len())
	}
	return nil
}

// expand fires all that the next state enables. It stops at a count that no field holds, and returns it.
func (s *space) expand() (needed petri.Tokens) {
	s.current = append(s.current[:0], s.state(s.expanded)...)
	if needed := s.fireEach(s.sources); needed > 0 {
		return needed
	}
	for i, word := range s.current[:s.placeEnd] {
		for word != 0 {
			field := bits.TrailingZeros64(word) >> s.widthLog
			word &^= s.full << (field << s.widthLog)
			if needed := s.fireEach(s.watchers[i<<(6-s.widthLog)+field]); needed > 0 {
				return needed
			}
		}
	}
	return 0
}

func (s *space) fireEach(transitions []petri.Transition) (needed petri.Tokens) {
	for _, t := range transitions {
		info := &s.net.Transitions[t]
		if s.work += 6; !s.enabled(s.current, info) {
			continue
		}
		s.work += pace.Work(60 + 5*s.words)
		s.next = append(s.next[:0], s.current...)
		most := s.fire(s.next, s.current, t)
		if !s.holds(most) {
			return most
		}
		if info.Edge != petri.NoEdge {
			s.code.Observe(t, s.inverted(s.current, info.Signal), len(s.levelEnds))
		}
		if s.insert(s.next, origin{s.expanded, t}) && most > s.record {
			// Trying at every record would be quadratic in a long run of a counter.
			if s.unbounded == "" && (most < 64 || bits.Len64(uint64(most)) > bits.Len64(uint64(s.record))) {
				s.lookForPump()
			}
			s.record = most
		}
	}
	return 0
}

// lookForPump compares the newest state with its ancestors. If it covers one, the steps between
// them can repeat for ever, unless a growing place inhibits something.
func (s *space) lookForPump() {
	inhibits := make([]bool, len(s.net.Places))
	for _, t := range s.net.Transitions {
		for _, a := range t.Inhibit {
			inhibits[a.Place] = true
		}
		for _, assignment := range t.Assign {
			inhibits[assignment.Place] = true
			for _, a := range assignment.Sum {
				inhibits[a.Place] = true
			}
		}
	}
	newest := s.state(s.len() - 1)
ancestors:
	for id := s.len() - 1; id != 0 && s.unbounded == ""; {
		id = s.origins[id].parent
		grown := ""
		for p := range petri.Place(len(s.net.Places)) {
			switch before, after := s.tokens(s.state(id), p), s.tokens(newest, p); {
			case after < before, after > before && inhibits[p]:
				continue ancestors
			case after > before:
				grown = s.net.Places[p].Name
			}
		}
		s.unbounded = grown
	}
}

// initialCode searches until no further run can change the initial levels. If it has expanded so
// many states before that, or fails, it returns the levels that it has.
func (s *space) initialCode(ctx context.Context, most stateID) (code petri.Code, err error) {
	midLevel := func() bool { return s.expanded > 0 && s.depth(s.expanded) == s.depth(s.expanded-1) }
	for err == nil && s.expanded < most && !s.exhausted() && (!s.code.Decided() || midLevel()) {
		err = s.step(ctx)
	}
	return s.code.Code(s.exhausted()), err
}
