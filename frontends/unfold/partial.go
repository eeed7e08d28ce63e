package unfold

import (
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
)

// partial returns a copy of the first quarter of the events so far, so that asking about it costs about as much
// as unfolding has. It has no cut-offs.
func (b *builder) partial() *Prefix {
	whole, meter := b.prefix, memory.NewMeter(0)
	p := &Prefix{net: whole.net, core: newCore(whole.net), cutoffs: newEventTable(0), code: b.code.Clone()}
	for e := range (whole.FirstCutoff() + 3) / 4 {
		t := whole.Transition(e)
		p.addEvent(meter, t, whole.Preset(e), p.net.Transitions[t].Post)
	}
	return p
}

// KnownLevels is the part of [Prefix.InitialCode] that is final even in a partial prefix.
func (p *Prefix) KnownLevels() petri.Code { return p.code.Code(false) }
