package game

import (
	"math"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// State is a marking and the transitions that it enables.
type State struct {
	game   *Game
	tokens petri.Marking // of the places, then of the flags
	cells  []cell
	watches

	base        petri.Marking
	strayed     []petri.Place  // all that may differ from base
	moved       []petri.Place  // what MoveTo returns
	overwritten []petri.Tokens // by assignments, for Undo
	work        int64
}

// cell has the range of tokens within which no guard on a place changes.
type cell struct {
	low, high petri.Tokens // the place's step, and the next
	step      int32
	strayed   bool
}

// Start returns a state with a copy of a marking, or with the initial one for nil. That is also its base.
func (g *Game) Start(m petri.Marking) *State {
	if m == nil {
		m = g.Net.InitialMarking()
	}
	s := &State{game: g, tokens: make(petri.Marking, len(g.firstStep)), cells: make([]cell, len(g.firstStep)), base: slices.Clone(m)}
	copy(s.tokens, m)
	for _, flag := range g.flags {
		s.tokens[flag.Place] = flagValue(flag, m)
	}
	for p, step := range g.firstStep {
		for s.tokens[p] >= g.steps[step+1] {
			step++
		}
		s.cells[p] = cell{low: g.steps[step], high: g.steps[step+1], step: step}
	}
	s.startWatching()
	return s
}

func flagValue(flag petri.Assignment, m petri.Marking) petri.Tokens {
	if flag.Sum.AtLeast(m, -flag.Constant) {
		return 1
	}
	return 0
}

// Marking returns the marking, which follows the state. Do not change it.
func (s *State) Marking() petri.Marking { return s.tokens[:len(s.base):len(s.base)] }

// Work returns about how many nanoseconds the state has worked since the last call.
func (s *State) Work() int64 {
	work := s.work
	s.work = 0
	return work
}

func (s *State) set(p petri.Place, tokens petri.Tokens) {
	s.tokens[p] = tokens
	c := &s.cells[p]
	if !c.strayed {
		c.strayed, s.strayed = true, append(s.strayed, p)
	}
	if tokens < c.low || tokens >= c.high {
		s.cross(c, tokens)
	}
	if s.game.flagsOn != nil {
		s.setFlags(p)
	}
}

func (s *State) setFlags(p petri.Place) {
	for _, i := range s.game.flagsOn[p] {
		flag := s.game.flags[i]
		s.tokens[flag.Place] = flagValue(flag, s.tokens)
		s.cross(&s.cells[flag.Place], s.tokens[flag.Place])
	}
}

// Fire fires an enabled transition. If a count would exceed [petri.MaxTokens], it reports false and does nothing.
func (s *State) Fire(t petri.Transition) bool {
	effect := s.game.Effect(t)
	for i := len(effect) - 1; i >= 0 && effect[i].Weight > 0; i-- {
		if s.tokens[effect[i].Place]+effect[i].Weight > petri.MaxTokens {
			return false
		}
	}
	if assignments := s.game.assignments(t); assignments != nil && !s.assign(assignments) {
		return false
	}
	for _, a := range effect {
		s.set(a.Place, s.tokens[a.Place]+a.Weight)
	}
	s.work += int64(4 + 4*len(effect))
	return true
}

func (s *State) assign(assignments []petri.Assignment) bool {
	first := len(s.overwritten)
	for _, a := range assignments {
		value, fits := a.Sum.Plus(s.tokens, a.Constant)
		if !fits {
			s.overwritten = s.overwritten[:first]
			return false
		}
		s.overwritten = append(s.overwritten, value)
		s.work += int64(8 + 3*len(a.Sum))
	}
	for i, a := range assignments {
		value := s.overwritten[first+i]
		s.overwritten[first+i] = s.tokens[a.Place]
		s.set(a.Place, value)
	}
	return true
}

// Undo takes back the last firing, which was of t. It cannot go back beyond a Reset, Rebase or MoveTo.
func (s *State) Undo(t petri.Transition) { s.UndoTimes(t, 1) }

// UndoTimes takes back the last n firings, which were of t, and came from one call if t has assignments.
func (s *State) UndoTimes(t petri.Transition, n int64) {
	effect := s.game.Effect(t)
	for _, a := range slices.Backward(effect) {
		s.set(a.Place, s.tokens[a.Place]-petri.Tokens(n)*a.Weight)
	}
	for _, a := range slices.Backward(s.game.assignments(t)) {
		last := len(s.overwritten) - 1
		s.set(a.Place, s.overwritten[last])
		s.overwritten = s.overwritten[:last]
	}
	s.work += int64(4 + 4*len(effect))
}

// MaxTimes returns how often an enabled transition can fire in a row without overflow, which is math.MaxInt64
// if it changes nothing. For one with assignments it is at most 1, and FireTimes may yet report an overflow.
func (s *State) MaxTimes(t petri.Transition) int64 {
	g, times := s.game, petri.Tokens(math.MaxInt64)
	if g.assignments(t) != nil {
		return 1
	}
	info := &g.Net.Transitions[t]
	for _, a := range g.Effect(t) {
		tokens := s.tokens[a.Place]
		if a.Weight < 0 {
			times = min(times, (tokens-petri.SortedWeight(info.Pre, a.Place))/-a.Weight+1)
			continue
		}
		times = min(times, (petri.MaxTokens-tokens)/a.Weight)
		if limit := petri.SortedWeight(info.Inhibit, a.Place); limit > 0 {
			times = min(times, (limit-1-tokens)/a.Weight+1)
		}
	}
	s.work += int64(4 + 8*len(g.Effect(t)))
	return int64(times)
}

// FireTimes is Fire for n firings at the price of one, where n is from 1 to [State.MaxTimes].
func (s *State) FireTimes(t petri.Transition, n int64) bool {
	if n == 1 {
		return s.Fire(t)
	}
	s.Shift(s.game.Effect(t), n)
	return true
}

// Shift adds n times some changes to the marking. The caller knows that each count stays from 0 to MaxTokens.
func (s *State) Shift(changes []petri.Arc, n int64) {
	for _, a := range changes {
		s.set(a.Place, s.tokens[a.Place]+petri.Tokens(n)*a.Weight)
	}
	s.work += int64(4 + 4*len(changes))
}

// Set gives one place some tokens.
func (s *State) Set(p petri.Place, tokens petri.Tokens) {
	s.set(p, tokens)
	s.work += 4
}

// MoveTo changes the marking to m. It returns the places that changed, which last until the next MoveTo or Reset.
func (s *State) MoveTo(m petri.Marking) []petri.Place {
	s.moved, s.overwritten = s.moved[:0], s.overwritten[:0]
	for p, tokens := range s.Marking() {
		if tokens != m[p] {
			s.moved = append(s.moved, petri.Place(p))
		}
	}
	s.work += int64(len(m))
	s.move(m)
	return s.moved
}

// move sets the moved places, first those that lose tokens.
func (s *State) move(m petri.Marking) {
	for _, p := range s.moved {
		if m[p] < s.tokens[p] {
			s.Set(p, m[p])
		}
	}
	for _, p := range s.moved {
		s.Set(p, m[p])
	}
}

// Reset is MoveTo for the base, in time proportional to the places that were touched since.
func (s *State) Reset() []petri.Place {
	s.moved = s.moved[:0]
	for _, p := range s.strayed {
		if s.tokens[p] != s.base[p] {
			s.moved = append(s.moved, p)
		}
	}
	s.move(s.base)
	s.Rebase()
	return s.moved
}

// Rebase makes the marking the base.
func (s *State) Rebase() {
	for _, p := range s.strayed {
		s.base[p], s.cells[p].strayed = s.tokens[p], false
	}
	s.work += int64(4 + 3*len(s.strayed))
	s.strayed, s.overwritten = s.strayed[:0], s.overwritten[:0]
}
