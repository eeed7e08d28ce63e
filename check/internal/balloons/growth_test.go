package balloons_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/lasso"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/frontends/vassb/shift"
	"github.com/reachsat/reachsat/internal/pace"
)

// stages returns a system with some lines for each number from 1 on, in which # is that number and @ the one before.
func stages(n int, first, each, last string) *vassb.System {
	text := first
	for i := 1; i <= n; i++ {
		text += "\n" + strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i-1)).Replace(each)
	}
	return source.Must(vassb.Read(&source.File{Name: "stages.vassb", Text: text + "\n" + strings.ReplaceAll(last, "#", fmt.Sprint(n))}))
}

// glanceWork returns what it takes to settle fair termination of the loose net without a race.
func glanceWork(t *testing.T, s *vassb.System, violated bool) (work pace.Work) {
	err := check.WithWorkshop(t.Context(), check.Options{Threads: 1}, func(ctx context.Context, w engine.Workshop) error {
		ctx, spent := pace.Measure(ctx)
		net := source.Must(shift.Translate(ctx, s, vassb.FairTermination, shift.Options{Method: shift.Loose, Numbered: true}))
		found, err := lasso.Within(ctx, w, net.Problem, 100*pace.Millisecond)
		if work = spent(); (found.Lasso != nil) != violated {
			t.Errorf("got %v", found)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return work
}

func TestChainOfSuppliesFallsAtOnce(t *testing.T) {
	work := func(n int) pace.Work {
		return glanceWork(t, stages(n, "counters c0 balloon counters x init q (c0=1)", `counters c#
			pay#: q -> paid# add (c@=-1)
			fill#: paid# -> q inflate full# () + (x=1)*
			pour#: q -> q deflate full# -> empty x into c#`, "drop: q -> q burst empty"), false)
	}
	if small, large := work(100), work(400); large > 5*small {
		t.Errorf("the work grows from %d to %d", small, large)
	}
}

func TestWalksFindLongFairLoop(t *testing.T) {
	glanceWork(t, stages(300, "counters c balloon counters x init q order: q -> q inflate s0 (x=1) close: q -> closed add ()",
		"pass#: q -> q deflate s@ -> s# x into c", "file: q -> q burst s# settle: q -> q add (c=-1)"), true)
}
