package structure

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// Advance works towards the fixed point for a fraction of a millisecond, and returns how long.
func (x *Pairs) Advance() (work pace.Work, complete bool) {
	for x.work < 100*pace.Microsecond && !complete {
		switch block := x.next - len(x.transitions); {
		case block < 0:
			x.try(x.transitions[x.next])
			x.next++
		case block < len(x.uneven):
			if x.work++; x.uneven[block] {
				x.mirror(block)
			}
			x.next++
		default:
			complete = !slices.Contains(x.changed, x.round)
			x.round, x.next = x.round+1, 0
		}
	}
	work, x.work = x.work, 0
	return work, complete
}

// try fires a transition if there is news of what it needs, and those tokens may exist at once.
func (x *Pairs) try(t petri.Transition) {
	info := &x.net.Transitions[t]
	recent := func(a petri.Arc) bool { return x.changed[x.index[a.Place]] >= x.round-1 }
	if x.work += 10; len(info.Pre) > 0 && !slices.ContainsFunc(info.Pre, recent) {
		return
	}
	if x.fired[t] = x.fired[t] || x.admits(info.Pre); x.fired[t] {
		x.fire(info)
	}
}

func (x *Pairs) admits(needs []petri.Arc) bool {
	for i, a := range needs {
		if x.work += pace.Work(5 + 2*i); !x.Markable(a.Place) || a.Weight > 1 && x.Safe(a.Place) ||
			slices.ContainsFunc(needs[:i], func(b petri.Arc) bool { return x.Exclusive(a.Place, b.Place) }) {
			return false
		}
	}
	return true
}

// fire finds the tokens that may look on, which are paired with all that the transition takes.
func (x *Pairs) fire(t *petri.TransitionInfo) {
	beside := x.beside
	copy(beside, x.markable)
	for _, a := range t.Pre {
		for w, word := range x.rows[x.index[a.Place]] {
			beside[w] &= word
		}
	}
	x.work += pace.Work(10 + len(beside)*len(t.Pre))
	for _, a := range t.Inhibit {
		if a.Weight == 1 && x.index[a.Place] >= 0 {
			beside.Remove(x.index[a.Place])
		}
	}
	gives := slices.Clip(t.Post)
	for _, a := range t.Assign {
		if x.index[a.Place] >= 0 {
			beside.Remove(x.index[a.Place])
		}
		if len(a.Sum) > 0 {
			gives = append(gives, petri.Arc{Place: a.Place, Weight: 2})
		} else if a.Constant > 0 {
			gives = append(gives, petri.Arc{Place: a.Place, Weight: a.Constant})
		}
	}
	x.put(gives)
}

// put pairs new tokens with one another and with those beside them, in their own rows only.
func (x *Pairs) put(tokens []petri.Arc) {
	beside := x.beside
	for _, a := range tokens {
		i := x.index[a.Place]
		if twice := a.Weight > 1 || beside.Has(i); !x.markable.Has(i) || twice && !x.rows[i].Has(i) {
			x.markable.Add(i)
			x.rows[i].Put(i, twice)
			x.changed[i] = x.round
		}
	}
	for _, a := range tokens {
		beside.Add(x.index[a.Place])
	}
	for _, a := range tokens {
		i := x.index[a.Place]
		row, uneven := x.rows[i], x.uneven[int(i/64)*len(beside):]
		beside.Remove(i)
		for w, word := range beside {
			if word&^row[w] != 0 {
				row[w], uneven[w], x.changed[i] = row[w]|word, true, x.round
			}
		}
		beside.Add(i)
	}
	x.work += pace.Work(len(tokens) * (8 + len(beside)))
}

// mirror adds the pairs of a block to the one across the diagonal.
func (x *Pairs) mirror(at int) {
	i, j := at/len(x.markable), at%len(x.markable)
	var block [64]uint64
	for k, row := range x.rows[64*i:][:64] {
		block[k] = row[j]
	}
	transpose(&block)
	for k, row := range x.rows[64*j:][:64] {
		if block[k]&^row[i] != 0 {
			row[i], x.changed[64*j+k] = row[i]|block[k], x.round
		}
	}
	x.uneven[at] = false
	x.work += 600
}

// transpose swaps the off-diagonal halves of ever smaller squares (Hacker's Delight, 7-3).
func transpose(block *[64]uint64) {
	for size, mask := 32, uint64(1<<32-1); size > 0; size, mask = size/2, mask^mask<<(size/2) {
		for k := 0; k < 64; k = (k + size + 1) &^ size {
			swapped := (block[k]>>size ^ block[(k+size)&63]) & mask
			block[k] ^= swapped << size
			block[(k+size)&63] ^= swapped
		}
	}
}
