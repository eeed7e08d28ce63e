package trace

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

const (
	// window is how many steps a loop must save, and how many are hashed to guess a period.
	window = 16

	// maxPasses limits how deeply the new loops nest, which keeps the work near-linear.
	maxPasses = 6

	// maxSlotBits sizes the table of windows. A period much longer than the table may be missed.
	maxSlotBits = 18
)

// Fold returns the same firings in the same order, with long immediate repetitions as loops.
// Pumps stay as they are, and no new loop encloses one.
func Fold(steps Steps) Steps {
	f := folder{known: map[*Loop]symbol{}, byContent: map[string]symbol{}}
	return f.steps(f.fold(f.symbols(steps)))
}

// symbol is a transition, or the complement of an index into the folder's loops. Equal symbols fire alike.
type symbol int32

type folder struct {
	loops     []*Loop
	bodies    [][]symbol       // of each loop; nil for a pump
	known     map[*Loop]symbol // so that a shared loop is folded once
	byContent map[string]symbol
}

func (f *folder) symbols(steps Steps) []symbol {
	symbols := make([]symbol, len(steps))
	for i, step := range steps {
		switch l := step.Loop; {
		case l == nil:
			symbols[i] = symbol(step.Transition)
		case l.Pump:
			symbols[i] = f.add(l, nil)
		default:
			if f.known[l] == 0 {
				f.known[l] = f.loop(l.Times, f.symbols(l.Body))
			}
			symbols[i] = f.known[l]
		}
	}
	return symbols
}

func (f *folder) steps(symbols []symbol) Steps {
	steps := make(Steps, len(symbols))
	for i, s := range symbols {
		if s < 0 {
			steps[i].Loop = f.loops[^s]
		} else {
			steps[i].Transition = petri.Transition(s)
		}
	}
	return steps
}

func (f *folder) add(l *Loop, body []symbol) symbol {
	f.loops, f.bodies = append(f.loops, l), append(f.bodies, body)
	return ^symbol(len(f.loops) - 1)
}

func (f *folder) loop(times int64, body []symbol) symbol {
	key := binary.AppendVarint(nil, times)
	for _, s := range body {
		key = binary.AppendVarint(key, int64(s))
	}
	if f.byContent[string(key)] == 0 {
		body = f.fold(body)
		f.byContent[string(key)] = f.add(&Loop{Times: times, Body: f.steps(body)}, body)
	}
	return f.byContent[string(key)]
}

func (f *folder) fold(text []symbol) []symbol {
	for pass, before := 0, 0; pass < maxPasses && len(text) > window && len(text) != before; pass++ {
		before, text = len(text), f.pass(text)
	}
	return f.absorb(text)
}

// rounds returns the body of a loop that may grow, and its count. For any other symbol the body is empty.
func (f *folder) rounds(s symbol) ([]symbol, int64) {
	if s >= 0 || f.loops[^s].Times > math.MaxInt64/4 {
		return nil, 0
	}
	return f.bodies[^s], f.loops[^s].Times
}

// absorb lets each loop take in the copies of its body that stand beside it, and an equal loop before it.
func (f *folder) absorb(text []symbol) []symbol {
	out := make([]symbol, 0, len(text))
	for len(text) > 0 {
		s := text[0]
		text = text[1:]
		body, times := f.rounds(s)
		size, more := len(body), int64(0)
		for ; size > 0 && size <= len(text) && slices.Equal(text[:size], body); more++ {
			text = text[size:]
		}
		for ; size > 0 && size <= len(out) && slices.Equal(out[len(out)-size:], body); more++ {
			out = out[:len(out)-size]
		}
		if last := len(out) - 1; size > 0 && last >= 0 {
			if earlier, times := f.rounds(out[last]); slices.Equal(earlier, body) {
				out, more = out[:last], more+times
			}
		}
		if more > 0 {
			s = f.add(&Loop{Times: times + more, Body: f.loops[^s].Body}, body)
		}
		out = append(out, s)
	}
	return out
}

// pass takes the distance to the previous occurrence of a window for a period, and sees how far that holds.
// No stretch is compared twice, whether or not it makes a loop.
func (f *folder) pass(text []symbol) (folded []symbol) {
	slotBits := min(bits.Len(uint(len(text)))+1, maxSlotBits)
	latest := make([]int, 1<<slotBits) // by hash: where such a window last ended
	var hash uint64
	done, compared := 0, 0
	for end := 1; end <= len(text); end++ {
		// Shifting drops a symbol from the hash after exactly a window of them.
		hash = hash<<(64/window) + (uint64(text[end-1])+1)*0x9e3779b97f4a7c15
		slot := &latest[hash*0xd6e8feb86659fd93>>(64-slotBits)]
		first, period := *slot-window, end-*slot
		if *slot = end; first < done || end <= compared {
			continue
		}
		last := first + period
		for last < len(text) && text[last] == text[last-period] {
			last++
		}
		if compared = last; last-first < period+max(period, window) {
			continue
		}
		for first > done && text[first-1] == text[first-1+period] {
			first--
		}
		times := (last - first) / period
		folded = append(append(folded, text[done:first]...), f.loop(int64(times), text[first:first+period]))
		done = first + times*period
	}
	if done == 0 {
		return text
	}
	return append(folded, text[done:]...)
}
