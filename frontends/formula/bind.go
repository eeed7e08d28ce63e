package formula

import (
	"cmp"
	"slices"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/source"
)

// Predicate returns the situation whose reachability decides the formula: the body for Possibly, and
// its negation for Always. An error is a [*source.Diagnostic].
func (f *Formula) Predicate(net *petri.Net) (*predicate.Predicate, error) {
	if f.Kind == Bound {
		return nil, f.File.At(f.Body.At, "a bound is a number, and no condition on a marking")
	}
	b := binder{f.File, net, predicate.NewBuilder(net)}
	var root logic.Term
	if err := source.Attempt(func() { root = b.term(f.Situation()) }); err != nil {
		return nil, err
	}
	return b.Predicate(root, 1), nil
}

// Sum returns the normal sum whose largest value a Bound asks for. An error is a [*source.Diagnostic].
func (f *Formula) Sum(net *petri.Net) (sum petri.Sum, err error) {
	err = source.Attempt(func() { sum = binder{file: f.File, net: net}.sum(f.Body) })
	return sum, err
}

type binder struct {
	file *source.File
	net  *petri.Net
	*predicate.Builder
}

func (b binder) term(e Expr) logic.Term {
	parts := make([]logic.Term, len(e.Parts))
	for i := range parts {
		parts[i] = b.term(e.Parts[i])
	}
	switch e.Op {
	case And:
		return b.Graph.And(parts...)
	case Or:
		return b.Graph.Or(parts...)
	case Not:
		return parts[0].Not()
	case Xor:
		return b.Graph.Parity(parts...)
	}
	atom := b.atom(e)
	if err := b.Err(); err != nil {
		b.file.AbortAt(e.At, "%v", err)
	}
	return atom
}

func (b binder) atom(e Expr) logic.Term {
	now := predicate.In(0)
	switch e.Op {
	case Deadlock:
		return b.Deadlock(now)
	case Initial:
		var needs []logic.Term
		for p, place := range b.net.Places {
			needs = append(needs, b.Marked(now, petri.Place(p), place.Initial))
			if place.Extra != petri.Unlimited {
				needs = append(needs, b.AtLeast(now, petri.Sum{{Place: petri.Place(p), Weight: -1}}, -place.Initial-place.Extra))
			}
		}
		return b.Graph.And(needs...)
	case Fireable:
		enabled := make([]logic.Term, len(e.Terms))
		for i, term := range e.Terms {
			t, known := b.net.TransitionNamed(term.Name)
			if !known {
				b.unknown("transition", term, b.net.TransitionNames())
			}
			enabled[i] = b.Enabled(now, t)
		}
		return b.Graph.Or(enabled...)
	}
	sum, above, below := b.sum(e), logic.True, logic.True
	if e.Op != AtMost {
		above = b.AtLeast(now, sum, e.Constant)
	}
	if e.Op != AtLeast {
		below = b.AtLeast(now, sum.Negated(), -e.Constant)
	}
	return b.Graph.And(above, below)
}

func (b binder) sum(e Expr) petri.Sum {
	sum := make(petri.Sum, len(e.Terms))
	for i, term := range e.Terms {
		p, known := b.net.PlaceNamed(term.Name)
		if !known {
			b.unknown("place", term, b.net.PlaceNames())
		}
		sum[i] = petri.Arc{Place: p, Weight: term.Weight}
	}
	sum, fits := sum.Normal()
	if !fits {
		b.file.AbortAt(e.At, "%v", petri.ErrOverflow)
	}
	return sum
}

func (b binder) unknown(what string, term Term, known []string) {
	hint := source.Hint{Name: term.Name, Known: slices.Values(known)}.String()
	if what == "place" && !isXML(b.file) {
		hint = cmp.Or(spacingHint(term.Name), hint)
	}
	b.file.AbortAt(term.At, "the net has no %s %q%s", what, source.Clip(term.Name), hint)
}
