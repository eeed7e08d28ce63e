package reduce

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
)

// flow is what some firings do to one place: they need and take pre, and then give post.
// Numbers beyond [petri.MaxTokens] stay so.
type flow struct{ pre, post petri.Tokens }

func (a flow) then(b flow) flow {
	return flow{petri.Saturated(1, max(b.pre-a.post, 0), a.pre), petri.Saturated(1, max(a.post-b.pre, 0), b.post)}
}

// repeated is for one time or more.
func (a flow) repeated(times petri.Tokens) flow {
	return flow{petri.Saturated(times-1, max(a.pre-a.post, 0), a.pre), petri.Saturated(times-1, max(a.post-a.pre, 0), a.post)}
}

// rounds returns how often so many tokens allow the flow, which may be Unlimited.
func (a flow) rounds(tokens petri.Tokens) petri.Tokens {
	switch {
	case tokens < a.pre:
		return 0
	case a.post >= a.pre:
		return petri.Unlimited
	}
	return (tokens-a.pre)/(a.pre-a.post) + 1
}

// prepend puts some steps before the flows of places.
func prepend(steps trace.Steps, flows map[petri.Place]flow, arcs func(petri.Transition) (pre, post []petri.Arc)) {
	for _, step := range slices.Backward(steps) {
		if l := step.Loop; l == nil {
			for pre, post := arcs(step.Transition); len(pre)+len(post) > 0; {
				w := next(&pre, &post)
				flows[w.place] = flow{w.left, w.right}.then(flows[w.place])
			}
		} else if l.Times > 0 {
			body := map[petri.Place]flow{}
			prepend(l.Body, body, arcs)
			for p, f := range body {
				flows[p] = f.repeated(petri.Tokens(l.Times)).then(flows[p])
			}
		}
	}
}
