package semilinear

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// MaxDerived limits the distinct subtrees with a yield that an [Image] derives, and so its memory and stack.
const MaxDerived = 1 << 19

// ErrNotMember says that a symbol has no derivation with the yield asked for.
var ErrNotMember = errors.New("the vector is not in the Parikh image")

type goal struct {
	symbol int
	yield  string
}

// Derive returns a derivation from a symbol whose rules together yield a vector.
func (im *Image) Derive(ctx context.Context, symbol int, yield Vector) (*Derivation, error) {
	s, err := im.Of(ctx, symbol)
	if err != nil {
		return nil, err
	}
	if member, err := s.Find(ctx, yield); err != nil {
		return nil, err
	} else if member == nil {
		return nil, ErrNotMember
	}
	a := &algebra{ctx: ctx}
	if d := im.derive(a, symbol, yield, 0); a.err == nil {
		return d, nil
	}
	return nil, a.err
}

// derive derives a member of a symbol's image. It searches breadth first, through the rules that pass the whole
// yield to one symbol, for a rule that leaves less to each; so it ends even where cycles yield nothing.
func (im *Image) derive(a *algebra, symbol int, yield Vector, depth int) *Derivation {
	if len(yield) == 0 {
		return im.empty[symbol]
	}
	wanted := goal{symbol, yield.Key()}
	if d := im.derived[wanted]; d != nil {
		return d
	}
	if depth+len(im.derived) >= MaxDerived {
		a.fail(fmt.Errorf("a derivation has more than %d different parts", MaxDerived))
	}
	type link struct{ rule, at int }
	g, through := im.grammar, map[int]link{symbol: {}}
	for queue := []int{symbol}; len(queue) > 0 && a.spend(500); queue = queue[1:] {
		for _, r := range im.rules[queue[0]] {
			if shares, ok := im.divide(a, g.Rules[r], yield); ok {
				d := &Derivation{Rule: r}
				for at, child := range g.Rules[r].Body {
					d.Children = append(d.Children, im.derive(a, child, shares[at], depth+1))
				}
				for head := queue[0]; head != symbol; head = g.Rules[d.Rule].Head {
					parent := g.apply(through[head].rule, im.empty)
					parent.Children[through[head].at], d = d, parent
				}
				if a.err == nil {
					im.derived[wanted] = d
				}
				return d
			}
			for at, child := range g.Rules[r].Body {
				if _, seen := through[child]; !seen && im.passes(g.Rules[r], at) {
					through[child], queue = link{r, at}, append(queue, child)
				}
			}
		}
	}
	a.fail(ErrNotMember)
	return nil
}

// passes reports whether a rule can leave its whole yield to one symbol of its body.
func (im *Image) passes(rule Rule, at int) bool {
	needy := func(symbol int) bool { return im.empty[symbol] == nil }
	return len(rule.Yield) == 0 && !slices.ContainsFunc(rule.Body[:at], needy) && !slices.ContainsFunc(rule.Body[at+1:], needy)
}

// divide shares a yield among a rule and the symbols of its body, so that no symbol has all of it.
func (im *Image) divide(a *algebra, rule Rule, yield Vector) (shares []Vector, ok bool) {
	if yield.times(rule.Yield) == 0 {
		return nil, false
	}
	needed := 0
	if len(rule.Yield) == 0 {
		needed = 2
	}
	return im.share(a, rule.Body, nil, yield.less(1, rule.Yield), needed)
}

// share chooses a linear set for each symbol that has none yet, at least so many of them without the zero vector,
// and then the multiples of their periods that make up the rest.
func (im *Image) share(a *algebra, body []int, chosen Set, rest Vector, needed int) ([]Vector, bool) {
	switch left := len(body) - len(chosen); {
	case needed > left || !a.spend(100):
		return nil, false
	case left == 0:
		return a.distribute(chosen, rest)
	}
	for _, l := range im.sets[body[len(chosen)]] {
		bases := []Vector{l.Base}
		if len(l.Base) == 0 && needed > 0 {
			bases = append(bases, l.Periods...)
		}
		for _, base := range bases {
			if rest.times(base) == 0 {
				continue
			}
			if shares, ok := im.share(a, body, append(chosen, Linear{base, l.Periods}), rest.less(1, base), needed-min(len(base), 1)); ok {
				return shares, true
			}
		}
	}
	return nil, false
}

// distribute returns a member of each linear set, such that they exceed the bases by a vector in all.
func (a *algebra) distribute(sets Set, rest Vector) (shares []Vector, ok bool) {
	var all Linear
	for _, l := range sets {
		all.Periods = append(all.Periods, l.Periods...)
	}
	times, ok := a.locate(all, rest)
	for i := 0; ok && i < len(sets); i++ {
		n := len(sets[i].Periods)
		shares, times = append(shares, a.vector(sets[i].At(times[:n]))), times[n:]
	}
	return shares, ok
}
