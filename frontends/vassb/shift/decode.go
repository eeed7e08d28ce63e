package shift

import (
	"context"
	"math/big"

	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/schedule"
	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/internal/stats"
)

// Firing says how often, in a model of some lowering of the net of [ToNet], some transitions fire in turn.
type Firing struct {
	Names []string
	Times *big.Rat
}

// Decode turns the firings of a model into a trace, for [vassb.Replay] to confirm. It needs no net, so the firings may
// come from any version. Unless they are in order, as [lowering.Meaning.SatProvesReachable] says, it searches
// for an order, and may fail with [lowering.ErrNoRun].
func Decode(ctx context.Context, s *vassb.System, firings []Firing, inOrder bool) (decoded vassb.Trace, err error) {
	defer stats.Enter(ctx, stats.Decode).Leave()
	edges := make(map[string]int, len(s.Edges))
	for i, e := range s.Edges {
		edges[e.Name] = i
	}
	err = source.Attempt(func() {
		var moves []move
		var steps trace.Steps
		for _, f := range firings {
			if !f.Times.IsInt() || f.Times.Sign() < 0 {
				source.Abort(lowering.ErrNoRun)
			} else if f.Times.Cmp(big.NewRat(int64(petri.MaxTokens), 1)) > 0 {
				source.Abort(petri.ErrOverflow)
			}
			var body trace.Trace
			for _, name := range f.Names {
				body, moves = append(body, petri.Transition(len(moves))), append(moves, source.Must(parseMove(s, edges, name)))
			}
			steps = steps.Repeat(f.Times.Num().Int64(), body.Steps()...)
		}
		if decoded.Stem = newLifter(moves, steps).lift(steps); !inOrder {
			decoded.Stem = order(ctx, s, decoded.Stem)
		}
	})
	return decoded, err
}

// order arranges steps so that they can be taken. With the contents of all balloons known, they are a plain net.
func order(ctx context.Context, s *vassb.System, steps []vassb.Step) []vassb.Step {
	b := newBuilder(ctx, s, vassb.Reachability, Options{})
	b.start()
	var counts []int64
	known := map[string]int{}
	var collect func(steps []vassb.Step, times petri.Tokens)
	collect = func(steps []vassb.Step, times petri.Tokens) {
		for _, step := range steps {
			if step.Block != nil {
				collect(step.Block, mulAdd(times, petri.Tokens(step.Times), 0))
				continue
			}
			name := move{edge: step.Edge, base: step.Holds}.spell(s)
			if _, seen := known[name]; !seen {
				known[name], counts = len(counts), append(counts, 0)
				b.concrete(step.Edge, step.Holds)
			}
			counts[known[name]] = int64(mulAdd(1, times, petri.Tokens(counts[known[name]])))
		}
	}
	collect(steps, 1)
	b.finish()
	return newLifter(b.result.moves, nil).lift(source.Must(schedule.Find(ctx, b.result.Net, nil, counts)))
}

// concrete adds the transition for an edge, with a balloon that holds just so much.
func (b *builder) concrete(edge int, holds semilinear.Vector) {
	switch e := &b.Edges[edge]; e.Action {
	case vassb.Add:
		b.addition(edge)
	case vassb.Inflate:
		b.inflation(edge, b.kind(e.After, holds, nil), 0, b.count)
	default:
		b.handle(b.step(b.kind(e.Before, holds, nil), edge), 0, b.count, b.control[e.To])
	}
}
