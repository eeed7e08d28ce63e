package forward

import (
	"cmp"
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// index finds the nodes that may cover a marking, by intersecting sets of nodes 64 or 4096 at a time.
type index struct {
	meter     *memory.Meter
	withOmega []column   // by place
	atLevel   [][]column // by place, then by level: the nodes with a true count of that level or above
	retired   column     // those that are known to be covered, and so need not cover
	filters   []filter
	none      column
	work      pace.Work
}

// column is a set of nodes in two tiers: a bit for each node, and a bit for each word of those that is not 0.
type column struct {
	tiers [2][]uint64
	count int
}

func (c *column) add(meter *memory.Meter, id markings.ID) {
	for tier, at := 0, int(id); tier < len(c.tiers); tier, at = tier+1, at/64 {
		if at/64 >= len(c.tiers[tier]) {
			c.tiers[tier] = memory.Extend(meter, c.tiers[tier], at/64+1)
		}
		c.tiers[tier][at/64] |= 1 << (at % 64)
	}
	c.count++
}

func (c *column) word(tier, i int) uint64 {
	if words := c.tiers[tier]; i < len(words) {
		return words[i]
	}
	return 0
}

// filter passes the nodes of two columns.
type filter struct{ finite, omega *column }

func (f filter) count() int { return f.finite.count + f.omega.count }

// level grades a count above 0: exactly while it is small, then in four steps to each doubling, up to a limit.
func level(tokens petri.Tokens) int {
	const levels = 40
	shift := max(bits.Len64(uint64(tokens))-3, 0)
	return min(4*shift+int(tokens>>shift), levels) - 1
}

// rarity returns how many nodes have at least the rarest of some counts, or omega there.
func (x *index) rarity(finite []petri.Arc) int {
	least := math.MaxInt32
	for _, a := range finite {
		least = min(least, x.filterFor(a).count())
	}
	return least
}

func (x *index) filterFor(a petri.Arc) filter {
	if columns, l := x.atLevel[a.Place], level(a.Weight); l < len(columns) {
		return filter{&columns[l], &x.withOmega[a.Place]}
	}
	return filter{&x.none, &x.withOmega[a.Place]}
}

func (x *index) enter(id markings.ID, n *node) {
	for _, p := range n.stratum.places {
		x.withOmega[p].add(x.meter, id)
	}
	for _, a := range n.finite {
		levels := level(a.Weight) + 1
		x.atLevel[a.Place] = append(x.atLevel[a.Place], make([]column, max(levels-len(x.atLevel[a.Place]), 0))...)
		for l := range levels {
			x.atLevel[a.Place][l].add(x.meter, id)
		}
		x.work += pace.Work(8 + 5*levels)
	}
	x.work += pace.Work(5 * len(n.stratum.places))
}

// omegaFilters is how many of the omegas of a marking are looked up. The others are mostly implied.
const omegaFilters = 6

// candidates yields the nodes of a range that may cover an omega-marking, newest first.
func (x *index) candidates(s *stratum, finite []petri.Arc, from, end markings.ID) iter.Seq[markings.ID] {
	return func(yield func(markings.ID) bool) {
		if from >= end || !x.prepare(s, finite) {
			return
		}
		first, last := int(from)/64, int(end-1)/64
		for group := last / 64; group >= first/64; group-- {
			for words := x.passing(1, group, ^uint64(0)); words != 0; {
				i := 64*group + takeHighest(&words)
				if i < first || i > last {
					continue
				}
				for nodes := x.passing(0, i, ^x.retired.word(0, i)); nodes != 0; {
					if id := markings.ID(64*i + takeHighest(&nodes)); from <= id && id < end && !yield(id) {
						return
					}
				}
			}
		}
	}
}

func takeHighest(word *uint64) int {
	bit := bits.Len64(*word) - 1
	*word &^= 1 << bit
	return bit
}

// prepare chooses the filters, the strictest first. It reports false if one passes nothing.
func (x *index) prepare(s *stratum, finite []petri.Arc) bool {
	x.filters = x.filters[:0]
	for _, p := range s.places[:min(len(s.places), omegaFilters)] {
		x.filters = append(x.filters, filter{&x.none, &x.withOmega[p]})
	}
	for _, a := range finite {
		x.filters = append(x.filters, x.filterFor(a))
	}
	slices.SortFunc(x.filters, func(a, b filter) int { return cmp.Compare(a.count(), b.count()) })
	x.work += pace.Work(20 + 30*len(x.filters))
	return len(x.filters) == 0 || x.filters[0].count() > 0
}

func (x *index) passing(tier, i int, word uint64) uint64 {
	for _, f := range x.filters {
		x.work += 3
		if word &= f.finite.word(tier, i) | f.omega.word(tier, i); word == 0 {
			break
		}
	}
	return word
}
