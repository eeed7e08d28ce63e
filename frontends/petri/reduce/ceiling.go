package reduce

import "github.com/reachsat/reachsat/frontends/petri"

// ceiling looks for a weighted sum of places that no transition raises, and that so never exceeds its start.
// It is greedy: while some transition raises the sum, it adds a place which that transition lowers. It prefers places
// that keep the sum like a state machine with one token. So it may fail, but what it finds is exact.
type ceiling struct {
	*reducer
	columns [][]change // by place
	raisers []int      // by place: how many of those changes are gains
	barred  []bool     // by place: it is assigned to, or its numbers are large
	sum     petri.Sum  // what was added to the seed; a place may recur
	start   petri.Tokens

	search          int32              // numbers the searches
	rival, visited  []int32            // the last search in which a place moved along with one of the sum, and that met a transition
	met             []petri.Transition // by this search
	rise            []petri.Tokens
	raising, choice []petri.Transition // those that may raise the sum: not yet looked at, and with several remedies
}

type change struct {
	transition petri.Transition
	by         petri.Tokens
}

// Within these limits, and those on views that are not pinned, nothing overflows.
const (
	maxFactor = 1 << 16 // for a weight or a change
	maxSearch = 1 << 24 // in steps
)

func (r *reducer) newCeiling() *ceiling {
	c := &ceiling{
		reducer: r, columns: make([][]change, len(r.places)), raisers: make([]int, len(r.places)), barred: make([]bool, len(r.places)),
		rival: make([]int32, len(r.places)), visited: make([]int32, len(r.transitions)), rise: make([]petri.Tokens, len(r.transitions)),
	}
	changes := make([]change, r.arcs)
	for _, id := range r.livePlaces {
		p := &r.places[id]
		c.columns[id], c.barred[id] = carve(&changes, p.takers.live+p.givers.live), p.greatestStart() > maxSmall
	}
	for _, id := range r.live {
		for p, by := range r.transitions[id].effects {
			c.columns[p], c.barred[p] = append(c.columns[p], change{id, by}), c.barred[p] || max(by, -by) > maxFactor
			if by > 0 {
				c.raisers[p]++
			}
		}
		for _, a := range r.transitions[id].assign {
			c.barred[a.Place] = true
		}
	}
	r.steps += r.size()
	return c
}

// find extends a seed, whose weights may be negative, by other places. It returns the greatest value of the whole,
// and gives up if that would exceed a limit, or after so many steps.
func (c *ceiling) find(seed petri.Sum, limit petri.Tokens, steps int) (most petri.Tokens, found bool) {
	c.search++
	c.sum, c.met, c.raising, c.choice, c.start = c.sum[:0], c.met[:0], c.raising[:0], c.choice[:0], 0
	deadline, chosen := c.steps+min(steps, maxSearch), 0
	for _, a := range seed {
		p := &c.places[a.Place]
		if c.barred[a.Place] || p.pinned || p.fate != kept {
			return 0, false
		}
		c.start += max(a.Weight*p.initial, a.Weight*p.greatestStart())
	}
	for _, a := range seed {
		if c.start > limit || c.steps > deadline {
			return 0, false
		}
		c.add(a)
	}
	for c.start <= limit && c.steps < deadline {
		var t petri.Transition
		forced := len(c.raising) > 0
		switch {
		case forced:
			t, c.raising = c.raising[len(c.raising)-1], c.raising[:len(c.raising)-1]
		case chosen < len(c.choice):
			t, chosen = c.choice[chosen], chosen+1
		default:
			return c.start, true
		}
		if c.rise[t] <= 0 {
			continue
		}
		switch remedy, options := c.remedy(t, seed, limit, !forced); {
		case remedy.Weight == 0:
			return 0, false
		case forced && options != 1:
			c.choice = append(c.choice, t)
		default:
			c.add(remedy)
			c.sum, c.start = append(c.sum, remedy), c.start+remedy.Weight*c.places[remedy.Place].greatestStart()
		}
	}
	return 0, false
}

// remedy returns the best term that keeps t from raising the sum, and how many are about as good.
func (c *ceiling) remedy(id petri.Transition, seed petri.Sum, limit petri.Tokens, lookAhead bool) (best petri.Arc, options int) {
	t, bestRank, bestCost := &c.transitions[id], 0, 0
	c.steps += t.arcs()
	for p, by := range t.effects {
		if by > 0 || c.barred[p] || c.places[p].fate != kept || petri.SortedWeight(seed, p) < 0 {
			continue
		}
		term := petri.Arc{Place: p, Weight: (c.rise[id]-1)/-by + 1}
		tokens := c.places[p].greatestStart()
		if term.Weight > maxFactor || c.start+term.Weight*tokens > limit {
			continue
		}
		rank, cost := 0, 0
		if c.rival[p] == c.search {
			rank++
		}
		if tokens > 0 && c.start > 0 {
			rank++
		}
		if lookAhead {
			cost = c.cost(term)
		}
		switch {
		case options == 0 || rank < bestRank:
			best, options, bestRank, bestCost = term, 1, rank, cost
		case rank == bestRank:
			if options++; cost < bestCost {
				best, bestCost = term, cost
			}
		}
	}
	return best, options
}

// cost returns how many more transitions would raise the sum with a term, whose weight is positive.
func (c *ceiling) cost(term petri.Arc) int {
	cost := c.raisers[term.Place]
	correct := func(x change) {
		rise := c.rise[x.transition]
		cost += positive(rise+term.Weight*x.by) - positive(rise) - positive(x.by)
	}
	// A lock or a counter is beside thousands of small sums, and none of them should pay for all its arcs.
	column := c.columns[term.Place]
	if 4*len(c.met) < len(column) {
		for _, t := range c.met {
			correct(change{t, c.transitions[t].effect(term.Place)})
		}
	} else {
		for _, x := range column {
			if c.visited[x.transition] == c.search {
				correct(x)
			}
		}
	}
	c.steps += min(4*len(c.met), len(column)) / 2
	return cost
}

func positive(n petri.Tokens) int { return int(min(max(n, 0), 1)) }

func (c *ceiling) add(term petri.Arc) {
	c.steps += 4 + len(c.columns[term.Place])
	for _, x := range c.columns[term.Place] {
		t := x.transition
		if c.visited[t] != c.search {
			c.visited[t], c.rise[t], c.met = c.search, 0, append(c.met, t)
		}
		if c.rise[t] += term.Weight * x.by; c.rise[t] > 0 {
			c.raising = append(c.raising, t)
		}
		if term.Weight > 0 {
			c.markRivals(x)
		}
	}
}

// markRivals marks the places that a transition changes in the same direction: one token cannot be on both.
func (c *ceiling) markRivals(x change) {
	along := c.transitions[x.transition].post
	if x.by < 0 {
		along = c.transitions[x.transition].pre
	}
	for _, a := range along {
		c.rival[a.Place] = c.search
	}
	c.steps += len(along) / 2
}
