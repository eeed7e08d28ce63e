package unfold

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
)

// InvalidError is the error for a stored prefix that is damaged, incomplete or of another net.
// It numbers events and conditions from 1, as the file does.
type InvalidError struct{ Cause string }

func (e *InvalidError) Error() string { return "not a complete prefix of this net: " + e.Cause }

func invalid(format string, args ...any) error { return &InvalidError{fmt.Sprintf(format, args...)} }

// ReadMCI reads a prefix written by [Prefix.WriteMCI] or by Mole, and keeps its numbering of events.
// Nothing in the file is trusted: unless it is a complete prefix of net, the error is an [*InvalidError].
func ReadMCI(ctx context.Context, r io.Reader, net *petri.Net) (*Prefix, error) {
	var data bytes.Buffer // which a reader of memory fills with one copy
	if _, err := io.Copy(&data, r); err != nil {
		return nil, err
	}
	file, err := parseMCI(data.Bytes(), net)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(sameNames("place", file.places, net.PlaceNames()), sameNames("transition", file.transitions, net.TransitionNames())); err != nil {
		return nil, err
	}
	rules, err := newRules(net)
	if err != nil {
		return nil, invalid("%v", err)
	}
	p, err := file.assemble(net)
	if err != nil {
		return nil, err
	}
	if err := validate(ctx, p, rules); err != nil {
		return nil, err
	}
	return p, nil
}

// mciFile is the contents of a file, with numbers counting from 0 and all within range.
type mciFile struct {
	events              []storedEvent
	initial             []petri.Place
	places, transitions []string
}

type storedEvent struct {
	transition    petri.Transition
	inputs        []storedCondition
	outputs       []petri.Place
	cutoff        bool
	corresponding petri.Event
}

type storedCondition struct {
	place    petri.Place
	producer petri.Event
}

// mciReader reads numbers. After its first error it returns zeros, which end every list.
type mciReader struct {
	data []byte
	at   int
	err  error
}

func (r *mciReader) number(what string, least, most int) int {
	if r.err != nil {
		return 0
	}
	if len(r.data)-r.at < 4 {
		r.err = invalid("the file ends at byte %d, before %s", len(r.data), what)
		return 0
	}
	n := int(int32(binary.LittleEndian.Uint32(r.data[r.at:])))
	if n < least || n > most {
		r.err = invalid("byte %d: %s is %d, outside %d to %d", r.at, what, n, least, most)
		return 0
	}
	r.at += 4
	return n
}

func (r *mciReader) names(count int) []string {
	var names []string
	for i := 0; i <= count && r.err == nil; i++ {
		name, _, found := bytes.Cut(r.data[r.at:], []byte{0})
		if !found || i == count && len(name) > 0 {
			r.err = invalid("byte %d: the list of names is cut short or too long", r.at)
		} else if r.at += len(name) + 1; i < count {
			names = append(names, string(name))
		}
	}
	return names
}

func parseMCI(data []byte, net *petri.Net) (*mciFile, error) {
	r, f := &mciReader{data: data}, &mciFile{}
	most := min(len(data), maxArcs)
	conditions := r.number("the number of conditions", 0, most/12)
	f.events = memory.Extend(nil, f.events, r.number("the number of events", 0, most/4))
	for e := range f.events {
		f.events[e].transition = petri.Transition(r.number("an event's transition", 1, most) - 1)
	}
	f.makeRoom(net, conditions, most/4)
	for range conditions {
		c := storedCondition{
			place:    petri.Place(r.number("a condition's place", 1, most) - 1),
			producer: petri.Event(r.number("a condition's producer", 0, len(f.events)) - 1),
		}
		outputs := &f.initial
		if c.producer != petri.NoEvent {
			outputs = &f.events[c.producer].outputs
		}
		*outputs = append(*outputs, c.place)
		for e := r.number("a consumer", 0, len(f.events)); e != 0; e = r.number("a consumer", 0, len(f.events)) {
			f.events[e-1].inputs = append(f.events[e-1].inputs, c)
		}
	}
	for e := r.number("a cut-off", 0, len(f.events)); e != 0; e = r.number("a cut-off", 0, len(f.events)) {
		f.events[e-1].cutoff = true
		f.events[e-1].corresponding = petri.Event(r.number("a corresponding event", 0, len(f.events)) - 1)
	}
	for r.number("an entry of the unused list", 0, most) != 0 {
		continue
	}
	places, transitions := r.number("the number of places", 0, most), r.number("the number of transitions", 0, most)
	r.number("the length of the longest name", 0, most)
	f.places, f.transitions = r.names(places), r.names(transitions)
	if r.err == nil && r.at < len(data) {
		return nil, invalid("byte %d: more follows the names", r.at)
	}
	return f, r.err
}

// makeRoom gives each event the lists that its transition needs, out of two arrays, as far as the file can fill them.
func (f *mciFile) makeRoom(net *petri.Net, conditions, arcs int) {
	inputs, outputs := memory.Reserve[storedCondition](nil, nil, arcs), memory.Reserve[petri.Place](nil, nil, conditions)
	for i := range f.events {
		if e := &f.events[i]; uint(e.transition) < uint(len(net.Transitions)) {
			t := &net.Transitions[e.transition]
			in, out := min(len(t.Pre), cap(inputs)), min(len(t.Post), cap(outputs))
			e.inputs, inputs = inputs[:0:in], inputs[in:in]
			e.outputs, outputs = outputs[:0:out], outputs[out:out]
		}
	}
}

// sameNames allows for what the readers of nets do to names: they decode them, and tell equal ones apart.
func sameNames(what string, stored, own []string) error {
	if len(stored) != len(own) {
		return invalid("it has %d %ss, and the net has %d", len(stored), what, len(own))
	}
	for i, name := range stored {
		if name != own[i] && name != "" && !strings.ContainsRune(name, utf8.RuneError) && !strings.HasPrefix(own[i], name+"#") {
			return invalid("its %s %d is %.80q, and the net's is %q", what, i+1, name, own[i])
		}
	}
	return nil
}

// assemble checks that each event has the arcs of its transition, and builds the prefix.
func (f *mciFile) assemble(net *petri.Net) (*Prefix, error) {
	p := &Prefix{net: net, core: newCore(net), cutoffs: newEventTable(0)}
	slices.Sort(f.initial)
	if !slices.EqualFunc(f.initial, p.conditions, func(p petri.Place, c condition) bool { return p == c.place }) {
		return nil, invalid("its initial conditions are not the initial marking")
	}
	meter := memory.NewMeter(0)
	var preset []petri.Condition
	for e, event := range f.events {
		if int(event.transition) >= len(net.Transitions) {
			return nil, invalid("event %d has no transition", e+1)
		}
		t := &net.Transitions[event.transition]
		slices.Sort(event.outputs)
		slices.SortFunc(event.inputs, func(a, b storedCondition) int { return cmp.Compare(a.place, b.place) })
		if !slices.EqualFunc(event.outputs, t.Post, func(p petri.Place, a petri.Arc) bool { return p == a.Place }) ||
			!slices.EqualFunc(event.inputs, t.Pre, func(c storedCondition, a petri.Arc) bool { return c.place == a.Place }) {
			return nil, invalid("event %d does not have the arcs of transition %s", e+1, t.Name)
		}
		preset = preset[:0]
		for _, c := range event.inputs {
			if c.producer >= p.FirstCutoff() {
				return nil, invalid("event %d follows event %d, which is a cut-off or comes later", e+1, c.producer+1)
			}
			first, end := p.postset(c.producer)
			i, _ := slices.BinarySearchFunc(p.conditions[first:end], c.place, func(c condition, p petri.Place) int { return cmp.Compare(c.place, p) })
			preset = append(preset, first+petri.Condition(i))
		}
		switch {
		case event.cutoff:
			p.cutoffs.add(meter, event.transition, preset, len(t.Post))
			p.corresponding = append(p.corresponding, event.corresponding)
		case p.Cutoffs() > 0:
			return nil, invalid("event %d is listed after a cut-off and is not one itself", e+1)
		default:
			p.addEvent(meter, event.transition, preset, t.Post)
		}
	}
	return p, nil
}
