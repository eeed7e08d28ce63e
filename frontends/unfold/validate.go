package unfold

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
)

// validator shows that a prefix is complete: its events are exactly the extensions of the events
// that are not cut-offs, and each cut-off repeats the state of a smaller event.
type validator struct {
	prefix *Prefix
	rules  *rules
	code   *petri.CodeInference

	sizes  []int32       // by event, shifted by one for NoEvent; 0 until it is found as an extension
	states []packedState // likewise
}

func validate(ctx context.Context, p *Prefix, r *rules) error {
	v := &validator{
		prefix: p, rules: r, code: petri.NewCodeInference(p.net),
		sizes: make([]int32, p.Events()+1), states: make([]packedState, p.Events()+1),
	}
	v.states[0] = make(packedState, r.packer().maskWords())
	if err := cmp.Or(v.matchExtensions(ctx), context.Cause(ctx)); err != nil {
		return err
	}
	order := newOrder(&p.core, len(r.of), memory.NewMeter(0))
	for e := p.FirstCutoff(); int(e) < p.Events(); e++ {
		if err := cmp.Or(context.Cause(ctx), v.checkCutoff(e, order)); err != nil {
			return err
		}
	}
	p.code = v.code
	return nil
}

// childrenByParent lists the events of which each event is the newest cause, sorted by compare.
func (v *validator) childrenByParent() [][]petri.Event {
	p := v.prefix
	children := make([][]petri.Event, p.FirstCutoff()+1)
	parents, counts := make([]petri.Event, p.Events()), make([]int32, len(children))
	for e := range parents {
		parents[e] = p.parent(p.Preset(petri.Event(e)))
		counts[parents[e]+1]++
	}
	free := make([]petri.Event, len(parents))
	for i, count := range counts {
		children[i], free = free[:0:count], free[count:]
	}
	for e, parent := range parents {
		children[parent+1] = append(children[parent+1], petri.Event(e))
	}
	for _, list := range children {
		slices.SortFunc(list, func(a, b petri.Event) int {
			return v.compare(a, &extension{transition: p.Transition(b), preset: p.Preset(b)})
		})
	}
	return children
}

func (v *validator) compare(e petri.Event, x *extension) int {
	if order := cmp.Compare(v.prefix.Transition(e), x.transition); order != 0 {
		return order
	}
	return slices.Compare(v.prefix.Preset(e), x.preset)
}

// stateBlock is how many words for states are allocated at a time.
const stateBlock = 8 << 10

// matchExtensions searches from each event in turn. An event is matched by the search from its
// parent, so a search only ever reads events that are known to be genuine.
func (v *validator) matchExtensions(ctx context.Context) error {
	p, children := v.prefix, v.childrenByParent()
	var (
		stop     atomic.Bool
		missing  error
		expected []petri.Event
		room     []uint64
		reached  = make(state, len(v.rules.initial))
	)
	defer context.AfterFunc(ctx, func() { stop.Store(true) })()
	x := newExtender(v.rules, &p.core, memory.NewMeter(0), &stop, func(next *extension) {
		i, found := slices.BinarySearchFunc(expected, next, v.compare)
		if !found {
			missing = invalid("it lacks an occurrence of %s at depth %d", p.net.Transitions[next.transition].Name, next.size)
			stop.Store(true)
			return
		}
		v.sizes[expected[i]+1] = next.size
		if limit := v.rules.packer().packedLimit(); cap(room) < limit {
			room = make([]uint64, 0, max(4*limit, stateBlock))
		}
		packed := v.rules.packer().pack(room, next.state)
		v.states[expected[i]+1], room = packed, packed[len(packed):]
		v.rules.observe(v.code, next.transition, next.size, next.state)
	})
	return p.sweep(ctx, func(e petri.Event, parentCut []petri.Condition) ([]petri.Condition, error) {
		expected = children[e+1]
		v.rules.packer().unpack(reached, v.states[e+1])
		x.extend(e, local{size: v.sizes[e+1], state: reached}, parentCut)
		if x.clash != nil {
			return nil, invalid("%v", x.clash.asError(p.net, &p.core))
		}
		if err := cmp.Or(missing, context.Cause(ctx)); err != nil {
			return nil, err
		}
		for _, child := range expected {
			if v.sizes[child+1] == 0 {
				return nil, invalid("event %d can never occur, or is listed twice", child+1)
			}
		}
		return x.cut, nil
	})
}

func (v *validator) checkCutoff(e petri.Event, o *order) error {
	p := v.prefix
	f, ending := p.Corresponding(e), petri.NoTransition
	if p.IsCutoff(f) {
		return invalid("cut-off %d corresponds to event %d, which is a cut-off too", e+1, f+1)
	}
	if f != petri.NoEvent {
		ending = v.rules.of[p.Transition(f)].ending
	}
	if !slices.Equal(v.states[e+1], v.states[f+1]) || v.rules.of[p.Transition(e)].ending != ending {
		return invalid("cut-off %d does not reach the same state as its corresponding event", e+1)
	}
	if v.sizes[f+1] > v.sizes[e+1] ||
		v.sizes[f+1] == v.sizes[e+1] && !o.less(p.Transition(f), p.Preset(f), p.Transition(e), p.Preset(e)) {
		return invalid("cut-off %d is not greater than its corresponding event in Mole's order", e+1)
	}
	return nil
}
