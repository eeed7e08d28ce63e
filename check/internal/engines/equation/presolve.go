package equation

import (
	"encoding/binary"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/vass"
)

// presolve returns a column for each effect but zero, without the transitions that sign analysis shows to be dead.
// Each of those needs more of a place than it starts with and no other raises it, so the equation keeps it disabled.
func presolve(net *petri.Net) (merged []vass.Column) {
	columns := vass.Columns(net)
	f := newFlow(net, columns, forward)
	for p, info := range net.Places {
		f.setLevel(petri.Place(p), info.Initial, petri.Saturated(1, info.Extra, info.Initial))
	}
	f.spread(unlimited(columns, nil))
	index := map[string]int{}
	var key []byte
	for t, column := range columns {
		assigns := len(net.Transitions[t].Assign) > 0
		if f.stuck[t] || len(column.Effect) == 0 && !assigns {
			continue
		}
		key = key[:0]
		for _, a := range column.Effect {
			key = binary.AppendVarint(binary.AppendUvarint(key, uint64(a.Place)), int64(a.Weight))
		}
		if c, known := index[string(key)]; known && !assigns {
			merged[c].Members = append(merged[c].Members, column.Members...)
			continue
		}
		if !assigns {
			index[string(key)] = len(merged)
		}
		merged = append(merged, column)
	}
	return merged
}

// unlimited returns counts without limit for the columns that are not dead.
func unlimited(columns []vass.Column, dead []bool) []petri.Tokens {
	counts := make([]petri.Tokens, len(columns))
	for c := range counts {
		if dead == nil || !dead[c] {
			counts[c] = petri.Unlimited
		}
	}
	return counts
}
