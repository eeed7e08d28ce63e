package prefixsat_test

import (
	"context"
	"errors"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/check/internal/engines/prefixsat"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/gini"
)

var errEndless = errors.New("the unfolding never ends")

// endless has only partial prefixes.
type endless []*unfold.Prefix

func (endless) Await(context.Context) (*unfold.Prefix, error) { return nil, errEndless }

func (parts endless) Partial(_ context.Context, events int) *unfold.Prefix {
	for _, p := range parts {
		if p.Events() > events {
			return p
		}
	}
	return nil
}

func TestPartialPrefixesGiveOnlyTrueWitnesses(t *testing.T) {
	asked, found := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		r := oracle.Random(t)
		g := oracle.Explore(oracle.Net(t, oracle.Shape{STG: true, Wild: r.IntN(4) == 0}), 500)
		if !g.Complete {
			return
		}
		var parts endless
		_, _ = unfold.Build(t.Context(), g.Net, unfold.Options{Watch: func(partial func() *unfold.Prefix) { parts = append(parts, partial()) }})
		e := prefixsat.New(g.Net, parts, solvers.Options{}, func(int) []solvers.Backend { return []solvers.Backend{gini.Backend()} })
		b, place, high := predicate.NewBuilder(g.Net), petri.Place(r.IntN(len(g.Net.Places))), r.IntN(2) == 0
		root := b.Graph.And(b.Marked(predicate.In(0), place, 1), b.High(predicate.In(0), 0).NotIf(!high))
		answer, err := e.Solve(t.Context(), engine.Query{Predicate: b.Predicate(root, 1), Witnesses: 1})
		if asked++; errors.Is(err, errEndless) {
			return
		} else if err != nil || len(answer.Witnesses) == 0 {
			t.Fatalf("%+v, %v", answer, err)
		}
		found++
		script := answer.Witnesses[0][0]
		initial, consistent := g.InitialLevels()
		if enginetest.End(t, g.Net, script)[place] == 0 || consistent && (initial[0] != g.Follow(script.Steps.Flat()).Inverted[0]) != high {
			t.Fatalf("%v is no witness", script)
		}
	})
	if 20*(found+2) < asked {
		t.Errorf("it finds %d of %d", found, asked)
	}
}
