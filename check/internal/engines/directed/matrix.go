package directed

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/check/internal/simplex"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/hashindex"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// noColumn is the column of a transition that changes nothing, or is in no witness.
const noColumn = -1

// column stands for the transitions with one effect, which the state equation cannot tell apart.
type column struct {
	effect  []petri.Arc // the losses first
	members []petri.Transition
}

// matrix is the incidence matrix of a net, without the columns that repeat or are of no use.
type matrix struct {
	net       *petri.Net
	game      *game.Game
	columns   []column
	columnOf  []int32            // by transition
	rows      [][]simplex.Entry  // by place
	guards    [][]petri.Arc      // by transition
	inhibited []petri.Transition // those that may be disabled though their guards hold
	entries   int
}

// arcWork is the time that the set-up takes for an arc.
const arcWork = 150

func newMatrix(ctx context.Context, g *game.Game, condition *predicate.Condition, meter *memory.Meter) (*matrix, error) {
	net := g.Net
	x := &matrix{net: net, game: g, columnOf: make([]int32, len(net.Transitions)), rows: make([][]simplex.Entry, len(net.Places))}
	var index hashindex.Index[int32]
	for t, live := range useful(net, condition) {
		info := &net.Transitions[t]
		if x.columnOf[t] = noColumn; live {
			x.add(petri.Transition(t), &index, meter)
		}
		if x.guards = append(x.guards, info.Pre); len(info.Inhibit) > 0 {
			x.inhibited = append(x.inhibited, petri.Transition(t))
		}
		meter.Charge(int64(64 + 48*(len(info.Pre)+len(info.Post))))
		if err := pace.Spend(ctx, arcWork*pace.Work(1+len(info.Pre)+len(info.Post))); err != nil {
			return nil, err
		}
	}
	return x, nil
}

func (x *matrix) add(t petri.Transition, index *hashindex.Index[int32], meter *memory.Meter) {
	effect, mixed := x.game.Effect(t), uint64(0)
	if len(effect) == 0 {
		return
	}
	for _, a := range effect {
		mixed = (mixed ^ uint64(a.Place)<<32 ^ uint64(a.Weight)) * 0x9e3779b97f4a7c15
		mixed ^= mixed >> 32
	}
	hash := uint32(mixed)
	for j := range index.Matches(hash) {
		if c := &x.columns[j]; slices.Equal(c.effect, effect) {
			c.members, x.columnOf[t] = append(c.members, t), j
			return
		}
	}
	j := int32(len(x.columns))
	index.Add(meter, hash, j)
	x.columns, x.columnOf[t], x.entries = append(x.columns, column{effect, []petri.Transition{t}}), j, x.entries+len(effect)
	for _, a := range effect {
		x.rows[a.Place] = append(x.rows[a.Place], simplex.Entry{Index: j, Value: float64(a.Weight)})
	}
}

// row returns by how much each column changes a sum.
func (x *matrix) row(sum petri.Sum) (row []simplex.Entry) {
	for _, a := range sum {
		for _, e := range x.rows[a.Place] {
			row = append(row, simplex.Entry{Index: e.Index, Value: float64(a.Weight) * e.Value})
		}
	}
	slices.SortFunc(row, func(a, b simplex.Entry) int { return int(a.Index - b.Index) })
	for i := 1; i < len(row); i++ {
		if row[i].Index == row[i-1].Index {
			row[i].Value, row[i-1].Value = row[i].Value+row[i-1].Value, 0
		}
	}
	return slices.DeleteFunc(row, func(e simplex.Entry) bool { return e.Value == 0 })
}
