package reduce

import (
	"slices"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// simplify rewrites the predicates with what is known of places and views. What they no longer mention is free to go.
func (r *reducer) simplify() {
	if !r.stale() {
		return
	}
	old := r.terms
	r.terms = predicate.NewBuilder(r.source)
	for i, root := range r.roots {
		r.roots[i] = r.terms.Graph.Import(old.Graph, root, func(v logic.Var) logic.Term {
			if holds, decided := r.decideByView(old.AtomOf(v)); decided {
				return logic.Constant(holds)
			}
			return r.rewrite(r.terms, old.AtomOf(v), nil)
		})
	}
	r.steps += 30 * old.Graph.Len()
	views := len(r.views)
	r.refreshViews()
	if r.changes++; len(r.views) < views {
		r.changes += r.size() // whatever is no longer observed is worth another look
	}
}

func (r *reducer) stale() bool {
	for _, v := range r.views {
		if slices.ContainsFunc(v.sum, func(a petri.Arc) bool { return r.places[a.Place].fate != kept }) {
			return true
		}
	}
	for atom := range r.atoms {
		_, byPlaces := r.decide(atom.Comparison())
		if _, byView := r.decideByView(atom); byView || byPlaces {
			return true
		}
	}
	return false
}

func (r *reducer) decideByView(atom predicate.Atom) (holds, decided bool) {
	v := &r.views[r.viewOf[viewKey{atom.Place, atom.Sum}]]
	return v.least >= atom.Tokens, v.least >= atom.Tokens || v.most < atom.Tokens
}
