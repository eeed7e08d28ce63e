package program

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/internal/pace"
)

// maxSolo bounds the states that a search for a way out keeps, at some 200 bytes each.
const maxSolo = 1 << 22

// wayOut says how a thread in an endless turn could, on its own and from every point of the turn, finish,
// fail or block. It returns "" if the turn comes to a point from which it cannot.
//
// Each round pushes the same frames below the top one. What can be reached from a point can be from all earlier
// ones, so it is enough to look at the end of each round, until the frames pushed make no more difference.
func (r *replayer) wayOut(top *stack, pushed int) string {
	s := &solo{replayer: r, summaries: map[soloState]*summary{}}
	base := top.below
	for range pushed {
		base = base.below
	}
	exits, seen, how := s.unwind(states{pack(r.shared): r.shared}, top, top.below), map[string]bool{}, "finish"
	for s.stop == "" && !seen[exits.key()] {
		seen[exits.key()] = true
		if finished := s.unwind(exits, base, nil); s.stop != "" {
			// That depends on this round's exits, so what the search has left unfinished must not serve the next.
			how, s = s.stop, &solo{replayer: r, summaries: map[soloState]*summary{}}
		} else if len(finished) == 0 {
			return ""
		}
		exits = s.unwind(exits, top.below, base)
	}
	if s.stop != "" {
		return s.stop
	}
	return how
}

// states is a set of shared states, by their packed form.
type states map[string][]Value

func (s states) key() string {
	return strings.Join(slices.Sorted(maps.Keys(s)), "") + fmt.Sprint(len(s))
}

// solo explores what one thread can do while no other runs, with a summary for each frame and shared state
// in which a frame is entered (Sharir and Pnueli). It ends at the first failure or false await.
type solo struct {
	*replayer
	summaries map[soloState]*summary
	agenda    []visit
	size      int
	stop      string // what ended it
}

type soloState struct{ shared, frame string }

type summary struct {
	seen    map[soloState]bool
	exits   [][]Value
	callers []visit // without their shared states
}

type visit struct {
	within *summary
	shared []Value
	frame  frame
}

// unwind returns the shared states in which the thread can have returned from the frames from top down to end.
func (s *solo) unwind(from states, top, end *stack) states {
	for ; top != end && s.stop == ""; top = top.below {
		to := states{}
		for _, key := range slices.Sorted(maps.Keys(from)) {
			entered := s.enter(from[key], top.frame)
			s.explore()
			for _, exit := range entered.exits {
				to[pack(exit)] = exit
			}
		}
		from = to
	}
	return from
}

func (s *solo) enter(shared []Value, f frame) *summary {
	s.spend(pace.Microsecond / 4)
	key := soloState{pack(shared), f.key()}
	if s.summaries[key] == nil {
		s.summaries[key] = &summary{seen: map[soloState]bool{}}
		s.reach(visit{s.summaries[key], shared, f})
	}
	return s.summaries[key]
}

func (s *solo) reach(v visit) {
	s.spend(pace.Microsecond / 2)
	key := soloState{shared: pack(v.shared)}
	if v.frame.at != nil {
		key.frame = v.frame.key()
	}
	if v.within.seen[key] {
		return
	}
	if s.size++; s.size > maxSolo {
		reject("%w: whether its endless turn is fair depends on more than %d states", ErrTooLarge, maxSolo)
	}
	v.within.seen[key], s.agenda = true, append(s.agenda, v)
}

func (s *solo) explore() {
	for len(s.agenda) > 0 && s.stop == "" {
		v := s.agenda[0]
		switch s.agenda = s.agenda[1:]; {
		case v.frame.at == nil:
			v.within.exits = append(v.within.exits, v.shared)
			for _, caller := range v.within.callers {
				s.reach(visit{caller.within, v.shared, caller.frame})
			}
		case store{v.shared, v.frame.locals}.blocks(v.frame.at):
			s.stop = fmt.Sprint("block on line ", v.frame.at.Position.Line)
		default:
			for choices := (odometer{}); s.stop == ""; {
				if s.follow(v, choices.choose); !choices.advance() {
					break
				}
			}
		}
	}
}

func (s *solo) follow(v visit, choose func(Type) Value) {
	v.shared, v.frame.locals = slices.Clone(v.shared), slices.Clone(v.frame.locals)
	switch a := s.step(v.shared, &v.frame, choose); {
	case a.failed != nil:
		s.stop = fmt.Sprint("fail on line ", a.failed.Position.Line)
	case a.callee.Procedure == nil:
		s.reach(v)
	default:
		callee := s.enter(v.shared, a.callee.frame())
		callee.callers = append(callee.callers, v)
		for _, exit := range callee.exits {
			s.reach(visit{v.within, exit, v.frame})
		}
	}
}

// odometer goes through every sequence of choices that a step can make.
type odometer struct {
	left []Type // for each choice, the value to take now and the last one
	next int
}

func (o *odometer) choose(t Type) Value {
	if o.next++; o.next > len(o.left) {
		o.left = append(o.left, t)
	}
	return o.left[o.next-1].Min
}

// advance reports whether there is another sequence.
func (o *odometer) advance() bool {
	for o.next = 0; len(o.left) > 0; o.left = o.left[:len(o.left)-1] {
		if last := &o.left[len(o.left)-1]; last.Min < last.Max {
			last.Min++
			return true
		}
	}
	return false
}
