package lasso_test

import (
	"strings"
	"testing"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/lasso"
	"github.com/reachsat/reachsat/frontends/trace"
)

const (
	day petri.Place = iota
	night
	job
)

const (
	dusk petri.Transition = iota
	dawn
	order
	work
	wait
)

// shop takes orders at night and works by day.
func shop(changes ...func(*petri.Builder)) lasso.Problem {
	b := petri.NewBuilder("shop")
	b.Place("day", 1)
	b.Place("night", 0)
	b.Place("job", 0)
	for _, name := range []string{"dusk", "dawn", "order", "work", "wait"} {
		b.Transition(name)
	}
	b.Arc(petri.In, dusk, day, 1)
	b.Arc(petri.Out, dusk, night, 1)
	b.Arc(petri.In, dawn, night, 1)
	b.Arc(petri.Out, dawn, day, 1)
	b.Arc(petri.Read, order, night, 1)
	b.Arc(petri.Out, order, job, 1)
	b.Arc(petri.Read, work, day, 1)
	b.Arc(petri.In, work, job, 1)
	for _, change := range changes {
		change(b)
	}
	net, _ := b.Build()
	duty := lasso.Duty{Pending: []petri.Place{job}, Ready: []petri.Place{day}, ServedBy: []petri.Transition{work}}
	return lasso.Problem{Net: net, Control: []petri.Place{day, night}, Duties: []lasso.Duty{duty}}
}

func steps(firings ...petri.Transition) trace.Steps { return trace.Trace(firings).Steps() }

func says(err error, want string) bool {
	return err == nil && want == "" || err != nil && want != "" && strings.Contains(err.Error(), want)
}

func TestCheck(t *testing.T) {
	for name, c := range map[string]struct {
		stem, loop trace.Steps
		fault      string
	}{
		"never pending":        {nil, steps(dusk, dawn), ""},
		"never ready":          {steps(dusk), steps(order), ""},
		"served":               {nil, steps(dusk, order, dawn, work), ""},
		"growing":              {steps(dusk).Repeat(1e12, steps(order)...), steps(order, order, dawn, work, dusk), ""},
		"left from the stem":   {steps(dusk, order, dawn), steps(wait), "not fair"},
		"due in a later round": {steps(dusk), steps(dawn, dusk, order), "not fair"},
		"served no times":      {steps(dusk, order, dawn), append(steps(wait), trace.Step{Loop: &trace.Loop{Body: steps(work)}}), "not fair"},
		"shrinking":            {steps(dusk, order, order, dawn), steps(work), "cannot repeat"},
		"elsewhere":            {nil, steps(dusk), "cannot repeat"},
		"empty":                {steps(dusk), nil, "is empty"},
		"blocked stem":         {steps(dawn), steps(wait), "in the stem"},
		"blocked loop":         {nil, steps(work), "in the loop"},
	} {
		if err := lasso.Check(shop(), lasso.Lasso{Stem: trace.Script{Steps: c.stem}, Loop: c.loop}); !says(err, c.fault) {
			t.Errorf("%s: got %v, want %q", name, err, c.fault)
		}
	}
}

func TestValidate(t *testing.T) {
	elsewhere := shop()
	elsewhere.Duties[0].Ready = []petri.Place{job}
	for fault, p := range map[string]lasso.Problem{
		"":                    shop(),
		"no inhibitor arcs":   shop(func(b *petri.Builder) { b.Arc(petri.Inhibit, wait, job, 1) }),
		"one initial marking": shop(func(b *petri.Builder) { b.Open(job, 1) }),
		"start with one":      shop(func(b *petri.Builder) { b.Mark(night, 1) }),
		"changes the number":  shop(func(b *petri.Builder) { b.Arc(petri.Out, wait, day, 1) }),
		"without serving it":  shop(func(b *petri.Builder) { b.Arc(petri.In, wait, job, 1) }),
		"no control place":    elsewhere,
	} {
		if err := p.Validate(); !says(err, fault) {
			t.Errorf("got %v, want %q", err, fault)
		}
	}
}

func TestReductionAcceptsOnlyFairLoops(t *testing.T) {
	p := shop()
	var all []petri.Transition
	for id := range petri.Transition(len(p.Net.Transitions)) {
		all = append(all, id)
	}
	r, err := lasso.Reduce(p, all)
	if err != nil {
		t.Fatal(err)
	}
	for text, fair := range map[string]bool{
		"stem_dusk start_loop loop_order":                                true,
		"start_loop loop_dusk loop_order loop_dawn loop_work":            true,
		"stem_dusk start_loop loop_dawn loop_dusk loop_order":            false,
		"stem_dusk stem_order stem_order stem_dawn start_loop loop_work": false,
		"start_loop": false,
	} {
		var firings trace.Trace
		for name := range strings.FieldsSeq(text) {
			step, _ := r.Net.TransitionNamed(name)
			firings = append(firings, step)
		}
		run, err := trace.Replay(r.Net, nil, firings)
		if err != nil || r.Target.HoldsIn(run.Marking) != fair || (lasso.Check(p, r.Lift(run.Steps)) == nil) != fair {
			t.Errorf("%s: %v; want fair: %v", text, err, fair)
		}
	}
}
