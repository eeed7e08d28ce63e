// Package flatten turns a question about the signals, the dummies or several states of a net into
// one about the tokens of one marking of another net. It knows no engine and no solver.
package flatten

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/stats"
)

// Flat is a plain predicate about a net that has a copy of the original for each state, and in each copy a pair of
// places for the levels of each signal that is read. An inconsistent edge of such a signal cannot fire; all else is as in
// the original. The predicate does not ask for settled states.
type Flat struct {
	Net       *petri.Net
	Predicate *predicate.Predicate

	states  int
	origins []origin // by transition
}

type origin struct {
	state      predicate.State
	transition petri.Transition
}

// errUnsuited is the error for what cannot be said of a plain marking.
var errUnsuited = errors.New("it speaks of events, or of a net with transfers or an open start")

// New flattens a predicate. It needs the initial levels of the signals that are read.
func New(ctx context.Context, net *petri.Net, p *predicate.Predicate, initial petri.Code) (*Flat, error) {
	defer stats.Enter(ctx, stats.Reduce).Leave()
	if net.OpenStart || net.Assignments || p.Mentions(predicate.Atom.OnPrefix) {
		return nil, errUnsuited
	}
	read := make([]bool, len(net.Signals))
	for _, t := range p.Graph.Cone(p.Root) {
		if p.Graph.Op(t) == logic.OpVar && p.Atoms[p.Graph.Var(t)].Kind == predicate.High {
			read[p.Atoms[p.Graph.Var(t)].Signal] = true
		}
	}
	f := &flattener{Flat: Flat{states: p.States}, source: net, nodes: petri.NewBuilder(net.Name), bases: map[petri.Transition][]need{}}
	for range p.States {
		f.addCopy(read, initial)
	}
	var err error
	if f.Net, err = f.nodes.Build(); err != nil {
		return nil, err
	}
	f.terms = predicate.NewBuilder(f.Net)
	root := f.terms.Graph.Import(p.Graph, p.Root, func(v logic.Var) (term logic.Term) {
		if term = logic.False; err == nil {
			term, err = f.atom(ctx, p.Atoms[v])
		}
		return term
	})
	if err != nil {
		return nil, err
	}
	f.Predicate = f.terms.Predicate(root, 1)
	return &f.Flat, nil
}

type flattener struct {
	Flat
	source *petri.Net
	nodes  *petri.Builder
	places int
	copies []replica
	terms  *predicate.Builder
	bases  map[petri.Transition][]need
}

// replica is where a copy has its places.
type replica struct {
	first  petri.Place
	levels [][2]petri.Place // by signal: low and high
}

func (f *flattener) place(tokens petri.Tokens) petri.Place {
	f.places++
	return f.nodes.Place("p"+strconv.Itoa(f.places), tokens)
}

func (f *flattener) addCopy(read []bool, initial petri.Code) {
	c := replica{first: petri.Place(f.places), levels: make([][2]petri.Place, len(read))}
	for _, p := range f.source.Places {
		f.place(p.Initial)
	}
	for s := range read {
		if read[s] && initial[s] == petri.High {
			c.levels[s] = [2]petri.Place{f.place(0), f.place(1)}
		} else if read[s] {
			c.levels[s] = [2]petri.Place{f.place(1), f.place(0)}
		}
	}
	for t, info := range f.source.Transitions {
		if info.Edge == petri.NoEdge || !read[info.Signal] {
			f.transition(c, petri.Transition(t))
			continue
		}
		for from, edge := range []petri.Edge{petri.Rise, petri.Fall} {
			if info.Edge == edge || info.Edge == petri.Toggle {
				u := f.transition(c, petri.Transition(t))
				f.nodes.Arc(petri.In, u, c.levels[info.Signal][from], 1)
				f.nodes.Arc(petri.Out, u, c.levels[info.Signal][1-from], 1)
			}
		}
	}
	f.copies = append(f.copies, c)
}

func (f *flattener) transition(c replica, t petri.Transition) petri.Transition {
	u, info := f.nodes.Transition("t"+strconv.Itoa(len(f.origins))), &f.source.Transitions[t]
	f.origins = append(f.origins, origin{predicate.State(len(f.copies)), t})
	for kind, arcs := range [][]petri.Arc{petri.In: info.In, petri.Out: info.Out, petri.Read: info.Read, petri.Inhibit: info.Inhibit} {
		for _, a := range arcs {
			f.nodes.Arc(petri.ArcKind(kind), u, c.first+a.Place, a.Weight)
		}
	}
	return u
}

func (f *flattener) atom(ctx context.Context, a predicate.Atom) (logic.Term, error) {
	c, now := f.copies[a.State], predicate.In(0)
	switch a.Kind {
	case predicate.Marked:
		return f.terms.Marked(now, c.first+a.Place, a.Tokens), nil
	case predicate.Linear:
		sum := slices.Clone(*a.Sum)
		for i := range sum {
			sum[i].Place += c.first
		}
		return f.terms.Atom(predicate.Atom{Kind: predicate.Linear, Sum: &sum, Tokens: a.Tokens}), nil
	case predicate.High:
		return f.terms.Marked(now, c.levels[a.Signal][1], 1), nil
	}
	if a.After != petri.NoTransition {
		now.After = petri.Transition(slices.Index(f.origins, origin{a.State, a.After}))
	}
	basis, err := f.basis(ctx, a.Transition)
	ways := make([]logic.Term, len(basis))
	for i, needed := range basis {
		marked := make([]logic.Term, len(needed))
		for j, arc := range needed {
			marked[j] = f.terms.Marked(now, c.first+arc.Place, arc.Weight)
		}
		ways[i] = f.terms.Graph.And(marked...)
	}
	return f.terms.Graph.Or(ways...), cmp.Or(err, f.terms.Err())
}

// Lift returns a run of the original net for each state.
func (f *Flat) Lift(steps trace.Steps) []trace.Script {
	scripts := make([]trace.Script, f.states)
	for s := range scripts {
		scripts[s].Steps = f.project(steps, predicate.State(s))
	}
	return scripts
}

func (f *Flat) project(steps trace.Steps, s predicate.State) (own trace.Steps) {
	for _, step := range steps {
		if step.Loop != nil {
			own = own.Repeat(step.Loop.Times, f.project(step.Loop.Body, s)...)
		} else if o := f.origins[step.Transition]; o.state == s {
			own = append(own, trace.Step{Transition: o.transition})
		}
	}
	return own
}
