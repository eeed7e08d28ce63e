package lasso_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/check"
	finder "github.com/reachsat/reachsat/check/internal/lasso"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/lasso"
	"github.com/reachsat/reachsat/internal/pace"
)

// sketch builds a problem from the initial tokens and rules such as "a 2*b > c", all separated by semicolons.
// Places in capitals are the control. Each duty is a place, and where it is ready.
// The consumers of the place serve it, unless it starts with "!".
func sketch(text string, duties ...string) lasso.Problem {
	var p lasso.Problem
	b, places := petri.NewBuilder("sketch"), map[string]petri.Place{}
	arcs := func(list string) (arcs []petri.Arc) {
		for name := range strings.FieldsSeq(list) {
			weight := int64(1)
			if factor, rest, ok := strings.Cut(name, "*"); ok {
				weight, _ = strconv.ParseInt(factor, 10, 64)
				name = rest
			}
			if _, ok := places[name]; !ok {
				if places[name] = b.Place(name, 0); name[0] <= 'Z' {
					p.Control = append(p.Control, places[name])
				}
			}
			arcs = append(arcs, petri.Arc{Place: places[name], Weight: petri.Tokens(weight)})
		}
		return arcs
	}
	parts := strings.Split(text, ";")
	for _, a := range arcs(parts[0]) {
		b.Mark(a.Place, a.Weight)
	}
	for i, rule := range parts[1:] {
		t := b.Transition(fmt.Sprint("t", i))
		for kind, side := range strings.Split(rule, ">") {
			for _, a := range arcs(side) {
				b.Arc(petri.ArcKind(kind), t, a.Place, a.Weight)
			}
		}
	}
	p.Net, _ = b.Build()
	for _, text := range duties {
		named := arcs(strings.TrimPrefix(text, "!"))
		duty := lasso.Duty{Pending: []petri.Place{named[0].Place}, ServedBy: p.Net.Places[named[0].Place].Consumers}
		if text[0] == '!' {
			duty.ServedBy = nil
		}
		for _, a := range named[1:] {
			duty.Ready = append(duty.Ready, a.Place)
		}
		p.Duties = append(p.Duties, duty)
	}
	return p
}

type example struct {
	name    string
	problem lasso.Problem
	fair    bool
}

func examples() []example {
	const plenty = "1000000000000*"
	return []example{
		{"a step that needs nothing", sketch("; >"), true},
		{"a long run that ends", sketch(plenty + "a; a > b; b > c"), false},
		{"a loop that leaks", sketch(plenty + "a; 3*a > b; b > 2*a"), false},
		{"a loop that leaks by way of the control", sketch("P " + plenty + "a; P 2*a > Q; Q > P a"), false},
		{"a loop that breaks even", sketch(plenty + "a; 3*a > 2*b; 4*b > 6*a"), true},
		{"a loop after a pump", sketch("P; P > P a; P > Q; Q 1000*a > Q 1000*a", "!P"), true},
		{"a stop that must come", sketch("P a stop; P a > P a; P stop > Q", "stop"), false},
		{"a stop that is never ready", sketch("P a stop; P a > P a; Q stop > Q", "stop Q"), true},
		{"a stop that is ready now and then", sketch("P stop; P > Q; Q > P; Q stop > R", "stop Q"), false},
		{"a stop that can be avoided", sketch("P stop; P > Q; Q > P; P > S; S > P; Q stop > R", "stop Q"), true},
		{"a backlog that grows", sketch("a; a > a 2*job; job a > a 2*job", "a", "job"), true},
		{"a backlog that nothing serves", sketch("a; a > a job", "job"), false},
		{"a lock whose holder must run", sketch("F a stop; F a > F a job; T a > T a job; F job > T held; T held > F; F stop > E", "held", "stop F"), false},
		{"tokens that are never together", sketch("P a; P > P x; P > Q; Q a > Q b; Q b x > Q a; Q a b > Q a b", "!P"), false},
		{"a last state that supplies itself", sketch("P a; P a > Q; Q > P; Q > Q b; Q b > Q", "b"), true},
		{"a last state that supplies a step without control", sketch("P a; P a > Q; Q > P; Q > Q b; b >", "b"), true},
		{"an odd one left over", sketch("P a; P > P 2*a; P > Q; Q 2*a > Q; Q > Q", "!P", "a"), false},
		{"an even number", sketch("P 2*a; P > P 2*a; P > Q; Q 2*a > Q; Q > Q", "!P", "a"), true},
	}
}

func TestExamples(t *testing.T) {
	for _, e := range examples() {
		for name, way := range map[string]struct {
			find    finder.Finder
			options check.Options
		}{
			"all":           {finder.Find, check.Options{Threads: 1}},
			"cycles":        {finder.Lines()["cycles"], check.Options{Threads: 1}},
			"threads":       {finder.Find, check.Options{Threads: 4}},
			"little memory": {finder.Find, check.Options{Threads: 1, Memory: 8 << 20}},
		} {
			t.Run(e.name+"/"+name, func(t *testing.T) {
				answer, err := within(1e6*pace.Second, way.options, way.find, e.problem)
				if err != nil || (answer.Lasso != nil) != e.fair {
					t.Fatalf("got %v, %v; want a lasso: %v", answer.Lasso, err, e.fair)
				}
			})
		}
	}
}

func TestLassosAreShort(t *testing.T) {
	p := sketch("P a; P a > P a b; P b > P c; P c > P; P 3*c > Q; Q a > Q a d; Q d > Q; Q b > Q; Q c > Q", "!P", "b", "c", "d")
	answer, err := within(pace.Second, check.Options{Threads: 1}, finder.Find, p)
	if err != nil || answer.Lasso.Stem.Steps.Len() > 8 || answer.Lasso.Loop.Len() > 3 {
		t.Errorf("got %v, %v", answer.Lasso, err)
	}
}

func TestOpenProblemSaysWhatIsRuledOut(t *testing.T) {
	p := sketch("P a; P > P 2*a; P > Q; Q 2*a > Q; Q > Q", "!P", "a")
	_, err := within(20*pace.Millisecond, check.Options{Threads: 1, Engine: "walk"}, finder.Find, p)
	if !errors.Is(err, pace.ErrSpent) || !strings.Contains(err.Error(), "all but 1 of the 4 transitions") {
		t.Errorf("got %v", err)
	}
}

// relay has a pipeline of tasks, each of which changes the state of the control in any state.
func relay(states, tasks int, last string) lasso.Problem {
	rules, duties := []string{"Q0 a0"}, []string{}
	for task := range tasks {
		next := fmt.Sprint("a", task+1)
		if task == tasks-1 {
			next = last
		}
		for q := range states {
			rules = append(rules, fmt.Sprintf("Q%d a%d > Q%d %s", q, task, (q*7+task+1)%states, next))
		}
		duties = append(duties, fmt.Sprint("a", task))
	}
	return sketch(strings.Join(rules, ";"), duties...)
}

func BenchmarkFind(b *testing.B) {
	large := []example{
		{"ends", relay(1000, 100, ""), false},
		{"repeats", relay(1000, 100, "a0"), true},
		{"grows", relay(100, 30, "a0 a5"), true},
	}
	for _, e := range slices.Concat(examples(), large) {
		b.Run(e.name, func(b *testing.B) {
			for b.Loop() {
				if answer, err := within(10*pace.Second, check.Options{Threads: 1}, finder.Find, e.problem); err != nil || (answer.Lasso != nil) != e.fair {
					b.Fatal(answer, err)
				}
			}
		})
	}
}
