package unroll

import (
	"context"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// workPerTouch is the time to make the terms for one place of a move.
const workPerTouch = 200

// layer changes a state by each move in turn.
func (p *Path) layer(ctx context.Context, state []value) (fired []firing, err error) {
	if p.plan.layer == nil {
		if p.plan.layer, err = p.plan.planLayer(ctx); err != nil {
			return nil, err
		}
	}
	for _, m := range p.plan.layer {
		work := pace.Work(30)
		if f, ok := p.offer(state, m); ok {
			assigned := p.assigned(state, m)
			for _, t := range m.touches {
				state[t.Place] = p.repeat(f, t, state[t.Place])
			}
			p.assign(state, f, assigned)
			fired, work = append(fired, f), pace.Work(workPerTouch*(1+len(m.touches)+len(m.assign)))
		}
		if err := pace.Spend(ctx, work); err != nil {
			return nil, err
		}
	}
	return fired, nil
}

// repeat returns a value after all firings of a move. It is linear in their number, so the guard need
// only hold before the first or before the last, whichever is harder.
func (p *Path) repeat(f firing, t touch, before value) (after value) {
	switch {
	case before.boolean || t.Effect == 0:
		p.guard(f, t, before)
		if after = before; t.Effect < 0 {
			after.marked = p.graph.And(before.marked, f.fires.Not())
		} else if t.Effect > 0 {
			after.marked = p.graph.Or(before.marked, f.fires)
		}
	case t.Effect < 0:
		if after = before.plus(f.change(t)); len(after.sum) > maxSum {
			after = p.settle(after)
		}
		p.require(f.fires.Not(), p.atLeast(after, t.Need+t.Effect))
		p.require(f.fires.Not(), p.atLeast(before, t.Limit).Not())
	default:
		before = p.settle(before)
		after = before.plus(f.change(t))
		p.require(f.fires.Not(), p.atLeast(before, t.Need))
		if t.Limit != petri.Unlimited {
			p.require(f.fires.Not(), p.atLeast(after, t.Limit+t.Effect).Not())
		}
	}
	return after
}

func (f firing) change(t touch) linear.Monomial {
	return linear.Monomial{Coefficient: int64(t.Effect), Var: f.count}
}

func (p *Path) guard(f firing, t touch, before value) {
	p.require(f.fires.Not(), p.atLeast(before, t.Need))
	p.require(f.fires.Not(), p.atLeast(before, t.Limit).Not())
}

// assigned returns the values that the assignments of a move would give.
func (p *Path) assigned(before []value, m *move) (values []value) {
	for _, a := range m.assign {
		values = append(values, p.combine(before, a.Sum, a.Constant))
	}
	return values
}

// assign gives places their new values where a move fires. That these are natural numbers is part of its guard.
func (p *Path) assign(state []value, f firing, values []value) {
	for i, a := range f.assign {
		next := p.graph.NewNumber(linear.Naturals())
		p.require(f.fires.Not(), p.equals(next, values[i]))
		p.require(f.fires, p.equals(next, p.settle(state[a.Place])))
		state[a.Place] = variable(next)
	}
}

// step changes a state by at most one transition.
func (p *Path) step(ctx context.Context, state []value) (fired []firing, err error) {
	type changes struct {
		takers, givers []logic.Term
		sum            linear.Sum
	}
	before, changed := p.states[len(p.states)-1], make([]changes, len(state))
	var counts linear.Sum
	for _, m := range p.plan.moves {
		work := pace.Work(30)
		if f, ok := p.offer(before, m); ok {
			for _, t := range m.touches {
				p.guard(f, t, before[t.Place])
				switch c := &changed[t.Place]; {
				case t.Effect == 0:
				case !p.boolean[t.Place]:
					c.sum = append(c.sum, f.change(t))
				case t.Effect < 0:
					c.takers = append(c.takers, f.fires)
				default:
					c.givers = append(c.givers, f.fires)
				}
			}
			if f.counted {
				counts = append(counts, linear.Monomial{Coefficient: 1, Var: f.count})
			}
			fired, work = append(fired, f), pace.Work(workPerTouch*(1+len(m.touches)+len(m.assign)))
		}
		if err := pace.Spend(ctx, work); err != nil {
			return nil, err
		}
	}
	g := p.graph
	p.formula.Add(logic.AtMostOne, termsOf(fired)...)
	p.require(g.Compare(counts, linear.LessOrEqual, 1)) // the same again, for the simplex
	for q, c := range changed {
		if p.boolean[q] {
			state[q].marked = g.Or(append(c.givers, g.And(state[q].marked, g.Or(c.takers...).Not()))...)
		} else {
			state[q] = state[q].plus(c.sum...)
		}
	}
	for _, f := range fired {
		p.assign(state, f, p.assigned(before, f.move))
	}
	return fired, nil
}
