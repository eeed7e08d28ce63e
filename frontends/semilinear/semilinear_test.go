package semilinear_test

import (
	"errors"
	"maps"
	"math/rand/v2"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	sl "github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/presburger"
)

// The tests enumerate the vectors on three axes whose counts add up to at most the radius.
const radius = 7

type (
	point  [3]int64
	points map[point]bool
)

func pointOf(v sl.Vector) point { return point{v.At(0), v.At(1), v.At(2)} }

func (s points) plus(other points) points {
	sum := points{}
	for p := range s {
		for q := range other {
			if r := (point{p[0] + q[0], p[1] + q[1], p[2] + q[2]}); r[0]+r[1]+r[2] <= radius {
				sum[r] = true
			}
		}
	}
	return sum
}

func (s points) star() points {
	all := points{{}: true}
	for range radius {
		maps.Copy(all, all.plus(s))
	}
	return all
}

func enumerate(s sl.Set) points {
	all := points{}
	for _, l := range s {
		periods := points{}
		for _, p := range l.Periods {
			periods[pointOf(p)] = true
		}
		maps.Copy(all, periods.star().plus(points{pointOf(l.Base): true}))
	}
	return all
}

func vector(r *rand.Rand) sl.Vector {
	return sl.Of(r.Int64N(4), r.Int64N(2)*r.Int64N(3), r.Int64N(2)*r.Int64N(2))
}

func set(r *rand.Rand) (s sl.Set) {
	for range r.IntN(4) {
		l := sl.Linear{Base: vector(r)}
		for range r.IntN(4) {
			l.Periods = append(l.Periods, vector(r))
		}
		s = append(s, l)
	}
	return s
}

func TestOperationsAgreeWithEnumeration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, ctx := oracle.Random(t), t.Context()
		a, b := set(r), set(r)
		union, merged := enumerate(a), points{}
		maps.Copy(union, enumerate(b))
		for p := range enumerate(a) {
			merged[point{p[1], p[0] + p[2]}] = true
		}
		for name, c := range map[string]struct {
			got  sl.Set
			want points
		}{
			"union":      {source.Must(sl.Union(ctx, a, b)), union},
			"sum":        {source.Must(sl.Sum(ctx, a, b)), enumerate(a).plus(enumerate(b))},
			"star":       {source.Must(a.Star(ctx)), enumerate(a).star()},
			"projection": {source.Must(a.Project(ctx, func(axis int) int { return 1 - axis%2 })), merged},
		} {
			if !maps.Equal(enumerate(c.got), c.want) {
				t.Fatalf("the %s of %v and %v is not %v", name, a, b, c.got)
			}
		}
	})
}

// admits reports whether the constraints of a formula let some sums take a value.
func admits(t *rapid.T, f *logic.Formula, sums sl.Sums, v sl.Vector) bool {
	for axis, count := range pointOf(v) {
		f.Add(logic.AtLeastOne, f.Graph.Compare(sums.At(axis), linear.Equal, count))
	}
	session := solvers.Open(f, solvers.Options{}, presburger.Backend())
	defer session.Close()
	return source.Must(session.Solve(t.Context())) == cnf.Satisfiable
}

func TestMembersAndFormulasAgreeWithEnumeration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := oracle.Random(t)
		s, v, f := set(r), sl.Of(r.Int64N(5), r.Int64N(3), r.Int64N(2)), logic.NewFormula()
		member, want := source.Must(s.Find(t.Context(), v)), enumerate(s)[pointOf(v)]
		if (member != nil) != want || want && source.Must(s[member.Part].At(member.Times)).Compare(v) != 0 {
			t.Fatalf("%v in %v gives %v", v, s, member)
		}
		if admits(t, f, s.Lower(f), v) != want {
			t.Fatalf("the formula of %v is wrong about %v", s, v)
		}
	})
}

func TestSimplify(t *testing.T) {
	x, y, xy := sl.Unit(0), sl.Unit(1), sl.Of(1, 1)
	for name, c := range map[string][2]sl.Set{
		"redundant periods": {{{Periods: []sl.Vector{xy, nil, y, x, x}}}, {{Periods: []sl.Vector{x, y}}}},
		"a subsumed part":   {{{Base: xy, Periods: []sl.Vector{sl.Of(2)}}, {Base: y, Periods: []sl.Vector{x}}}, {{Base: y, Periods: []sl.Vector{x}}}},
		"a missing base":    {{{Base: xy, Periods: []sl.Vector{x}}, {Base: y}}, {{Base: y, Periods: []sl.Vector{x}}}},
	} {
		if got, err := c[0].Simplify(t.Context()); err != nil || !reflect.DeepEqual(got, c[1]) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestLargeMembersNeedLittleWork(t *testing.T) {
	const n = 1 << 60
	ctx, cancel := pace.Within(t.Context(), 50*pace.Millisecond)
	defer cancel()
	for _, c := range []struct {
		periods []sl.Vector
		v       sl.Vector
		member  bool
	}{
		{[]sl.Vector{sl.Of(6), sl.Of(10), sl.Of(15)}, sl.Of(n + 1), true},
		{[]sl.Vector{sl.Of(6), sl.Of(10)}, sl.Of(n + 1), false},
		{[]sl.Vector{sl.Of(1), sl.Of(1, 1)}, sl.Of(n, n/2), true},
		{[]sl.Vector{sl.Of(2, 1), sl.Of(1, 2)}, sl.Of(3*n/2, 3*n/2), true},
		{[]sl.Vector{sl.Of(2, 1), sl.Of(1, 2)}, sl.Of(3*n/2, 3*n/2+1), false},
		{[]sl.Vector{sl.Of(1, 1, 0), sl.Of(0, 1, 1), sl.Of(1, 0, 1)}, sl.Of(n, n, n), true},
		{[]sl.Vector{sl.Of(3, 1), sl.Of(2, 1), sl.Of(1, 2), sl.Of(1, 3)}, sl.Of(n, n), true},
	} {
		if member, err := (sl.Set{{Periods: c.periods}}).Find(ctx, c.v); err != nil || (member != nil) != c.member {
			t.Errorf("%v in %v gives %v, %v", c.v, c.periods, member, err)
		}
	}
}

func TestLargeMembersAreFound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := oracle.Random(t)
		l := sl.Linear{Base: vector(r), Periods: []sl.Vector{vector(r), vector(r), vector(r), vector(r)}}
		v := source.Must(l.At([]int64{r.Int64N(1 << 50), r.Int64N(1 << 30), r.Int64N(1000), r.Int64N(1 << 50)}))
		if member := source.Must(sl.Set{l}.Find(t.Context(), v)); member == nil || source.Must(l.At(member.Times)).Compare(v) != 0 {
			t.Fatalf("%v in %v gives %v", v, l, member)
		}
	})
}

func TestLimits(t *testing.T) {
	huge := sl.Only(sl.Of(sl.MaxCount))
	if _, err := sl.Sum(t.Context(), huge, huge); !errors.Is(err, sl.ErrOverflow) {
		t.Errorf("a huge sum gives %v", err)
	}
	if _, err := sl.Of(1).Plus(1<<32, sl.Of(1<<32)); !errors.Is(err, sl.ErrOverflow) {
		t.Errorf("a huge multiple gives %v", err)
	}
	var choices []sl.Set
	for axis := range 13 {
		choices = append(choices, sl.Set{{}, {Base: sl.Unit(axis)}})
	}
	if _, err := sl.Sum(t.Context(), choices...); !errors.Is(err, sl.ErrTooLarge) {
		t.Errorf("8192 points give %v", err)
	}
	ctx, cancel := pace.Within(t.Context(), pace.Millisecond)
	defer cancel()
	if _, err := sl.Sum(ctx, choices...); !errors.Is(err, pace.ErrSpent) {
		t.Errorf("a small budget gives %v", err)
	}
}
