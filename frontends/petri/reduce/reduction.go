package reduce

import (
	"slices"
	"strconv"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// Reduction is a reduced net, with the way there for questions and the way back for traces.
// It never changes, and is safe for concurrent use.
type Reduction struct {
	Net *petri.Net // the original if nothing changed, and otherwise no STG

	history
	numbers    []petri.Place      // in Net, of each place that was kept
	origins    []petri.Transition // the recipe of each transition of Net
	simplified map[identity]*predicate.Predicate
	deadlock   *predicate.Predicate // if it has become a predicate like the others
	native     bool                 // the deadlocks of Net are those of the original

	// After a merge, the rest is done on the quotient, and Net is the result of that.
	later  *Reduction
	passed map[identity]*predicate.Predicate // what was wished of later, for each predicate
}

// identity tells predicates apart.
type identity struct {
	graph *logic.Graph
	root  logic.Term
}

func (r *reducer) finish() *Reduction {
	r.compact()
	result := &Reduction{Net: r.source, history: r.history, native: r.deadlock, simplified: map[identity]*predicate.Predicate{}}
	for i, g := range r.goals {
		if i < len(r.wished) {
			result.simplified[identity{r.wished[i].Graph, r.wished[i].Root}] = g.Predicate
		} else {
			result.deadlock = g.Predicate
		}
	}
	if r.altered {
		result.origins = r.live
		result.Net, result.numbers = r.build()
	}
	return result
}

func (r *reducer) build() (*petri.Net, []petri.Place) {
	b, numbers := petri.NewBuilder(r.source.Name), make([]petri.Place, len(r.places))
	b.Grow(len(r.livePlaces), len(r.live), r.arcs)
	for _, p := range r.livePlaces {
		numbers[p] = b.Place(r.placeName(p), r.places[p].initial)
		b.Open(numbers[p], r.places[p].extra)
	}
	// Loops fire like read arcs but unfold differently, so each place keeps its spelling.
	read := make([]bool, len(r.places))
	for t := range r.source.Transitions {
		for _, a := range r.source.Transitions[t].Read {
			read[a.Place] = true
		}
	}
	for _, id := range r.live {
		t, built := &r.transitions[id], b.Transition(r.transitionName(id))
		arc := func(kind petri.ArcKind, p petri.Place, weight petri.Tokens) {
			if weight > 0 {
				b.Arc(kind, built, numbers[p], weight)
			}
		}
		for pre, post := t.pre, t.post; len(pre)+len(post) > 0; {
			w := next(&pre, &post)
			assigned := slices.ContainsFunc(t.assign, func(a petri.Assignment) bool { return a.Place == w.place })
			if w.left == w.right && (read[w.place] || assigned) {
				arc(petri.Read, w.place, w.left)
			} else {
				arc(petri.In, w.place, w.left)
				arc(petri.Out, w.place, w.right)
			}
		}
		for _, a := range t.inhibit {
			arc(petri.Inhibit, a.Place, a.Weight)
		}
		for _, a := range t.assign {
			b.Assign(built, petri.Assignment{Place: numbers[a.Place], Sum: renumber(a.Sum, numbers), Constant: a.Constant})
		}
	}
	r.steps += 10 * r.size()
	net, err := b.Build()
	if err != nil {
		panic("reduce: a rule broke the net: " + err.Error())
	}
	return net, numbers
}

func (r *reducer) placeName(p petri.Place) string {
	if int(p) < len(r.source.Places) {
		return r.source.Places[p].Name
	}
	return freshName(p, r.source.PlaceNamed)
}

func (r *reducer) transitionName(t petri.Transition) string {
	if int(t) < len(r.source.Transitions) {
		return r.source.Transitions[t].Name
	}
	return freshName(t, r.source.TransitionNamed)
}

func freshName[ID ~int32](id ID, lookUp func(string) (ID, bool)) string {
	for name := "_" + strconv.Itoa(int(id)); ; name = "_" + name {
		if _, taken := lookUp(name); !taken {
			return name
		}
	}
}
