package shift

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/lasso"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// owed starts the name of the place that says for good that a generous balloon has poured into a counter.
// The real counter may then hold more than its place does, so it must be served for ever.
const owed = "owed."

// duties poses the question of an infinite run. Whatever the property, pumping must end.
func (b *builder) duties() {
	net := b.result.Net
	problem := lasso.Problem{Net: net, Control: b.control}
	if pumping := b.control[len(b.States):]; len(pumping) > 0 {
		duty := lasso.Duty{Pending: pumping}
		for _, p := range pumping {
			duty.ServedBy = append(duty.ServedBy, net.Places[p].Consumers...)
		}
		duty.ServedBy = slices.DeleteFunc(duty.ServedBy, func(t petri.Transition) bool { return b.result.moves[t].pumps })
		problem.Duties = append(problem.Duties, duty)
	}
	if len(b.transient) > 0 {
		problem.Duties = append(problem.Duties, lasso.Duty{Pending: b.transient})
	}
	if b.property == vassb.FairTermination {
		for c, name := range b.Counters {
			duty := lasso.Duty{Pending: []petri.Place{petri.Place(c)}, ServedBy: net.Places[c].Consumers}
			if p, known := b.named[owed+name]; known {
				duty.Pending = append(duty.Pending, p)
			}
			problem.Duties = append(problem.Duties, duty)
		}
		for _, p := range b.balloons {
			problem.Duties = append(problem.Duties, lasso.Duty{Pending: []petri.Place{p}, ServedBy: net.Places[p].Consumers})
		}
	}
	b.result.Problem = problem
}
