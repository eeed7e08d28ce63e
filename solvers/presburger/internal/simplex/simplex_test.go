package simplex

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/solvers/presburger/internal/exact"
)

// twins get the same calls. The first pivots exactly, and the second hands over at every chance.
type twins struct {
	*rand.Rand
	t           *rapid.T
	both        [2]Simplex
	structural  int
	coefficient func() exact.Rat
	asserted    []assertion // by reason, less one
}

type assertion struct {
	v     Var
	side  Side
	limit exact.Value
}

func (w *twins) addForm() {
	var form Sum
	for _, v := range w.Perm(w.structural)[:2+w.IntN(min(w.structural-1, 4))] {
		form = append(form, Term{Var(v), w.coefficient()})
	}
	w.both[0].NewVar(form)
	w.both[1].NewVar(form)
}

func (w *twins) assert() {
	a := assertion{Var(w.IntN(w.both[0].Len())), Side(w.IntN(2)), exact.Value{}}
	a.limit.Real = exact.Int(int64((w.IntN(12) - 3) * a.side.Sign()))
	if w.IntN(400) == 0 {
		a.limit.Delta = exact.Int(int64(-a.side.Sign()))
	}
	w.asserted = append(w.asserted, a)
	for i := range w.both {
		w.both[i].Assert(a.v, a.side, a.limit, cnf.Lit(len(w.asserted)))
	}
}

func (w *twins) check(ctx context.Context) bool {
	want, _ := w.both[0].Check(ctx)
	s := &w.both[1]
	if got, err := s.Check(ctx); got != want || err != nil {
		w.t.Fatalf("feasible: %v (%v), want %v", got, err, want)
	}
	if want {
		w.checkPoint()
		return true
	}
	alone := Simplex{deputy: deputy{bar: math.MaxInt64 / 2}}
	for v := range Var(s.Len()) {
		alone.NewVar(s.Form(v))
	}
	contradicts := slices.ContainsFunc(s.Conflict(), func(l cnf.Lit) bool {
		a := w.asserted[l-1]
		return !alone.Assert(a.v, a.side, a.limit, l)
	})
	if feasible, _ := alone.Check(ctx); feasible && !contradicts {
		w.t.Fatalf("the conflict %v is none", s.Conflict())
	}
	return false
}

func (w *twins) checkPoint() {
	s := &w.both[1]
	for v := range Var(s.Len()) {
		value, total := *s.Value(v), s.Evaluate(s.Form(v))
		if _, broken := s.broken(v); broken || s.Form(v) != nil && value.Cmp(&total) != 0 {
			w.t.Fatalf("variable %d has the wrong value %v", v, value)
		}
	}
}

func (w *twins) optimise(ctx context.Context) {
	v, side := Var(w.IntN(w.both[0].Len())), Side(w.IntN(2))
	if w.IntN(3) > 0 {
		if err := w.both[1].Improve(ctx, v, side); err != nil {
			w.t.Fatal(err)
		}
		return
	}
	want, _ := w.both[0].Optimise(ctx, v, side)
	if got, _ := w.both[1].Optimise(ctx, v, side); got != want || want && w.both[0].Value(v).Cmp(w.both[1].Value(v)) != 0 {
		w.t.Fatalf("the optimum is %v (%v), want %v (%v)", w.both[1].Value(v), got, w.both[0].Value(v), want)
	}
}

func TestDeputyChangesNoAnswer(t *testing.T) {
	delegated := 0
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		w := &twins{Rand: r, t: t, structural: 2 + r.IntN(12)}
		// Long coefficients make floating point fail, which must cost nothing but time.
		size := []int64{1, 1, 3, 3, 50, 1 << 55}[r.IntN(6)]
		if size > 50 {
			w.structural = min(w.structural, 3)
		}
		w.coefficient = func() exact.Rat { return exact.Int((1 + r.Int64N(size)) * int64(1-2*r.IntN(2))) }
		w.both[0].deputy.bar = math.MaxInt64 / 2
		for range w.structural {
			w.both[0].NewVar(nil)
			w.both[1].NewVar(nil)
		}
		for range 25 {
			w.both[1].deputy.bar = -1 << 40
			w.addForm()
			for range 4 {
				w.assert()
			}
			if w.check(t.Context()) {
				w.optimise(t.Context())
				w.checkPoint()
			} else {
				back := Mark(r.IntN(int(w.both[0].Mark())))
				w.both[0].Undo(back)
				w.both[1].Undo(back)
				w.both[1].Tidy()
			}
			if w.both[1].Delegated() {
				delegated++
			}
		}
	})
	if delegated == 0 {
		t.Error("the deputy was never in charge")
	}
}
