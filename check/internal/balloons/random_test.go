package balloons_test

import (
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/balloons"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/frontends/vassb/shift"
	"github.com/reachsat/reachsat/frontends/vassb/vassbtest"
	"github.com/reachsat/reachsat/internal/pace"
)

var (
	systems  = flag.Int("systems", 300, "how many random systems to compare with brute force")
	deadline = flag.Duration("deadline", 0, "the time for each question, in place of a budget of work")
)

func attempt(ctx context.Context, s *vassb.System, p vassb.Property) (balloons.Answer, error) {
	if *deadline == 0 {
		return decide(ctx, check.Options{}, 100*pace.Millisecond, s, p)
	}
	ctx, cancel := context.WithTimeout(ctx, *deadline)
	defer cancel()
	return decide(ctx, check.Options{}, 0, s, p)
}

func TestAgreesWithBruteForce(t *testing.T) {
	var tallies [3]struct{ violated, holds, open, confirmed int }
	for seed := range *systems {
		s := vassbtest.Random(rand.New(rand.NewPCG(uint64(seed), 0)))
		graph := vassbtest.Explore(s, 1500)
		for p := range vassb.FairTermination + 1 {
			answer, err := attempt(t.Context(), s, p)
			tally, violated, found := &tallies[p], answer.Run != nil, graph.Violates(p)
			switch _, internal := errors.AsType[*check.InternalError](err); {
			case internal || err == nil && violated != found && (found || graph.Complete):
				t.Fatalf("seed %d, %v: got %v, %v; brute force finds a violation: %t\n%s", seed, p, answer.Run, err, found, vassbtest.Text(s))
			case err != nil:
				tally.open++
				t.Logf("seed %d, %v stays open; brute force finds a violation: %t\n%s", seed, p, found, vassbtest.Text(s))
			case violated:
				tally.violated++
			default:
				tally.holds++
			}
			if err == nil && (found || graph.Complete) {
				tally.confirmed++
			}
		}
	}
	for p, tally := range tallies {
		t.Logf("%v: %+v", vassb.Property(p), tally)
		if 5*min(tally.violated, tally.holds) < *systems || 50*tally.open >= *systems {
			t.Errorf("%v: a verdict is rare, or too many stay open", vassb.Property(p))
		}
	}
}

// In a race the quickest net would hide the mistakes of the others.
func TestEachNetMeansWhatItSays(t *testing.T) {
	for seed := range *systems / 3 {
		s := vassbtest.Random(rand.New(rand.NewPCG(uint64(seed), 1)))
		graph := vassbtest.Explore(s, 1500)
		for _, p := range []vassb.Property{vassb.Reachability, vassb.FairTermination} {
			found := graph.Violates(p)
			for _, options := range []shift.Options{{}, {Carriers: 1}, {Method: shift.Untyped, Carriers: 2}, {Method: shift.Pooled}, {Method: shift.Loose}} {
				var answer balloons.Answer
				err := check.WithWorkshop(t.Context(), check.Options{Threads: 1}, func(ctx context.Context, w engine.Workshop) (err error) {
					ctx, cancel := pace.Within(ctx, 20*pace.Millisecond)
					defer cancel()
					answer, err = balloons.DecideOn(ctx, frugal{w, 20 * pace.Millisecond}, s, p, options)
					return err
				})
				if _, internal := errors.AsType[*check.InternalError](err); internal || err == nil && found && answer.Run == nil {
					t.Fatalf("seed %d, %v, %+v: got %v, %v\n%s", seed, p, options, answer.Run, err, vassbtest.Text(s))
				}
			}
		}
	}
}
