package unfold

import (
	"encoding/binary"
	"io"

	"github.com/reachsat/reachsat/frontends/petri"
)

// WriteMCI writes the prefix in the binary format of PEP and Mole: 32-bit little-endian numbers
// that count from 1, with 0 for "none" and at the end of each list.
func (p *Prefix) WriteMCI(w io.Writer) error {
	out := mciWriter{w: w, buffer: make([]byte, 0, 1<<16)}
	out.number(int32(p.Conditions()))
	out.number(int32(p.Events()))
	for e := range petri.Event(p.Events()) {
		out.number(int32(p.Transition(e)) + 1)
	}
	for c, info := range p.conditions {
		out.number(int32(info.place) + 1)
		out.number(int32(info.producer) + 1)
		for _, e := range p.Consumers(petri.Condition(c)) {
			out.number(int32(e) + 1)
		}
		out.number(0)
	}
	for e := p.FirstCutoff(); int(e) < p.Events(); e++ {
		for _, a := range p.net.Transitions[p.Transition(e)].Post {
			out.number(int32(a.Place) + 1)
			out.number(int32(e) + 1)
			out.number(0)
		}
	}
	for i, corresponding := range p.corresponding {
		out.number(int32(p.FirstCutoff()) + int32(i) + 1)
		out.number(int32(corresponding) + 1)
	}
	out.number(0)
	out.number(0)

	places, transitions := nodeNames(p.net)
	longest := 0
	for _, names := range [][]string{places, transitions} {
		for _, name := range names {
			longest = max(longest, len(name))
		}
	}
	out.number(int32(len(places)))
	out.number(int32(len(transitions)))
	out.number(int32(longest))
	for _, names := range [][]string{places, transitions} {
		for _, name := range names {
			out.buffer = append(append(out.buffer, name...), 0)
		}
		out.buffer = append(out.buffer, 0)
	}
	out.flush()
	return out.err
}

func nodeNames(net *petri.Net) (places, transitions []string) {
	for _, p := range net.Places {
		places = append(places, p.Name)
	}
	for _, t := range net.Transitions {
		transitions = append(transitions, t.Name)
	}
	return places, transitions
}

type mciWriter struct {
	w      io.Writer
	buffer []byte
	err    error
}

func (m *mciWriter) number(n int32) {
	if len(m.buffer) == cap(m.buffer) {
		m.flush()
	}
	m.buffer = binary.LittleEndian.AppendUint32(m.buffer, uint32(n))
}

func (m *mciWriter) flush() {
	if m.err == nil {
		_, m.err = m.w.Write(m.buffer)
	}
	m.buffer = m.buffer[:0]
}
