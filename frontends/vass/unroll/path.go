package unroll

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/vass"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/internal/stats"
)

// Style says what one unit of depth is.
type Style uint8

// The styles. In each, nothing need fire, so a depth has all runs of those below it, and all of that many firings.
const (
	// Steps fire at most one transition.
	Steps Style = iota
	// Layers go through all transitions and some cycles in a fixed order, and fire each any number of times.
	Layers
	// CountedLayers have a number for every firing, and so no Boolean places.
	CountedLayers
)

// Path is a formula for the runs of a net, which grows deeper as it is asked to.
type Path struct {
	plan    *Plan
	style   Style
	boolean []bool // by place
	counted bool   // every move has a number
	formula *logic.Formula
	graph   *logic.Graph
	charged int64 // of the formula's bytes

	starts []lowering.Start
	states [][]value  // by depth
	fired  [][]firing // between each state and the next
	bits   map[logic.Term]linear.Var
}

// firing is a move at one point of a path.
type firing struct {
	*move
	fires   logic.Term // at least once
	counted bool
	count   linear.Var
}

func (p *Plan) newPath(f *logic.Formula, style Style, counted bool) *Path {
	path := &Path{plan: p, style: style, boolean: p.boolean, counted: counted, formula: f, graph: f.Graph, bits: map[logic.Term]linear.Var{}}
	if counted {
		path.boolean = make([]bool, len(p.boolean))
	}
	return path
}

// NewPath adds the starts of the net to a formula.
func (p *Plan) NewPath(f *logic.Formula, style Style) *Path {
	path, start := p.newPath(f, style, style == CountedLayers), make([]value, len(p.boolean))
	for q, info := range p.net.Places {
		start[q] = value{boolean: path.boolean[q], marked: logic.Constant(info.Initial > 0), constant: info.Initial, most: info.Initial}
		if info.Extra > 0 {
			tokens := f.Graph.NewNumber(vass.StartDomain(&info))
			start[q], path.starts = variable(tokens), append(path.starts, lowering.Start{Place: petri.Place(q), Tokens: tokens})
		}
	}
	path.states = [][]value{start}
	return path
}

// Lower asks whether a plain predicate holds after some run of at most that depth.
func (p *Path) Lower(ctx context.Context, target *predicate.Predicate, depth int) (*lowering.Lowering, error) {
	stats.NoteDepth(ctx, depth)
	defer stats.Enter(ctx, stats.Encode).Leave()
	goal, err := p.reaches(ctx, target, depth)
	if err != nil {
		return nil, err
	}
	firings := func(yield func(lowering.Firing) bool) {
		for _, f := range slices.Concat(p.fired[:depth]...) {
			lowered := lowering.Firing{Transition: f.body[0], Then: f.body[1:], Count: f.count}
			if !f.counted {
				lowered.Fired = f.fires
			}
			if !yield(lowered) {
				return
			}
		}
	}
	return &lowering.Lowering{
		Formula: p.formula, Goal: goal, States: 1, Starts: p.starts, Firings: firings, Meaning: lowering.Meaning{SatProvesReachable: true},
	}, nil
}

// Moves returns terms which say that something fires at each depth up to one that was lowered.
func (p *Path) Moves(depth int) (moves []logic.Term) {
	for _, fired := range p.fired[:depth] {
		moves = append(moves, p.graph.Or(termsOf(fired)...))
	}
	return moves
}

func termsOf(fired []firing) []logic.Term {
	terms := make([]logic.Term, len(fired))
	for i, f := range fired {
		terms[i] = f.fires
	}
	return terms
}

func (p *Path) reaches(ctx context.Context, target *predicate.Predicate, depth int) (logic.Term, error) {
	if !target.Plain() {
		return logic.False, predicate.ErrNotPlain
	}
	for len(p.states) <= depth {
		if err := p.deepen(ctx); err != nil {
			return logic.False, err
		}
	}
	work := 200 + 2*target.Root.Node()
	goal := p.graph.Import(target.Graph, target.Root, func(v logic.Var) logic.Term {
		sum, bound := target.Atoms[v].Comparison()
		work += 150 * (1 + len(sum))
		return p.holds(p.states[depth], petri.Inequality{Sum: sum, Bound: bound})
	})
	return goal, pace.Spend(ctx, pace.Work(work))
}

// deepen adds a state. If it is interrupted, what it leaves in the formula is satisfied by firing nothing.
func (p *Path) deepen(ctx context.Context) error {
	meter := p.plan.meter
	meter.Charge(p.formula.Bytes() - p.charged)
	if p.charged = p.formula.Bytes(); meter.Exceeded() {
		return memory.ErrLimit
	}
	advance := p.layer
	if p.style == Steps {
		advance = p.step
	}
	state := slices.Clone(p.states[len(p.states)-1])
	fired, err := advance(ctx, state)
	if err != nil {
		return err
	}
	for q := range state {
		state[q] = p.settle(state[q])
	}
	p.states, p.fired = append(p.states, state), append(p.fired, fired)
	meter.Charge(int64(valueBytes*len(state) + 24*len(fired)))
	return pace.Spend(ctx, pace.Work(40*len(state)))
}

// offer returns the variables for a move, or false if it cannot be enabled yet.
func (p *Path) offer(state []value, m *move) (firing, bool) {
	if slices.ContainsFunc(m.touches, func(t touch) bool { return !state[t.Place].admits(t) }) {
		return firing{}, false
	}
	booleans, numbers := m.changes(p.boolean)
	if !numbers && !p.counted {
		return firing{move: m, fires: p.graph.NewVar()}, true
	}
	domain := linear.Naturals()
	if booleans || len(m.assign) > 0 || p.style == Steps {
		domain = bit()
	}
	count := p.graph.NewNumber(domain)
	return firing{m, p.atLeast(variable(count), 1), true, count}, true
}
