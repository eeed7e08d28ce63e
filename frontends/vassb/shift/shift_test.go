package shift_test

import (
	"errors"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/frontends/vass/unroll"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/frontends/vassb/shift"
	"github.com/reachsat/reachsat/frontends/vassb/vassbtest"
	"github.com/reachsat/reachsat/internal/corpus"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/presburger"
)

func read(text string) *vassb.System { return source.Must(vassb.Read(&source.File{Text: text})) }

// A type needs several carriers only where its balloons can overtake each other unnoticed.
func TestCarriersNeeded(t *testing.T) {
	const start = "counters a balloon counters x, y, z init q make: q -> q inflate s () + (x=1, y=1)* pop: q -> q burst e\n"
	for edges, want := range map[string]int{
		"":                                       0,
		"s -> e x":                               1,
		"s -> u x; u -> e y":                     1,
		"s -> u x; s -> e y":                     1,
		"e -> s z; s -> e x":                     1,
		"s -> e x; e -> e y":                     2,
		"s -> u x; u -> v z; v -> e y; u -> u x": 1,
		"s -> u x; s -> v x; u -> e y; v -> e y": 2,
		"s -> u x; u -> v x; v -> w x; w -> u x; w -> e y": 3,
	} {
		text := start
		for i, edge := range strings.FieldsFunc(edges, func(r rune) bool { return r == ';' }) {
			text += string(rune('A'+i)) + ": q -> q deflate " + edge + " into a\n"
		}
		if got := source.Must(shift.ToNet(t.Context(), read(text))).Carriers; got != want {
			t.Errorf("%s has %d carriers, want %d", edges, got, want)
		}
	}
}

func TestMemoryLimit(t *testing.T) {
	_, err := shift.Translate(t.Context(), read("counters a, b, c init q"), vassb.Reachability, shift.Options{Memory: memory.NewMeter(100)})
	if !errors.Is(err, memory.ErrLimit) {
		t.Errorf("got %v", err)
	}
}

func firings(t *shift.Translation, l *lowering.Lowering, model lowering.Model) (all []shift.Firing) {
	for f := range l.Firings {
		times := new(big.Rat)
		if f.Counted() {
			times = model.Number(f.Count)
		} else if model.Value(f.Fired) {
			times.SetInt64(1)
		}
		all = append(all, shift.Firing{Names: append(trace.Trace{f.Transition}, f.Then...).Names(t.Net), Times: times})
	}
	return all
}

func TestLoweringsOfTheCorpus(t *testing.T) {
	for _, row := range corpus.Table(t, "vassb/expected.tsv") {
		ctx, s := t.Context(), read(corpus.Text(t, "vassb/"+row["file"]))
		net := source.Must(shift.ToNet(ctx, s))
		path := source.Must(unroll.NewPlan(ctx, net.Net, memory.NewMeter(0))).NewPath(logic.NewFormula(), unroll.Layers)
		for _, l := range []*lowering.Lowering{source.Must(net.Equation(ctx, true)), source.Must(path.Lower(ctx, net.Target, 6))} {
			session := solvers.Open(l.Formula, solvers.Options{}, presburger.Backend())
			t.Cleanup(func() { session.Close() })
			err := lowering.ErrNoRun
			if source.Must(session.Solve(ctx, l.Goal)) == cnf.Satisfiable {
				var decoded vassb.Trace
				if decoded, err = shift.Decode(ctx, s, firings(net, l, session), l.Meaning.SatProvesReachable); err == nil {
					_, err = vassb.Replay(ctx, s, vassb.Reachability, decoded)
				}
			}
			if row["verdict"] == "violated" && err != nil || row["verdict"] == "holds" && !errors.Is(err, lowering.ErrNoRun) {
				t.Errorf("%s, %+v: got %v", row["file"], l.Meaning, err)
			}
		}
	}
}

func TestEquationHasEveryRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := vassbtest.Random(oracle.Random(t))
		if !vassbtest.Explore(s, 300).Violates(vassb.Reachability) {
			return
		}
		ctx, cancel := pace.Within(t.Context(), 5*pace.Millisecond)
		defer cancel()
		net := source.Must(shift.Translate(t.Context(), s, vassb.Reachability, shift.Options{Method: shift.Pooled}))
		l := source.Must(net.Equation(t.Context(), rapid.Bool().Draw(t, "ordered")))
		session := solvers.Open(l.Formula, solvers.Options{}, presburger.Backend())
		defer session.Close()
		if outcome, _ := session.Solve(ctx, l.Goal); outcome == cnf.Unsatisfiable {
			t.Fatalf("the equation is unsatisfiable for\n%s", vassbtest.Text(s))
		}
	})
}

// Stored exports hold these names, so this test must keep passing as it is.
func TestDecodeStoredNames(t *testing.T) {
	s := read(`counters a, b balloon counters x, y init q
		make: q -> q inflate s (y=1) + (x=2, y=1)*  px: q -> q deflate s -> u x into a
		py: q -> q deflate u -> e y into b  pop: q -> q burst e  use: q -> q add (a=-1)
		target q where a = 1999 && b = 1004`)
	stored := []shift.Firing{
		{[]string{"make(y=1)#1(x=2,y=1)", "px(y=1)#1(x=2,y=1)"}, big.NewRat(1, 1)},
		{[]string{"(x=2,y=1)#1", "~drain#1.x.a"}, big.NewRat(1000, 1)},
		{[]string{"use", "py(y=1)#1(y=1)", "pop()#1"}, big.NewRat(1, 1)},
		{[]string{"make(y=1)", "px(y=1)", "py(y=1)", "pop()"}, big.NewRat(3, 1)},
	}
	for _, inOrder := range []bool{true, false} {
		if _, err := vassb.Replay(t.Context(), s, vassb.Reachability, source.Must(shift.Decode(t.Context(), s, stored, inOrder))); err != nil {
			t.Error(err)
		}
		slices.Reverse(stored)
	}
	for _, name := range []string{"other", "make(z=1)", "make(x=-1)", "make(x=1", "make()#0"} {
		if _, err := shift.Decode(t.Context(), s, []shift.Firing{{[]string{name}, big.NewRat(1, 1)}}, true); err == nil {
			t.Errorf("%s is decoded", name)
		}
	}
}
