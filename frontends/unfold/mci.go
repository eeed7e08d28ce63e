package unfold

import (
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"
)

// WriteMCI writes the prefix in the binary format of PEP and Mole: 32-bit little-endian numbers
// that count from 1, with 0 for "none" and at the end of each list.
func (p *Prefix) WriteMCI(w io.Writer) error {
	places, transitions := p.net.PlaceNames(), p.net.TransitionNames()
	for _, name := range slices.Concat(places, transitions) {
		if strings.Contains(name, "\x00") {
			return fmt.Errorf("the format mci cannot spell the name %q", name)
		}
	}
	out := mciWriter{w: w, buffer: make([]byte, 0, 2*mciBlock)}
	out.put(int32(p.Conditions()), int32(p.Events()))
	for _, table := range []*eventTable{&p.events, &p.cutoffs} {
		for _, row := range table.rows[:table.len()] {
			out.put(int32(row.transition) + 1)
			out.spill()
		}
	}
	p.indexConsumers.Do(p.sortConsumers)
	for c, info := range p.conditions {
		out.put(int32(info.place)+1, int32(info.producer)+1)
		for _, e := range p.consumers[p.consumerStart[c]:p.consumerStart[c+1]] {
			out.put(int32(e) + 1)
		}
		out.put(0)
		out.spill()
	}
	firstCutoff := int32(p.FirstCutoff()) + 1
	for i, row := range p.cutoffs.rows[:p.Cutoffs()] {
		for _, a := range p.net.Transitions[row.transition].Post {
			out.put(int32(a.Place)+1, firstCutoff+int32(i), 0)
		}
		out.spill()
	}
	for i, corresponding := range p.corresponding {
		out.put(firstCutoff+int32(i), int32(corresponding)+1)
		out.spill()
	}
	out.put(0, 0)

	longest := 0
	for _, names := range [][]string{places, transitions} {
		for _, name := range names {
			longest = max(longest, len(name))
		}
	}
	out.put(int32(len(places)), int32(len(transitions)), int32(longest))
	for _, names := range [][]string{places, transitions} {
		for _, name := range names {
			out.buffer = append(append(out.buffer, name...), 0)
		}
		out.buffer = append(out.buffer, 0)
	}
	out.flush()
	return out.err
}

type mciWriter struct {
	w      io.Writer
	buffer []byte
	err    error
}

// mciBlock is how much is written at a time: little enough to stay in the cache.
const mciBlock = 128 << 10

func (m *mciWriter) put(numbers ...int32) {
	for _, n := range numbers {
		m.buffer = binary.LittleEndian.AppendUint32(m.buffer, uint32(n))
	}
}

func (m *mciWriter) spill() {
	if len(m.buffer) >= mciBlock {
		m.flush()
	}
}

func (m *mciWriter) flush() {
	if m.err == nil {
		_, m.err = m.w.Write(m.buffer)
	}
	m.buffer = m.buffer[:0]
}
