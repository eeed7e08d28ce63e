package unfold

import (
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// Configuration is the set of events that a trace fires.
type Configuration struct {
	prefix *Prefix
	fired  map[petri.Event]bool
	cut    map[petri.Place]petri.Condition
	silent map[petri.Event]bool // memo of Excited
}

// Follow plays a trace on the prefix. It fails if the trace needs a cut-off or cannot fire.
func (p *Prefix) Follow(steps []petri.Transition) (*Configuration, error) {
	c := &Configuration{p, map[petri.Event]bool{}, map[petri.Place]petri.Condition{}, map[petri.Event]bool{}}
	c.fire(petri.NoEvent)
	for i, t := range steps {
		e := c.eventOf(t)
		if e == petri.NoEvent {
			return nil, fmt.Errorf("step %d, %s, leaves the prefix", i+1, p.net.Transitions[t].Name)
		}
		for _, b := range p.Preset(e) {
			delete(c.cut, p.Place(b))
		}
		c.fire(e)
	}
	return c, nil
}

func (c *Configuration) fire(e petri.Event) {
	c.fired[e] = true
	for b := range c.prefix.Postset(e) {
		c.cut[c.prefix.Place(b)] = b
	}
}

func (c *Configuration) eventOf(t petri.Transition) petri.Event {
	p := c.prefix
	fits := func(e petri.Event) bool { return !p.IsCutoff(e) && p.Transition(e) == t && c.Enabled(e) }
	if pre := p.net.Transitions[t].Pre; len(pre) > 0 {
		consumers := p.Consumers(c.cut[pre[0].Place])
		if i := slices.IndexFunc(consumers, fits); i >= 0 {
			return consumers[i]
		}
		return petri.NoEvent
	}
	for e := range p.FirstCutoff() {
		if fits(e) {
			return e
		}
	}
	return petri.NoEvent
}

// Contains reports whether e has fired.
func (c *Configuration) Contains(e petri.Event) bool { return c.fired[e] }

// InCut reports whether b is produced and not consumed.
func (c *Configuration) InCut(b petri.Condition) bool {
	current, marked := c.cut[c.prefix.Place(b)]
	return marked && current == b
}

// Enabled reports whether e can be added. One with no inputs always can: it stands for every firing
// of its transition.
func (c *Configuration) Enabled(e petri.Event) bool {
	return !slices.ContainsFunc(c.prefix.Preset(e), func(b petri.Condition) bool { return !c.InCut(b) })
}

// Excited reports whether e can be added now or after some dummy events of the prefix.
func (c *Configuration) Excited(e petri.Event) bool {
	excited, known := c.silent[e]
	if !known {
		p := c.prefix
		excited = !slices.ContainsFunc(p.Preset(e), func(b petri.Condition) bool {
			cause := p.Producer(b)
			return !c.InCut(b) && (cause == petri.NoEvent || !p.net.IsDummy(p.Transition(cause)) || !c.Excited(cause))
		})
		c.silent[e] = excited
	}
	return excited
}
