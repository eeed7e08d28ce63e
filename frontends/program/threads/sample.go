package threads

import (
	"math/bits"
	"math/rand/v2"
	"slices"
)

// habit is how a run picks from a list: of pending threads, oldest first, or of stretches, shortest first.
type habit uint8

const (
	picksFirst habit = iota
	picksAny
	picksLast
	habits
)

// sampler makes one run. It keeps to its habits, since threads that move in lockstep, or one that spawns on and on,
// are too rare by chance.
type sampler struct {
	*explorer
	random      *rand.Rand
	who, howFar habit
	persistence int // how many more times it goes on with a turn, where a stretch leaves that open
}

// sample returns the stretches of the run that has some number, and those to the goals that it passes.
// Each doubling of the length is half as frequent, and the first two runs of each length go round in lockstep.
func (t *turns) sample(number int) (found []stretch) {
	e, c := t.explore()
	s := &sampler{explorer: e, random: rand.New(rand.NewPCG(uint64(number), 0))}
	doublings := bits.TrailingZeros(uint(number))
	length, earlier := (32+8*len(c.pool))<<doublings, number>>(doublings+1)
	if earlier%2 == 0 {
		s.persistence = length / 4
	}
	if earlier >= 2 {
		s.who, s.howFar = habit(s.random.IntN(int(habits))), habit(s.random.IntN(int(habits)))
	}
	var taken numbering[*stretch, int32]
	for ; length > 0 && c.mode != done; length-- {
		i, stretches := s.someone(c)
		if stretches == nil {
			break
		}
		next := &stretches[s.choose(stretches, i != runner && e.kinds.values[c.pool[i]].used == t.k)]
		taken.number(next)
		c = e.after(c, i, next)
	}
	t.freeze()
	t.findGoals()
	for _, step := range taken.values {
		if found = append(found, *step); len(t.doomed) > 0 {
			found = append(found, slices.DeleteFunc(t.options(step.from, step.take).stretches, func(s stretch) bool { return s.to.mode != done })...)
		}
	}
	return found
}

func (s *sampler) pick(h habit, count int) int {
	return [habits]int{picksFirst: 0, picksAny: s.random.IntN(count), picksLast: count - 1}[h]
}

// someone returns the position of a thread that can go on, and its stretches.
func (s *sampler) someone(c configuration) (i int, stretches []stretch) {
	if c.mode == running {
		return runner, s.stretches(c, runner)
	} else if len(c.pool) == 0 {
		return 0, nil
	}
	i = s.pick(s.who, len(c.pool))
	for range c.pool {
		if stretches = s.stretches(c, i); stretches != nil {
			break
		}
		i = (i + 1) % len(c.pool)
	}
	return i, stretches
}

// choose returns the position of a stretch. A thread never misses a failure, and makes the most of its last turn.
func (s *sampler) choose(stretches []stretch, lastTurn bool) int {
	leadingTo := func(m mode) int { return slices.IndexFunc(stretches, func(x stretch) bool { return x.to.mode == m }) }
	if i := leadingTo(done); i >= 0 {
		return i
	}
	if i := leadingTo(running); i >= 0 && s.persistence > 0 {
		s.persistence--
		return i
	}
	i := s.pick(s.howFar, len(stretches))
	if lastTurn && s.howFar == picksFirst {
		return max(i, slices.IndexFunc(stretches, func(x stretch) bool { return x.leave == nobody }))
	}
	return i
}
