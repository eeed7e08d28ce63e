package check_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/frontends/petri"
)

func TestAStartBeyondTheLimitIsAnOverflow(t *testing.T) {
	const rule = "x >= 2305843009213693952 -> x' = x - 2305843009213693952, y' = y + 1;"
	for name, text := range map[string]string{
		"an open start": "vars x y rules " + rule + " init y = 0 target y >= 3",
		"a pump":        "vars x y rules true -> x' = x + 1; " + rule + " init x = 0, y = 0 target y >= 3",
	} {
		net, _ := enginetest.Spec(t, text)
		got := one(t, net, readFormulas(t, "EF (y >= 3)")[0], check.Options{Threads: 1})
		if got.Verdict != check.Unknown || !strings.Contains(got.Reason, petri.ErrOverflow.Error()) {
			t.Errorf("%s: got %v (%s)", name, got.Verdict, got.Reason)
		}
	}
}

func TestAHugeTransferWithoutPreimagesEnds(t *testing.T) {
	net, _ := enginetest.Spec(t, `vars x y rules y >= 2 -> x' = x + y, y' = 1; x >= 1 -> x' = x - 1, y' = y + 1;
		init x = 5, y = 0 target x >= 9007199254740992, y >= 2`)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	results, err := check.All(ctx, net, readFormulas(t, "EF (x >= 9007199254740992 AND y >= 2)"), check.Options{Engine: "backward", NoReduce: true})
	if err != nil || results[0].Reachable {
		t.Fatalf("got %+v, %v", results, err)
	}
}

func TestAnEmptyPreimageOfATransferKeepsItsCause(t *testing.T) {
	net, _ := enginetest.Spec(t, `vars a b c d e rules
		a >= 2 -> a' = a - 2, b' = b + 2;
		b >= 2, e >= 1 -> b' = b - 2, c' = c + 2, d' = d + 2, e' = b + e;
		c >= 2, d >= 3, e >= 1 -> a' = a + 2, c' = c - 2, d' = d - 1, e' = e + 1;
		init a = 2, b = 0, c = 0, d = 0, e = 2 target a >= 1`)
	if got := one(t, net, named(t, "deadlock-freeness"), check.Options{Engine: "pdr", NoReduce: true}); got.Verdict != check.Violated {
		t.Fatalf("got %v (%s)", got.Verdict, got.Reason)
	}
}
