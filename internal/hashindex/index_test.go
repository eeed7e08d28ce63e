package hashindex_test

import (
	"fmt"
	"testing"

	"github.com/reachsat/reachsat/internal/hashindex"
)

func TestNumberedNamesAreNeighbours(t *testing.T) {
	for _, pattern := range []string{"p%d", "c%d+", "c%d_0", "c%d-/1"} {
		if a, b := hashindex.String(fmt.Sprintf(pattern, 120)), hashindex.String(fmt.Sprintf(pattern, 129)); b-a != 9 {
			t.Errorf("%s: the hashes are %d and %d", pattern, a, b)
		}
	}
}

func TestSimilarNamesSeldomCollide(t *testing.T) {
	hashes, names := map[uint32]bool{}, 0
	for i := range 1000 {
		for _, tail := range []string{"", "+", "-", "_0", "_1", "+/1", "-/1", "ab", "ba"} {
			hashes[hashindex.String(fmt.Sprint("c", i, tail))] = true
			names++
		}
	}
	if len(hashes) < names*99/100 {
		t.Errorf("%d names have %d hashes", names, len(hashes))
	}
}
