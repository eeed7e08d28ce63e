package lasso

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// refineAll refines the cases of a split.
func (v *view) refineAll(ctx context.Context, cases ...candidate) (stable []candidate, err error) {
	for _, c := range cases {
		parts, err := v.refine(ctx, c)
		if err != nil {
			return nil, err
		}
		stable = append(stable, parts...)
	}
	return stable, nil
}

// undecidedOn returns an undecided duty with a Pending place that passes a test.
func (v *view) undecidedOn(test func(petri.Place) bool) (duty, bool) {
	for _, d := range v.undecided.members {
		if slices.ContainsFunc(v.Duties[d].Pending, test) {
			return d, true
		}
	}
	return 0, false
}

// produces reports whether the candidate can give a token to a place.
func (v *view) produces(p petri.Place) bool {
	return slices.ContainsFunc(v.Net.Places[p].Producers, v.transitions.has)
}

// byReadiness splits the candidate by whether a duty is ready infinitely often.
func (v *view) byReadiness(d duty) []candidate {
	often := v.candidate
	often.visits = append(slices.Clip(often.visits), v.ready[d])
	return []candidate{often, v.candidate.keeping(func(e edgeID) bool { return !v.ready[d].Has(v.nodes[v.edges[e].from].state) })}
}

// assumedMarked lists the places of the siphons that are assumed to have a token.
func (v *view) assumedMarked() (places []petri.Arc) {
	for _, p := range slices.Concat(v.candidate.marked...) {
		places = append(places, petri.Arc{Place: p, Weight: 1})
	}
	return places
}

// bySiphon splits the candidate by whether a siphon runs empty, if it has one outside some marked places.
// Each of its transitions that gives to a siphon needs a token there, so once empty it stays so.
func (v *view) bySiphon(outside []petri.Arc) []candidate {
	marked := newSet[petri.Place](len(v.Net.Places))
	for _, a := range outside {
		marked.add(a.Place)
	}
	for _, t := range v.transitions.members {
		for _, a := range v.Net.Transitions[t].Pre {
			if !v.opened.has(a.Place) {
				marked.add(a.Place)
			}
		}
	}
	v.spread(marked, v.transitions.has)
	var siphon []petri.Place
	for _, t := range v.transitions.members {
		if i := slices.IndexFunc(v.Net.Transitions[t].Pre, func(a petri.Arc) bool { return !marked.has(a.Place) }); i >= 0 {
			siphon = v.siphonAround(v.Net.Transitions[t].Pre[i].Place, marked)
			break
		}
	}
	if siphon == nil {
		return nil
	}
	// The place that was added last is furthest upstream, and so often has a smaller siphon.
	for {
		smaller := v.siphonAround(siphon[len(siphon)-1], marked)
		if len(smaller) >= len(siphon) {
			break
		}
		siphon = smaller
	}
	without, with := v.candidate, v.candidate
	without.empty, with.marked = slices.Concat(without.empty, siphon), append(slices.Clip(with.marked), siphon)
	return []candidate{without, with}
}

// siphonAround returns a siphon with a place, within the one that is the complement of marked.
func (v *view) siphonAround(p petri.Place, marked *set[petri.Place]) []petri.Place {
	siphon := newSet[petri.Place](len(v.Net.Places))
	siphon.add(p)
	for member := range siphon.growing {
		for _, t := range v.Net.Places[member].Producers {
			if pre := v.Net.Transitions[t].Pre; v.transitions.has(t) && !slices.ContainsFunc(pre, func(a petri.Arc) bool { return siphon.has(a.Place) }) {
				siphon.add(pre[slices.IndexFunc(pre, func(a petri.Arc) bool { return !marked.has(a.Place) })].Place)
			}
		}
	}
	return siphon.members
}

// splits returns the next ways to split the candidate, with the likeliest to rule out much first.
func (v *view) splits() (splits [][]candidate) {
	d, ok := v.undecidedOn(v.produces)
	if !ok {
		d, ok = v.undecidedOn(v.opened.has)
	}
	if ok {
		splits = append(splits, v.byReadiness(d))
	}
	if cases := v.bySiphon(v.assumedMarked()); cases != nil {
		splits = append(splits, cases)
	}
	return splits
}
