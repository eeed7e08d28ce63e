package threads

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/program/internal/pushdown"
)

// movers returns frames before whose step no turn need end, though it may touch shared variables (Lipton, 1975).
//
// Such a step cannot wait or fail, and commutes with whatever the census shows that other threads can do while one is
// pending there, as it is inside a critical section. So it can move to the end of the thread's previous turn, like
// a private one. For fairness, it must not change who is ready, nor be where an endless turn has its loop.
// A thread that is left pending for ever takes its movers too, and so they must be able to come to an end.
func (c *census) movers() map[pushdown.Frame]bool {
	var frames numbering[pushdown.Frame, int32]
	fails, pinned, nodes := map[pushdown.Frame]bool{}, map[pushdown.Frame]bool{}, map[pushdown.Frame][]node{}
	for n, s := range c.nodes.values {
		if c.budget.Use(100, 0); s.thread != nobody {
			frames.number(s.top)
			nodes[s.top] = append(nodes[s.top], node(n))
			fails[s.top] = fails[s.top] || c.failure[node(n)] != nil
			pinned[s.top] = pinned[s.top] || fails[s.top] || c.cut[node(n)] || c.system.Awaits(s.top) || c.fair() && c.doomed[node(n)]
		}
	}
	meanwhile, watched := c.meanwhile(fails), pushdown.Access{}
	if c.fair() {
		watched.Touches = c.system.Awaited()
	}
	commutes := map[pushdown.Frame]bool{}
	for _, f := range frames.values {
		commutes[f] = !pinned[f] && c.system.Access(f, false).Commutes(meanwhile[f].With(watched))
	}
	movers := map[pushdown.Frame]bool{}
	ends := func(f pushdown.Frame) bool { return !commutes[f] || movers[f] }
	for size := -1; size < len(movers); {
		size = len(movers)
		for _, f := range slices.Backward(frames.values) {
			if c.budget.Use(50, 0); !ends(f) && c.alwaysLeadTo(nodes[f], ends) {
				movers[f] = true
			}
		}
	}
	return movers
}

// alwaysLeadTo reports whether each of some nodes has a step to frames that pass a test.
func (c *census) alwaysLeadTo(nodes []node, test func(pushdown.Frame) bool) bool {
	for _, n := range nodes {
		leads := false
		for _, step := range c.system.Steps(c.nodes.values[n].head()) {
			leads = leads || test(step.Top) && test(step.Below)
		}
		if !leads {
			return false
		}
	}
	return true
}

// meanwhile returns, for each frame, what other threads can do while one is pending there.
func (c *census) meanwhile(fails map[pushdown.Frame]bool) map[pushdown.Frame]pushdown.Access {
	var byClass [maxClasses]pushdown.Access
	for _, at := range c.order {
		for take, o := range at.options {
			c.budget.Use(500, 0)
			var access pushdown.Access
			for _, f := range o.frames {
				access = access.With(c.system.Access(f, fails[f]))
			}
			others := at.present
			if take != nobody {
				others = *at.row(c.classOf[take])
			}
			for k := range others.all() {
				byClass[k] = byClass[k].With(access)
			}
		}
	}
	byFrame := map[pushdown.Frame]pushdown.Access{}
	for t, k := range c.classOf {
		byFrame[t.top] = byFrame[t.top].With(byClass[k])
	}
	return byFrame
}
