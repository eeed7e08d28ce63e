package markings_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/oracle"
)

func TestSetActsLikeAMap(t *testing.T) {
	counts := []petri.Tokens{0, 0, 1, 1, 2, 5, 1 << 40, petri.MaxTokens}
	rapid.Check(t, func(t *rapid.T) {
		r := oracle.Random(t)
		first := make(petri.Marking, []int{1, 3, 20, 200}[r.IntN(4)])
		for p := range first {
			first[p] = counts[r.IntN(len(counts))]
		}
		s, all := markings.New(first, memory.NewMeter(0)), []petri.Marking{first}
		for range 40 {
			from, before := markings.ID(r.IntN(len(all))), slices.Clone(s.Marking())
			for _, p := range s.Visit(from) {
				before[p] = s.Marking()[p]
			}
			if !slices.Equal(before, all[from]) || !slices.Equal(s.Marking(), all[from]) {
				t.Fatalf("marking %d is %v, by its changes %v, and should be %v", from, s.Marking(), before, all[from])
			}
			next := slices.Clone(all[r.IntN(len(all))])
			for range r.IntN(2) * r.IntN(len(next)+1) {
				next[r.IntN(len(next))] = counts[r.IntN(len(counts))]
			}
			var changes []petri.Arc
			for p, tokens := range next {
				changes = append(changes, petri.Arc{Place: petri.Place(p), Weight: tokens - before[p]})
			}
			want := slices.IndexFunc(all, func(m petri.Marking) bool { return slices.Equal(m, next) })
			id, fresh, err := s.Add(changes, 7)
			if err != nil || fresh != (want < 0) || !fresh && int(id) != want {
				t.Fatalf("adding marking %d gives %d, %v, %v", want, id, fresh, err)
			}
			if parent, step := s.Origin(id); fresh && (int(id) != len(all) || parent != from || step != 7) {
				t.Fatalf("marking %d comes from %d by %d", id, parent, step)
			}
			if fresh {
				all = append(all, next)
			}
		}
	})
}

// count adds one token after another.
func count(s *markings.Set, n int) (err error) {
	for i := 0; i < n && err == nil; i++ {
		s.Visit(s.Len() - 1)
		_, _, err = s.Add([]petri.Arc{{Place: petri.Place(i % len(s.Marking())), Weight: 1}}, 0)
	}
	return err
}

func TestLimits(t *testing.T) {
	for _, test := range []struct {
		first  petri.Tokens
		memory int64
		want   error
	}{{0, 0, nil}, {0, 1 << 20, memory.ErrLimit}, {petri.MaxTokens - 5, 0, petri.ErrOverflow}} {
		meter := memory.NewMeter(test.memory)
		s := markings.New(petri.Marking{test.first}, meter)
		if err := count(s, 100_000); !errors.Is(err, test.want) {
			t.Errorf("got %v, want %v", err, test.want)
		}
		last := s.Len() - 1
		if s.Visit(last); s.Marking()[0] != test.first+petri.Tokens(last) || len(s.TraceTo(last)) != int(last) {
			t.Errorf("marking %d is %v", last, s.Marking())
		}
		if s.Release(); meter.Used() != 0 {
			t.Errorf("%d bytes stay charged", meter.Used())
		}
	}
}

func BenchmarkAdd(b *testing.B) {
	for _, places := range []int{8, 2000} {
		b.Run(fmt.Sprint(places), func(b *testing.B) {
			s := markings.New(make(petri.Marking, places), memory.NewMeter(0))
			if err := count(s, b.N); err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(float64(s.Work())/float64(b.N), "work/op")
		})
	}
}
