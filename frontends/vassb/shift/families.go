package shift

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// family is the balloons that start in one state, with a member of one linear set.
type family struct {
	start   *kind
	periods []semilinear.Vector
	edges   []int // that inflate them

	population int // 0 until it is known
}

func (b *builder) inflations() {
	type key struct {
		start   *kind
		periods string
	}
	var families []*family
	known := map[key]*family{}
	for i, e := range b.Edges {
		if e.Action != vassb.Inflate {
			continue
		}
		made := map[*kind]bool{}
		for _, l := range b.simplified(e.Contents) {
			for _, open := range b.generosities(l.Periods) {
				if k := b.kind(e.After, l.Base, open); !made[k] {
					made[k] = true
					b.inflation(i, k, 0, b.count)
				}
			}
			id := key{start: b.kind(e.After, l.Base, total(l.Periods))}
			for _, p := range l.Periods {
				id.periods += spell(p, b.System)
			}
			if known[id] == nil {
				known[id] = &family{start: id.start, periods: l.Periods}
				families = append(families, known[id])
			}
			if f := known[id]; !slices.Contains(f.edges, i) {
				f.edges = append(f.edges, i)
			}
		}
	}
	for _, f := range families {
		if len(f.periods) > 0 {
			b.carry(f)
		}
	}
}

// simplified drops what is redundant in each part and, unless there are too many to compare, among them.
func (b *builder) simplified(s semilinear.Set) (simple semilinear.Set) {
	for some := range slices.Chunk(s, 256) {
		simple = append(simple, source.Must(some.Simplify(b.ctx))...)
	}
	return simple
}

// generosities lists the sums of periods that a balloon other than a carrier may have.
//
// In a fair run, from some time on, each counter is either empty for good or decremented again and again. The balloons
// from before then are finitely many, and carriers hold their periods. A later one pours its periods only into
// counters of the second sort, where more tokens do no harm; so all that matters is which balloon counters they feed.
func (b *builder) generosities(periods []semilinear.Vector) []semilinear.Vector {
	switch {
	case b.Method == Loose:
		return []semilinear.Vector{total(periods)}
	case b.property == vassb.Reachability:
		return []semilinear.Vector{nil}
	case b.Method == Untyped:
		return []semilinear.Vector{nil, total(periods)}
	}
	sums, seen := []semilinear.Vector{nil}, map[string]bool{"": true}
	for _, p := range periods {
		for _, sum := range sums {
			sum = source.Must(sum.Plus(1, p))
			fed := slices.Clone(sum)
			for i := range fed {
				fed[i].Count = 1
			}
			if b.spend(300); !seen[fed.Key()] {
				b.grow(len(fed))
				seen[fed.Key()], sums = true, append(sums, sum)
			}
		}
	}
	return sums
}
