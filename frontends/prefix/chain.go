package prefix

import (
	"cmp"
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/structure"
)

// chain is a set of events of which no two are concurrent. Entry k lists those with k others of the set
// among their causes, so a configuration has more than k events of the set exactly if it has one of entry k.
// That counts them with one disjunction for each possible count, however many events there are.
type chain [][]petri.Event

// chainOf returns the chain of the events of some transitions, cut-offs aside.
func (x *index) chainOf(transitions []petri.Transition) chain {
	var members []petri.Event
	for _, t := range transitions {
		members = append(members, x.withoutCutoffs(x.prefix.Occurrences(t))...)
	}
	if len(members) == 0 {
		return nil
	}
	slices.Sort(members)
	if x.depths == nil {
		x.depths = make([]int32, x.prefix.FirstCutoff())
	}
	var levels chain
	for first, e := members[0], members[0]; len(members) > 0; e++ {
		depth := int32(0)
		for _, c := range x.prefix.Preset(e) {
			if cause := x.prefix.Producer(c); cause >= first {
				depth = max(depth, x.depths[cause])
			}
		}
		if e == members[0] {
			if int(depth) == len(levels) {
				levels = append(levels, nil)
			}
			levels[depth], members = append(levels[depth], e), members[1:]
			depth++
		}
		x.depths[e] = depth
	}
	return levels
}

// racing reports whether two transitions of a signal might fire side by side.
func (x *index) racing(ctx context.Context, s petri.Signal) (bool, error) {
	live := slices.DeleteFunc(slices.Clone(x.net.Signals[s].Transitions), func(t petri.Transition) bool { return len(x.prefix.Occurrences(t)) == 0 })
	for i, t := range live {
		if err := x.interruption(ctx); err != nil {
			return false, err
		}
		for _, u := range live[:i] {
			if x.pairs == nil && structure.Alternate(x.net, t, u) {
				continue
			}
			pairs, err := x.placePairs(ctx)
			if err != nil {
				return false, err
			}
			if !slices.ContainsFunc(x.net.Transitions[t].Pre, func(a petri.Arc) bool { return !pairs.Beside(a.Place, x.net.Transitions[u].Pre) }) {
				return true, nil
			}
		}
	}
	return false, nil
}

// chainsOfSignal splits the events of a signal into chains: one, unless its edges can race.
// The events of one transition always form a chain, as the net is safe.
func (x *index) chainsOfSignal(ctx context.Context, s petri.Signal) ([]chain, error) {
	if chains, ok := x.signalChains[s]; ok {
		return chains, nil
	}
	racing, err := x.racing(ctx, s)
	if err != nil {
		return nil, err
	}
	transitions := x.net.Signals[s].Transitions
	perChain := max(len(transitions), 1)
	if racing {
		perChain = 1
	}
	var chains []chain
	for group := range slices.Chunk(transitions, perChain) {
		if err := x.interruption(ctx); err != nil {
			return nil, err
		}
		chains = append(chains, x.chainOf(group))
	}
	x.signalChains[s] = chains
	return chains, nil
}

// stepChains splits all events into few chains. In a safe net, events that consume the same place
// are never concurrent.
func (x *index) stepChains(ctx context.Context) ([]chain, error) {
	if x.steps != nil {
		return x.steps, nil
	}
	var groups [][]petri.Transition
	for _, p := range x.net.Places {
		groups = append(groups, p.Consumers)
	}
	slices.SortStableFunc(groups, func(a, b []petri.Transition) int { return cmp.Compare(len(b), len(a)) })
	for t := range x.net.Transitions {
		groups = append(groups, []petri.Transition{petri.Transition(t)})
	}
	var chains []chain
	counted := make([]bool, len(x.net.Transitions))
	for _, group := range groups {
		if err := x.interruption(ctx); err != nil {
			return nil, err
		}
		group = slices.DeleteFunc(slices.Clone(group), func(t petri.Transition) bool { return counted[t] })
		for _, t := range group {
			counted[t] = true
		}
		chains = append(chains, x.chainOf(group))
	}
	x.steps = chains
	return chains, nil
}
