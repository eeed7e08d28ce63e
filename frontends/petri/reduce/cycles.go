package reduce

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// move is a transition that invisibly takes one token from an untested place to another, and needs nothing else.
type move struct {
	by    petri.Transition
	other petri.Place // where it leads to, or comes from
}

// freeMoves lists the moves from each place, and those to it.
func (r *reducer) freeMoves() (from, to [][]move) {
	from, to = make([][]move, len(r.places)), make([][]move, len(r.places))
	single := func(arcs []petri.Arc) bool { return len(arcs) == 1 && arcs[0].Weight == 1 && r.untested(arcs) }
	for _, id := range r.live {
		t := &r.transitions[id]
		if !single(t.pre) || !single(t.post) || !t.ordinary() {
			continue
		}
		if helps, hurts := r.influence(t); !helps && !hurts {
			p, q := t.pre[0].Place, t.post[0].Place
			from[p], to[q] = append(from[p], move{id, q}), append(to[q], move{id, p})
		}
	}
	return from, to
}

// fuseCycles fuses places among which tokens move freely (a free strongly connected component). All their tokens
// wait on one of them, the hub: a transition first fetches what it needs, and then brings back what it gives.
// The moves become loops on the hub, so a token there still rules out a deadlock.
func (r *reducer) fuseCycles() {
	from, to := r.freeMoves()
	// Kosaraju's algorithm: against the arcs, the last place to be finished reaches just its component.
	unassigned := make([]bool, len(r.places))
	var finished []petri.Place
	var visit func(petri.Place)
	visit = func(p petri.Place) {
		if !unassigned[p] && from[p] != nil && to[p] != nil {
			unassigned[p] = true
			for _, m := range from[p] {
				visit(m.other)
			}
			finished = append(finished, p)
		}
	}
	for _, p := range r.livePlaces {
		visit(p)
	}
	type trip struct {
		place      petri.Place
		fetch, put petri.Transition
	}
	var trips []trip
	for _, hub := range slices.Backward(finished) {
		if !unassigned[hub] {
			continue
		}
		members, inward := spanningTree(hub, to, func(p petri.Place) bool { return unassigned[p] })
		for _, p := range members {
			unassigned[p] = false
		}
		if len(members) == 1 {
			continue
		}
		put := r.paths(members, inward, false)
		members, outward := spanningTree(hub, from, func(p petri.Place) bool { _, member := inward[p]; return member })
		fetch := r.paths(members, outward, true)
		for _, p := range members[1:] {
			if fetch[p].times > 0 && put[p].times > 0 {
				trips = append(trips, trip{p, fetch[p].transition, put[p].transition})
			}
		}
	}
	for _, t := range trips {
		if !r.tired() {
			r.fuse(t.place, t.fetch, t.put)
		}
	}
}

// spanningTree searches breadth first among some places. It gives each the move by which its parent reached it.
func spanningTree(root petri.Place, moves [][]move, among func(petri.Place) bool) ([]petri.Place, map[petri.Place]move) {
	order, parents := []petri.Place{root}, map[petri.Place]move{root: {}}
	for i := 0; i < len(order); i++ {
		for _, m := range moves[order[i]] {
			if _, seen := parents[m.other]; !seen && among(m.other) {
				order, parents[m.other] = append(order, m.other), move{m.by, order[i]}
			}
		}
	}
	return order, parents
}

// paths composes the moves from the root of a tree to each place, or back. It leaves out those that are too long.
func (r *reducer) paths(order []petri.Place, parents map[petri.Place]move, outward bool) map[petri.Place]repetition {
	paths := map[petri.Place]repetition{order[0]: {}}
	for _, p := range order[1:] {
		rest, known := paths[parents[p].other]
		first, second := once(parents[p].by), rest
		if outward {
			first, second = second, first
		}
		if path, fits := r.compose(first, second); known && fits {
			paths[p] = once(path)
		}
	}
	return paths
}

// fuse makes the users of a place fetch its tokens from the hub and put them back, or else keeps them all.
func (r *reducer) fuse(id petri.Place, fetch, put petri.Transition) {
	users := slices.Concat(r.takers(id), r.givers(id))
	slices.Sort(users)
	users = slices.Compact(users)
	fused := make([]petri.Transition, len(users))
	for i, user := range users {
		pre, post := petri.SortedWeight(r.transitions[user].pre, id), petri.SortedWeight(r.transitions[user].post, id)
		t, fits := r.compose(repetition{fetch, pre}, once(user))
		if fits {
			fused[i], fits = r.compose(once(t), repetition{put, post})
		}
		if !fits {
			return
		}
	}
	if r.advance(put); r.initial(id) > 0 {
		return
	}
	for i, user := range users {
		r.remove(user)
		r.attach(fused[i])
	}
	r.places[id].fate = constant
	r.alter()
}
