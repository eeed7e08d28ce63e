package unfold_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/internal/corpus"
	"github.com/reachsat/reachsat/internal/oracle"
)

func TestMCIRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net := oracle.Net(t, oracle.Shape{STG: rapid.Bool().Draw(t, "stg")})
		built := build(t, net, 1)
		read, err := unfold.ReadMCI(t.Context(), bytes.NewReader(mci(t, built)), net)
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(mci(t, read), mci(t, built)) || !slices.Equal(read.InitialCode(), built.InitialCode()) {
			t.Fatal("the prefix has changed")
		}
	})
}

func TestDamagedMCIIsRefusedOrStillComplete(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net, g := safeNet(t)
		original, random := mci(t, build(t, net, 1)), oracle.Random(t)
		for range 30 {
			data := slices.Clone(original)
			switch at := 4 * random.IntN(len(data)/4); random.IntN(4) {
			case 0:
				data = slices.Delete(data, at, min(at+4*(1+random.IntN(2)), len(data)))
			case 1:
				binary.LittleEndian.PutUint32(data[at:], random.Uint32())
			default:
				data[at] = byte(random.IntN(12))
			}
			p, err := unfold.ReadMCI(t.Context(), bytes.NewReader(data), net)
			if err == nil {
				requireComplete(t, p, g)
			} else if _, ok := errors.AsType[*unfold.InvalidError](err); !ok {
				t.Fatal(err)
			}
		}
	})
}

// diamond has two ways from a to b, a way back, and a longer way round through c.
func diamond() *petri.Net {
	b := petri.NewBuilder("")
	places := map[byte]petri.Place{'a': b.Place("a", 1), 'b': b.Place("b", 0), 'c': b.Place("c", 0)}
	for _, name := range []string{"ab", "ab2", "ba", "ac", "cb"} {
		t := b.Transition(name)
		b.Arc(petri.In, t, places[name[0]], 1)
		b.Arc(petri.Out, t, places[name[1]], 1)
	}
	net, _ := b.Build()
	return net
}

// diamondMCI writes a prefix of diamond. An event is its transition, its cause and, for a cut-off, its
// corresponding event, all counted from 1.
func diamondMCI(events ...[]int32) []byte {
	numbers := []int32{int32(len(events) + 1), int32(len(events))}
	for _, e := range events {
		numbers = append(numbers, e[0])
	}
	for producer := range int32(len(events) + 1) {
		place := int32(1)
		if producer > 0 {
			place = []int32{2, 2, 1, 3, 2}[events[producer-1][0]-1]
		}
		numbers = append(numbers, place, producer)
		for i, e := range events {
			if e[1] == producer {
				numbers = append(numbers, int32(i+1))
			}
		}
		numbers = append(numbers, 0)
	}
	for i, e := range events {
		if len(e) == 3 {
			numbers = append(numbers, int32(i+1), e[2])
		}
	}
	data, _ := binary.Append(nil, binary.LittleEndian, append(numbers, 0, 0, 3, 5, 3))
	return append(data, "a\x00b\x00c\x00\x00ab\x00ab2\x00ba\x00ac\x00cb\x00\x00"...)
}

func TestStoredPrefixMustBeComplete(t *testing.T) {
	const ab, ab2, ba, ac, cb = 1, 2, 3, 4, 5
	canonical := diamondMCI([]int32{ab, 0}, []int32{ac, 0}, []int32{ab2, 0, 1}, []int32{ba, 1, 0}, []int32{cb, 2, 1})
	if got := mci(t, build(t, diamond(), 1)); !bytes.Equal(got, canonical) {
		t.Errorf("the format has changed:\n%v, want\n%v", got, canonical)
	}
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"canonical":           {canonical, ""},
		"larger than needed":  {diamondMCI([]int32{ab, 0}, []int32{ac, 0}, []int32{ab2, 0}, []int32{ba, 1, 0}, []int32{ba, 3, 0}, []int32{cb, 2, 3}), ""},
		"stopped early":       {diamondMCI([]int32{ab, 0}, []int32{ac, 0}, []int32{ab2, 0, 1}), "lacks an occurrence of ba"},
		"cut-off left out":    {diamondMCI([]int32{ab, 0}, []int32{ac, 0}, []int32{ba, 1, 0}, []int32{cb, 2, 1}), "lacks an occurrence of ab2"},
		"false cut-off":       {diamondMCI([]int32{ab, 0}, []int32{ac, 0, 1}, []int32{ab2, 0, 1}, []int32{ba, 1, 0}), "not reach the same state"},
		"cut-offs in a cycle": {diamondMCI([]int32{ac, 0}, []int32{ab, 0, 3}, []int32{ab2, 0, 2}, []int32{cb, 1, 2}), "a cut-off too"},
		"larger corresponds":  {diamondMCI([]int32{ac, 0}, []int32{cb, 1}, []int32{ab, 0, 2}, []int32{ab2, 0, 2}, []int32{ba, 2, 0}), "not greater"},
		"tie the wrong way":   {diamondMCI([]int32{ab2, 0}, []int32{ac, 0}, []int32{ab, 0, 1}, []int32{ba, 1, 0}, []int32{cb, 2, 1}), "not greater"},
		"event twice": {
			diamondMCI([]int32{ab, 0}, []int32{ac, 0}, []int32{ab2, 0, 1}, []int32{ab2, 0, 1}, []int32{ba, 1, 0}, []int32{cb, 2, 1}), "listed twice",
		},
		"after a cut-off": {diamondMCI([]int32{ab, 0, 0}, []int32{ba, 1, 0}), "follows event 1"},
		"other names":     {bytes.Replace(canonical, []byte("cb"), []byte("xy"), 1), `transition 5 is "xy"`},
		"cut short":       {canonical[:len(canonical)-1], "cut short"},
		"huge counts":     {[]byte("\xff\xff\xff\x7f\xff\xff\xff\x7f"), "number of conditions"},
		"empty":           {nil, "ends at byte 0"},
	} {
		_, err := unfold.ReadMCI(t.Context(), bytes.NewReader(c.data), diamond())
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestCorpusPrefixesOfMoleAreAccepted(t *testing.T) {
	for stored, name := range map[string]string{
		"mci/do_od": "plain/do_od", "mci/figure3_esparza2002": "bio/figure3_esparza2002", "mci/mutual": "plain/mutual",
		"mci/peterson": "plain/peterson", "mci/recursion": "plain/recursion", "mci/rrr10-1": "plain/rrr10-1",
		"mci/sdl_arq_deadlock": "plain/sdl_arq_deadlock", "edge/cutoff_in_conflict": "edge/cutoff_in_conflict",
	} {
		net := corpus.Net(t, "pep/"+name+".ll_net")
		data, err := os.ReadFile(corpus.Path(t, "pep/"+stored+".mci"))
		if err != nil {
			t.Fatal(err)
		}
		if p, err := unfold.ReadMCI(t.Context(), bytes.NewReader(data), net); err != nil {
			t.Errorf("%s: %v", stored, err)
		} else if ours := mci(t, build(t, net, 1)); len(ours) != len(data) || len(mci(t, p)) != len(data) {
			t.Errorf("%s has %d bytes, and ours %d", stored, len(data), len(ours))
		}
	}
}
