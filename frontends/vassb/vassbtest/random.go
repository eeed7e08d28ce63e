package vassbtest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/vassb"
)

type drawing struct {
	*rand.Rand
	*vassb.System
	periods bool
}

// Random draws a small system. Half have edges at random. The others follow a run in which several balloons overtake
// each other and tokens are used as soon as they come, which is where shifting them can go wrong.
func Random(r *rand.Rand) *vassb.System {
	d := &drawing{r, &vassb.System{
		Counters: []string{"a", "b", "c"}[:1+r.IntN(3)], BalloonCounters: []string{"x", "y", "z"}[:1+r.IntN(3)],
		BalloonStates: []string{"r", "s", "u", "v"}[:1+r.IntN(4)],
	}, r.IntN(4) > 0}
	if d.Initial = d.vector(len(d.Counters), 0, 1); r.IntN(2) == 0 {
		d.scatter()
	} else {
		d.follow()
	}
	return d.System
}

// Text returns the file of a system.
func Text(s *vassb.System) string {
	var text strings.Builder
	if err := vassb.Write(&text, s); err != nil {
		return err.Error()
	}
	return text.String()
}

func (d *drawing) vector(axes int, least, most int64) semilinear.Vector {
	counts := make([]int64, axes)
	for i := range counts {
		if d.IntN(4) > 0 {
			counts[i] = least + d.Int64N(most-least+1)
		}
	}
	return semilinear.Of(counts...)
}

func (d *drawing) state() vassb.State {
	d.States = append(d.States, fmt.Sprint("q", len(d.States)))
	return vassb.State(len(d.States) - 1)
}

func (d *drawing) add(from, to vassb.State, e vassb.Edge) {
	e.Name, e.From, e.To = fmt.Sprint("t", len(d.Edges)), from, to
	d.Edges = append(d.Edges, e)
}

func (d *drawing) balloonState() vassb.BalloonState {
	return vassb.BalloonState(d.IntN(len(d.BalloonStates)))
}

func (d *drawing) inflation() vassb.Edge {
	e := vassb.Edge{Action: vassb.Inflate, After: d.balloonState()}
	for range 1 + d.IntN(4)/3 {
		l := semilinear.Linear{Base: d.vector(len(d.BalloonCounters), 0, d.Int64N(3))}
		for n := 1 + d.IntN(2); d.periods && n > 0; n-- {
			l.Periods = append(l.Periods, d.vector(len(d.BalloonCounters), 1, 1+d.Int64N(2)))
		}
		e.Contents = append(e.Contents, l)
	}
	return e
}

func (d *drawing) deflation(before vassb.BalloonState) vassb.Edge {
	return vassb.Edge{Action: vassb.Deflate, Before: before, After: d.balloonState(), Source: d.IntN(len(d.BalloonCounters)), Into: d.IntN(len(d.Counters))}
}

func (d *drawing) scatter() {
	for range 1 + d.IntN(4) {
		d.state()
	}
	for i := range 4 + d.IntN(7) {
		e := vassb.Edge{Change: d.vector(len(d.Counters), -2, 1)}
		switch choice := d.IntN(10); {
		case choice == 0 || i == 0:
			e = d.inflation()
		case choice < 4:
			e = d.deflation(d.balloonState())
		case choice < 6:
			e = vassb.Edge{Action: vassb.Burst, Before: d.balloonState()}
		}
		d.add(vassb.State(d.IntN(min(i+1, len(d.States)))), vassb.State(d.IntN(len(d.States))), e)
	}
	for range 1 + d.IntN(4)/3 {
		d.Targets = append(d.Targets, vassb.Target{State: vassb.State(d.IntN(len(d.States))), Where: d.condition(2)})
	}
}

func (d *drawing) condition(depth int) vassb.Condition {
	switch choice := d.IntN(8); {
	case depth == 0 || choice > 3:
		return vassb.Condition{Connective: vassb.Compare, Sum: d.sum(2), Relation: linear.Relation(max(d.IntN(5), d.IntN(3))), Bound: d.Int64N(5)}
	case choice == 0:
		return vassb.Condition{Connective: vassb.Not, Operands: []vassb.Condition{d.condition(depth - 1)}}
	default:
		return vassb.Condition{Connective: vassb.Connective(choice / 3), Operands: []vassb.Condition{d.condition(depth - 1), d.condition(depth - 1)}}
	}
}

func (d *drawing) sum(depth int) (sum vassb.Sum) {
	for range 1 + d.IntN(2) {
		t := vassb.Term{Factor: []int64{1, 1, 2, -1}[d.IntN(4)]}
		if depth > 0 && d.IntN(6) == 0 {
			t.Remainder = &vassb.Remainder{Sum: d.sum(depth - 1), Constant: d.Int64N(5) - 2, Modulus: 2 + d.Int64N(3)}
		} else {
			t.Counter = d.IntN(len(d.Counters))
		}
		sum = append(sum, t)
	}
	return sum
}

// follow makes a line of edges from a run, a target near its end, and perhaps a way back.
func (d *drawing) follow() {
	var alive []balloon
	at, counters, inflation := d.state(), contents{}.plus(d.Initial), d.inflation()
	take := func(e vassb.Edge) {
		next := d.state()
		d.add(at, next, e)
		at = next
	}
	into := []int{d.IntN(len(d.Counters)), d.IntN(len(d.Counters)), d.IntN(len(d.Counters))}
	for range 1 + d.IntN(3) {
		l := inflation.Contents[d.IntN(len(inflation.Contents))]
		b := balloon{inflation.After, contents{}.plus(l.Base)}
		for n := d.IntN(3); n > 0 && d.periods; n-- {
			b.holds = b.holds.plus(l.Periods[d.IntN(len(l.Periods))])
		}
		take(inflation)
		alive = append(alive, b)
	}
	for len(alive) > 0 {
		i := d.IntN(len(alive))
		b := &alive[i]
		if d.IntN(6) == 0 || b.holds == (contents{}) && d.IntN(2) == 0 {
			take(vassb.Edge{Action: vassb.Burst, Before: b.state})
			alive = slices.Delete(alive, i, i+1)
			continue
		}
		e := d.deflation(b.state)
		e.Into = into[e.Source]
		take(e)
		counters[e.Into] += b.holds[e.Source]
		if b.state, b.holds[e.Source] = e.After, 0; counters[e.Into] > 0 && d.IntN(2) == 0 {
			take(vassb.Edge{Change: semilinear.Vector{{Axis: e.Into, Count: -counters[e.Into]}}})
			counters[e.Into] = 0
		}
	}
	target := vassb.Target{State: at}
	for c := range d.Counters {
		target.Where.Operands = append(target.Where.Operands, vassb.Comparison(c, linear.Equal, counters[c]+d.Int64N(4)/3*(2*d.Int64N(2)-1)))
	}
	d.Targets = []vassb.Target{target}
	for range d.IntN(3) {
		d.add(at, vassb.State(d.IntN(2)*d.IntN(len(d.States))), vassb.Edge{Change: d.vector(len(d.Counters), -1, 0)})
	}
}
