package directed

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// plan is what remains to fire of an optimum of the relaxation. While only whole firings are taken from it,
// it stays an optimum, and so do the duals.
type plan struct {
	*relaxation
	counts   []float64 // by column
	extra    []bool    // by column: it is not of the optimum
	support  []int32   // the columns with a count
	distance float64   // their cost

	// What stuck has found, and its scratch.
	gains   []bool // by place
	gained  []petri.Place
	waiting [][]int32 // by place
	waited  []petri.Place
	ready   []int32
	reading []int32
	lucky   []int32 // by column: the member that could fire last time
}

func newPlan(r *relaxation) *plan {
	return &plan{
		relaxation: r, counts: make([]float64, len(r.columns)), extra: make([]bool, len(r.columns)), lucky: make([]int32, len(r.columns)),
		gains: make([]bool, len(r.marking)), waiting: make([][]int32, len(r.marking)),
	}
}

func (p *plan) discard() {
	for _, j := range p.support {
		p.counts[j], p.extra[j] = 0, false
	}
	p.support, p.distance = p.support[:0], 0
}

// raise puts a column that is not of the optimum in the plan at least so many times.
func (p *plan) raise(j int32, times float64) {
	if p.counts[j] == 0 {
		p.support, p.extra[j] = append(p.support, j), true
	}
	p.distance += max(times-p.counts[j], 0) * p.costs[j]
	p.counts[j] = max(p.counts[j], times)
}

// read takes the optimum.
func (p *plan) read() {
	p.discard()
	for j, count := range p.program.Solution() {
		p.counts[j], p.support = count, append(p.support, j)
		p.distance += count * p.costs[j]
	}
	p.work += pace.Work(2*len(p.box) + 10*len(p.support))
}

// take takes firings off the plan, and reports whether they were all of the optimum. A call of tidy must follow.
func (p *plan) take(j int32, times float64) bool {
	optimal := !p.extra[j] && p.counts[j] > times-slight
	p.distance -= times * p.costs[j]
	if p.counts[j] -= times; p.counts[j] < slight {
		p.counts[j], p.extra[j] = 0, false
	}
	return optimal
}

func (p *plan) tidy() {
	p.support = slices.DeleteFunc(p.support, func(j int32) bool { return p.counts[j] == 0 })
	p.work += pace.Work(200 + 2*len(p.support))
}

// lacks reports whether a guard fails, and nothing has added to its place.
func (p *plan) lacks(guard petri.Arc) bool {
	return p.marking[guard.Place] < guard.Weight && !p.gains[guard.Place]
}

// stuck returns the columns of the plan that could not fire even if firing took no tokens and gave plenty.
// The state equation is blind to that: it ignores read arcs, and lets cycles run on borrowed tokens.
func (p *plan) stuck() []int32 {
	for _, place := range p.gained {
		p.gains[place] = false
	}
	p.gained, p.ready, p.reading = p.gained[:0], append(p.ready[:0], p.support...), p.reading[:0]
	for seen := -1; seen < len(p.gained); p.ready, p.reading = p.reading, p.ready {
		for seen = len(p.gained); len(p.ready) > 0; {
			j := p.ready[len(p.ready)-1]
			p.ready = p.ready[:len(p.ready)-1]
			p.try(j)
		}
	}
	for _, place := range p.waited {
		p.ready, p.waiting[place] = append(p.ready, p.waiting[place]...), p.waiting[place][:0]
	}
	p.waited = p.waited[:0]
	return p.ready
}

// try lets a column add to its places, or else wait: for one place if all its members need that, or else for any.
func (p *plan) try(j int32) {
	c := &p.columns[j]
	if p.work += 25; p.counts[j] < slight {
		return
	}
	guards := p.guards[c.members[p.lucky[j]]]
	if i := slices.IndexFunc(guards, p.lacks); i >= 0 {
		if len(c.members) == 1 {
			p.wait(j, guards[i].Place)
			return
		}
		for _, a := range c.effect {
			if p.lacks(petri.Arc{Place: a.Place, Weight: -a.Weight}) {
				p.wait(j, a.Place)
				return
			}
		}
		lucky := slices.IndexFunc(c.members, func(t petri.Transition) bool {
			p.work += 8
			return !slices.ContainsFunc(p.guards[t], p.lacks)
		})
		if lucky < 0 {
			p.reading = append(p.reading, j)
			return
		}
		p.lucky[j] = int32(lucky)
	}
	for _, a := range c.effect {
		if a.Weight > 0 && !p.gains[a.Place] {
			p.gains[a.Place], p.gained = true, append(p.gained, a.Place)
			p.ready, p.waiting[a.Place] = append(p.ready, p.waiting[a.Place]...), p.waiting[a.Place][:0]
		}
	}
}

func (p *plan) wait(j int32, place petri.Place) {
	p.waiting[place], p.waited = append(p.waiting[place], j), append(p.waited, place)
}

// jams reports whether more columns are stuck after some firings of one than are now.
func (p *plan) jams(j int32, times petri.Tokens, now int) bool {
	count, effect := p.counts[j], p.columns[j].effect
	if effect[0].Weight > 0 {
		return false
	}
	p.counts[j] -= float64(times)
	for _, a := range effect {
		p.marking[a.Place] += times * a.Weight
	}
	stuck := len(p.stuck())
	for _, a := range effect {
		p.marking[a.Place] -= times * a.Weight
	}
	p.counts[j] = count
	return stuck > now
}
