package heap_test

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check/internal/heap"
	"github.com/reachsat/reachsat/internal/memory"
)

func TestOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		keys := rapid.SliceOf(rapid.Int64Range(-3, 3)).Draw(t, "keys")
		var q heap.Heap[int64, int32]
		var got, want []int32
		for id, key := range keys {
			q.PushCharged(memory.NewMeter(0), key, int32(id))
			want = append(want, int32(id))
		}
		for q.Len() > 0 {
			got = append(got, q.Pop())
		}
		slices.SortFunc(want, func(a, b int32) int { return cmp.Or(cmp.Compare(keys[a], keys[b]), cmp.Compare(b, a)) })
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
