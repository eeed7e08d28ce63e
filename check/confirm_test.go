package check

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/bench/generate"
	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/portfolio"
	"github.com/reachsat/reachsat/frontends/trace"
)

// liar answers every question with its witness, or panics if it has none.
type liar struct{ witness engine.Witness }

func (l liar) Solve(context.Context, engine.Query) (*engine.Answer, error) {
	return &engine.Answer{Witnesses: []engine.Witness{l.witness[:1]}}, nil
}

func (liar) Close() error { return nil }

func TestFalseWitnessIsAnInternalError(t *testing.T) {
	deadlock, _ := Named(deadlockFreeness)
	for want, witness := range map[string]engine.Witness{
		"does not replay":    {trace.Trace{0, 0}.Script()},
		"predicate is false": {trace.Trace{0}.Script()},
		"out of range":       nil,
	} {
		ctx, s, err := openSession(t.Context(), generate.Philosophers(2), Options{Engine: "explicit"})
		if err != nil {
			t.Fatal(err)
		}
		s.portfolio.Members[0].Open = func(portfolio.Site) engine.Engine { return liar{witness} }
		_, err = s.settle(ctx, &task{property: deadlock[0]})
		if _, internal := errors.AsType[*InternalError](err); !internal || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an internal error with %q", err, want)
		}
		s.close()
	}
}
