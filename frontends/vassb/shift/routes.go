package shift

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/vassb"
)

// phase is the part of a balloon's life between two steps that pour periods.
type phase struct {
	kinds   []*kind // those that it starts in come first
	entries int
	idle    []step // that pour no periods
	exits   []step // to the next phase; from the last, those that burst
}

// route is the steps that balloons of one type take.
type route []phase

// explore returns the phase that starts in some kinds, with all its exits.
// If it is endless, steps that pour do not end it.
func (b *builder) explore(entries []*kind, endless bool) (p phase) {
	seen := map[*kind]bool{}
	visit := func(k *kind) {
		if !seen[k] {
			seen[k], p.kinds = true, append(p.kinds, k)
		}
	}
	for _, k := range entries {
		visit(k)
	}
	p.entries = len(p.kinds)
	for done := 0; done != len(p.kinds); done++ { // the list grows
		for _, s := range b.steps(p.kinds[done]) {
			if b.spend(100); s.to == nil || s.pours && !endless {
				p.exits = append(p.exits, s)
			} else {
				p.idle = append(p.idle, s)
				visit(s.to)
			}
		}
	}
	return p
}

// routes visits each type that goes on from some phases, in some kinds, and pours periods at least once.
func (b *builder) routes(past route, entries []*kind, visit func(route)) {
	b.grow(0)
	now := b.explore(entries, false)
	type way struct{ source, into int }
	var ways []way
	exits := map[way][]step{}
	last := now
	last.exits = nil
	for _, s := range now.exits {
		if s.to == nil {
			last.exits = append(last.exits, s)
			continue
		}
		w := way{b.Edges[s.edge].Source, b.Edges[s.edge].Into}
		if exits[w] = append(exits[w], s); len(exits[w]) == 1 {
			ways = append(ways, w)
		}
	}
	if len(past) > 0 && (last.exits != nil || last.idle != nil && b.property != vassb.Reachability) {
		if r := b.trim(append(slices.Clone(past), last)); len(r[0].kinds) > 0 {
			visit(r)
		}
	}
	for _, w := range ways {
		var next []*kind
		for _, s := range exits[w] {
			next = append(next, s.to)
		}
		now.exits = exits[w]
		b.routes(append(past, now), next, visit)
	}
}

// trim drops the kinds from which a route cannot be completed. Only in an infinite run need a balloon not burst.
func (b *builder) trim(r route) route {
	useful := map[*kind]bool{}
	useless := func(s step) bool { return s.to != nil && !useful[s.to] }
	for i := len(r) - 1; i >= 0; i-- {
		p := &r[i]
		b.spend(100 * (len(p.idle) + len(p.exits) + 1))
		p.exits = slices.DeleteFunc(slices.Clone(p.exits), useless)
		ends := slices.Clone(p.exits)
		arrivals := map[*kind][]step{}
		for _, s := range p.idle {
			if arrivals[s.to] = append(arrivals[s.to], s); i == len(r)-1 && b.property != vassb.Reachability {
				ends = append(ends, s)
			}
		}
		for ; len(ends) > 0; ends = ends[1:] {
			if k := ends[0].from; !useful[k] {
				useful[k], ends = true, append(ends, arrivals[k]...)
			}
		}
		p.idle = slices.DeleteFunc(slices.Clone(p.idle), useless)
		kinds, entries := p.kinds, p.entries
		p.kinds, p.entries = nil, 0
		for j, k := range kinds {
			if useful[k] {
				if p.kinds = append(p.kinds, k); j < entries {
					p.entries++
				}
			}
		}
	}
	return r
}

// width returns how many carriers the route needs at most, or MaxSize if that is less.
//
// Say that two balloons agree in a phase if they leave it in the order in which they came, or else are of one kind
// at some moment of it, where they can trade futures. If they agree in every phase between the first pouring and
// the last, one can be made to pour first each time, and to carry the periods of both. So it is enough to bound
// a set with no such pair. Let g be the bound for some of the phases, and add one more:
//   - Balloons that take the same path agree, as neither can overtake unnoticed. That gives g times the paths.
//   - By Erdős and Szekeres, of more than w*g*g balloons, more than g keep their order, or more than w*g reverse it.
//     The latter are all in the phase at once, so if it has w kinds, more than g are of the same.
func (r route) width() int {
	g := int64(1)
	for _, p := range r[1 : len(r)-1] {
		g = min(g*p.paths(), g*g*int64(len(p.kinds)), MaxSize)
	}
	return int(g)
}

// paths counts the sequences of kinds that lead through a phase, up to MaxSize, which a cycle gives.
func (p phase) paths() int64 {
	next, leaves := map[*kind][]*kind{}, map[*kind]int64{}
	for _, s := range p.idle {
		if s.to != s.from && !slices.Contains(next[s.from], s.to) {
			next[s.from] = append(next[s.from], s.to)
		}
	}
	for _, s := range p.exits {
		leaves[s.from] = 1
	}
	known := map[*kind]int64{}
	var from func(kinds []*kind) int64
	from = func(kinds []*kind) (paths int64) {
		for _, k := range kinds {
			if _, seen := known[k]; !seen {
				known[k] = MaxSize
				known[k] = leaves[k] + from(next[k])
			}
			paths = min(paths+known[k], MaxSize)
		}
		return paths
	}
	return from(p.kinds[:p.entries])
}
