package walk

import (
	"math"
	"slices"

	"github.com/reachsat/reachsat/check/internal/heap"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// cost estimates the steps that something takes.
type cost = float32

const never = cost(math.MaxFloat32)

// planner estimates what it costs to fire each transition from a marking if no firing used up tokens:
// the additive heuristic of planning (Bonet and Geffner, 2001).
type planner struct {
	game    *game.Game
	users   [][]user                           // by place
	fillers map[petri.Place][]petri.Transition // by an assignment

	tasks []task   // by transition
	raise []supply // by place: the cheapest way to add a token
	lower []supply // and to take one
	queue heap.Heap[cost, petri.Place]
}

// user is a transition that needs so many tokens.
type user struct {
	transition petri.Transition
	weight     petri.Tokens
}

type task struct {
	cost    cost
	missing int32
}

type supply struct {
	cost cost
	by   petri.Transition
}

func newPlanner(g *game.Game) *planner {
	places := len(g.Net.Places)
	p := &planner{
		game: g, users: make([][]user, places), fillers: map[petri.Place][]petri.Transition{}, tasks: make([]task, len(g.Net.Transitions)),
		raise: make([]supply, places), lower: make([]supply, places),
	}
	for q, info := range g.Net.Places {
		p.users[q] = slices.Grow(p.users[q], len(info.Consumers))
	}
	for t := range g.Net.Transitions {
		for _, a := range g.Net.Transitions[t].Pre {
			p.users[a.Place] = append(p.users[a.Place], user{petri.Transition(t), a.Weight})
		}
		for _, a := range g.Net.Transitions[t].Assign {
			if a.Fills() {
				p.fillers[a.Place] = append(p.fillers[a.Place], petri.Transition(t))
			}
		}
	}
	return p
}

// estimate renews the costs, given the price of each firing itself.
func (p *planner) estimate(m petri.Marking, price func(petri.Transition) cost) (work pace.Work) {
	clear(p.tasks)
	for q, users := range p.users {
		p.raise[q], p.lower[q] = supply{never, petri.NoTransition}, supply{never, petri.NoTransition}
		for _, u := range users {
			if u.weight > m[q] {
				p.tasks[u.transition].missing++
			}
		}
		work += pace.Work(4 + len(users))
	}
	for t := range petri.Transition(len(p.tasks)) {
		if p.tasks[t].missing == 0 {
			work += p.reach(t, price(t))
		}
	}
	for p.queue.Len() > 0 {
		offered, place := p.queue.PopKeyed()
		if work += 40; offered > p.raise[place].cost {
			continue
		}
		for _, u := range p.users[place] {
			if task := &p.tasks[u.transition]; u.weight > m[place] {
				task.cost += offered
				if task.missing--; task.missing == 0 {
					work += p.reach(u.transition, price(u.transition))
				}
			}
		}
		work += pace.Work(2 * len(p.users[place]))
	}
	return work + pace.Work(len(p.tasks))
}

func (p *planner) reach(t petri.Transition, price cost) pace.Work {
	// The factor keeps an effect dearer than its causes, whatever the rounding.
	total := min((p.tasks[t].cost+price)*1.0001, never/2)
	p.tasks[t].cost = total
	effect := p.game.Effect(t)
	for i, place := range p.game.Touched(t) {
		assigned := i >= len(effect)
		if (assigned || effect[i].Weight < 0) && total < p.lower[place].cost {
			p.lower[place] = supply{total, t}
		}
		if (assigned && p.game.Net.Transitions[t].Assign[i-len(effect)].Fills() || !assigned && effect[i].Weight > 0) && total < p.raise[place].cost {
			p.raise[place] = supply{total, t}
			p.queue.Push(total, place)
		}
	}
	return pace.Work(15 + 4*len(effect))
}

func (p *planner) costOf(t petri.Transition) cost {
	if p.tasks[t].missing != 0 {
		return never
	}
	return p.tasks[t].cost
}
