package equation

import (
	"slices"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// maxDivisors limits the facts of roundRows for one place.
const maxDivisors = 2

// roundRows counts the tokens of each place in bundles of a size in which they are taken. With each gain rounded up
// and each loss rounded down, the bundles cannot come to less than the place holds. Over the integers the equation
// implies that (it is a cut of Chvátal and Gomory), but branching would take long to find out.
func (r *relaxation) roundRows() {
	r.rounded = true
	g := r.formula.Graph
	for p, info := range r.net.Places {
		at := gaugeOf(petri.Place(p))
		gains, losses := r.forward.suppliers.of(int32(at)), r.backward.suppliers.of(int32(at))
		if info.Extra > 0 || r.forward.assigned[p] {
			continue
		}
		var sizes []petri.Tokens
		for _, loss := range losses {
			// With whole bundles at the start, there is nothing to round off.
			if info.Initial%loss.amount != 0 && len(sizes) < maxDivisors && !slices.Contains(sizes, loss.amount) {
				sizes = append(sizes, loss.amount)
			}
		}
		for _, size := range sizes {
			var bundles linear.Sum
			for _, gain := range gains {
				bundles = append(bundles, linear.Monomial{Coefficient: int64((gain.amount-1)/size + 1), Var: r.Counts[gain.to]})
			}
			for _, loss := range losses {
				bundles = append(bundles, linear.Monomial{Coefficient: -int64(loss.amount / size), Var: r.Counts[loss.to]})
			}
			r.forward.work += 50 * pace.Work(len(bundles))
			initial := int64(info.Initial / size)
			r.learn(g.Compare(bundles, linear.GreaterOrEqual, -initial))
			r.learn(g.Or(r.atMost(r.Marking[p], size-1), g.Compare(bundles, linear.GreaterOrEqual, 1-initial)))
		}
	}
}
