package markings_test

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/internal/memory"
)

func TestQueueOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		keys := rapid.SliceOf(rapid.Int64Range(-3, 3)).Draw(t, "keys")
		var q markings.Queue
		var got, want []markings.ID
		for id, key := range keys {
			q.Push(memory.NewMeter(0), key, markings.ID(id))
			want = append(want, markings.ID(id))
		}
		for q.Len() > 0 {
			got = append(got, q.Pop())
		}
		slices.SortFunc(want, func(a, b markings.ID) int { return cmp.Or(cmp.Compare(keys[a], keys[b]), cmp.Compare(b, a)) })
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
