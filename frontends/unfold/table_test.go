package unfold

import (
	"testing"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
)

func TestEqualHashesAreNotEqualStates(t *testing.T) {
	table := stateTable{meter: memory.NewMeter(0)}
	for _, wantAdded := range []bool{true, false} {
		for i := range 200 {
			if id, added := table.find(7, packedState{1, uint64(i)}, petri.NoTransition); int(id) != i || added != wantAdded {
				t.Fatalf("state %d has id %d, added %v", i, id, added)
			}
		}
	}
}
