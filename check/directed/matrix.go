package directed

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/check/directed/simplex"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/hashindex"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// noColumn is the column of a transition that changes nothing, or can never fire.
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

func newMatrix(ctx context.Context, net *petri.Net, meter *memory.Meter) (*matrix, error) {
	x := &matrix{net: net, game: game.New(net), columnOf: make([]int32, len(net.Transitions)), rows: make([][]simplex.Entry, len(net.Places))}
	var index hashindex.Index[int32]
	for t, live := range mayFire(net) {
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
	effect, hash := x.game.Effect(t), uint32(0)
	if len(effect) == 0 {
		return
	}
	for _, a := range effect {
		hash += uint32((uint64(a.Place+1)*0x9e3779b97f4a7c15 ^ uint64(a.Weight)) * 0xbf58476d1ce4e5b9 >> 32)
	}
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

// mayFire reports, by transition, whether each place that it needs starts with enough tokens or may gain some.
func mayFire(net *petri.Net) []bool {
	live, gains, missing := make([]bool, len(net.Transitions)), make([]bool, len(net.Places)), make([]int, len(net.Transitions))
	waiting := make([][]petri.Transition, len(net.Places))
	var ready []petri.Transition
	for t := range petri.Transition(len(net.Transitions)) {
		for _, a := range net.Transitions[t].Pre {
			if a.Weight > net.Places[a.Place].Initial {
				missing[t]++
				waiting[a.Place] = append(waiting[a.Place], t)
			}
		}
		if missing[t] == 0 {
			ready = append(ready, t)
		}
	}
	for i := 0; i < len(ready); i++ {
		live[ready[i]] = true
		for _, a := range net.Transitions[ready[i]].Out {
			if gains[a.Place] || net.Effect(ready[i], a.Place) <= 0 {
				continue
			}
			gains[a.Place] = true
			for _, t := range waiting[a.Place] {
				if missing[t]--; missing[t] == 0 {
					ready = append(ready, t)
				}
			}
		}
	}
	return live
}

// row returns by how much each column changes a sum.
func (x *matrix) row(sum petri.Sum) (row []simplex.Entry) {
	changes := make([]float64, len(x.columns))
	for _, a := range sum {
		for _, e := range x.rows[a.Place] {
			changes[e.Index] += float64(a.Weight) * e.Value
		}
	}
	for j, change := range changes {
		if change != 0 {
			row = append(row, simplex.Entry{Index: int32(j), Value: change})
		}
	}
	return row
}
