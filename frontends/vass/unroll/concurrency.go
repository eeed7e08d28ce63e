package unroll

import (
	"context"
	"math/bits"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// maxPairedPlaces keeps the analysis of pairs to 128 MiB and a few seconds.
const maxPairedPlaces = 1 << 15

func concurrencyBytes(net *petri.Net) int64 {
	return int64(len(net.Places)) * int64(len(net.Places)+63) / 8
}

// concurrency says where two tokens may lie at once. What it rules out is the strongest inductive conjunction of
// "p is empty", "p has at most one token" and "p or q is empty" that reasoning on pairs shows (Kovalyov, 1992).
type concurrency struct {
	marked placeSet
	with   []placeSet // by place; symmetric, and has the place itself if that may hold two tokens
	live   []bool     // by transition

	clock   int
	changed []int // by place: when it was marked, or its set last grew
	work    pace.Work
}

func (c *concurrency) safe(p petri.Place) bool { return !c.with[p].Has(p) }

func findConcurrency(ctx context.Context, net *petri.Net, moves []*move) (*concurrency, error) {
	places, words := len(net.Places), (len(net.Places)+63)/64
	c := &concurrency{marked: make(placeSet, words), live: make([]bool, len(net.Transitions)), changed: make([]int, places)}
	for row := range slices.Chunk(make(placeSet, places*words), max(words, 1)) {
		c.with = append(c.with, row)
	}
	var start []petri.Arc
	for p, info := range net.Places {
		if most := info.Initial + min(info.Extra, 2); most > 0 {
			start = append(start, petri.Arc{Place: petri.Place(p), Weight: most})
		}
	}
	others, tried := make(placeSet, words), make([]int, len(moves))
	c.clock++
	c.put(start, others)
	for settled := -1; settled != c.clock; {
		settled = c.clock
		for i, m := range moves {
			info := &net.Transitions[m.body[0]]
			c.work += pace.Work(10 + 2*len(info.Pre))
			if len(info.Pre) == 0 || slices.ContainsFunc(info.Pre, func(a petri.Arc) bool { return c.changed[a.Place] > tried[i] }) {
				if tried[i] = c.clock; c.live[m.body[0]] || c.enables(info.Pre) {
					c.live[m.body[0]] = true
					c.fire(info, others)
				}
			}
			if c.work > 20*pace.Microsecond {
				if err := pace.Spend(ctx, c.work); err != nil {
					return nil, err
				}
				c.work = 0
			}
		}
	}
	return c, pace.Spend(ctx, c.work)
}

func (c *concurrency) enables(needs []petri.Arc) bool {
	for i, a := range needs {
		c.work += pace.Work(i)
		if !c.marked.Has(a.Place) || a.Weight > 1 && c.safe(a.Place) ||
			slices.ContainsFunc(needs[:i], func(b petri.Arc) bool { return !c.with[a.Place].Has(b.Place) }) {
			return false
		}
	}
	return true
}

// fire finds the tokens that may look on, which are concurrent with all that the transition takes.
func (c *concurrency) fire(t *petri.TransitionInfo, others placeSet) {
	copy(others, c.marked)
	for _, a := range t.Pre {
		for i, word := range c.with[a.Place] {
			others[i] &= word
		}
	}
	c.work += pace.Work(len(others) * (1 + len(t.Pre)))
	for _, a := range t.Inhibit {
		if a.Weight == 1 {
			others.Remove(a.Place)
		}
	}
	gives := slices.Clip(t.Post)
	for _, a := range t.Assign {
		if others.Remove(a.Place); len(a.Sum) > 0 {
			gives = append(gives, petri.Arc{Place: a.Place, Weight: 2})
		} else if a.Constant > 0 {
			gives = append(gives, petri.Arc{Place: a.Place, Weight: a.Constant})
		}
	}
	c.put(gives, others)
}

// put records that new tokens lie with each other, and with some others. It changes that set.
func (c *concurrency) put(tokens []petri.Arc, others placeSet) {
	for _, a := range tokens {
		if !c.marked.Has(a.Place) || (a.Weight > 1 || others.Has(a.Place)) && c.safe(a.Place) {
			c.clock++
			c.changed[a.Place] = c.clock
		}
		if c.marked.Add(a.Place); a.Weight > 1 || others.Has(a.Place) {
			c.with[a.Place].Add(a.Place)
		}
	}
	for _, a := range tokens {
		others.Add(a.Place)
	}
	for _, a := range tokens {
		others.Remove(a.Place)
		c.join(a.Place, others)
		others.Add(a.Place)
	}
}

func (c *concurrency) join(p petri.Place, others placeSet) {
	row := c.with[p]
	c.work += pace.Work(10 + len(row))
	for i, word := range others {
		fresh := word &^ row[i]
		if fresh == 0 {
			continue
		}
		c.clock++
		row[i], c.changed[p] = row[i]|fresh, c.clock
		for c.work += pace.Work(3 * bits.OnesCount64(fresh)); fresh != 0; fresh &= fresh - 1 {
			q := i<<6 + bits.TrailingZeros64(fresh)
			c.with[q].Add(p)
			c.changed[q] = c.clock
		}
	}
}
