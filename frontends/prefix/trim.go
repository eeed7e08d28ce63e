package prefix

import (
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/petri"
)

// trimmed is a model with fewer events.
type trimmed struct {
	lowering.Model
	kept []bool // by node
}

func (t trimmed) Value(fired logic.Term) bool { return t.kept[fired.Node()] }

// Trim returns a model for decoding that keeps only the events by which a goal is true, and their causes.
// A solver fires whatever else it likes, and such steps only distract from a witness.
func (l *Lowered) Trim(model lowering.Model, goal logic.Term) lowering.Model {
	// Events that are false stay false, so the goal keeps its value.
	kept := l.Formula.Graph.Support(goal, model.Value)
	for _, c := range l.states {
		if c == nil {
			continue
		}
		for e := petri.Event(len(c.events)) - 1; e >= 0; e-- {
			fired := c.events[e]
			if kept[fired.Node()] = kept[fired.Node()] && model.Value(fired); kept[fired.Node()] {
				for _, b := range c.prefix.Preset(e) {
					kept[c.fired(c.prefix.Producer(b)).Node()] = true
				}
			}
		}
	}
	return trimmed{model, kept}
}
