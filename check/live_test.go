package check

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/oracle"
)

// eventTexts says of each text whether it can do without events.
var eventTexts = []struct {
	text      string
	rewritten bool
}{
	{`card T EVENTS < card TRANSITIONS`, true},
	{`card (SIGNALS \ S EVENTS) = 1`, true},
	{`exists e in EVENTS { is_dummy e }`, true},
	{`forall t in TRANSITIONS * T E LOCAL { ~@t }`, true},
	{`forall t in TRANSITIONS { ~@t | exists e in E t { is_plus e & T e = t } }`, true},
	{`exists s in SIGNALS \ DUMMY { let Es = E s { exists e in Es s.t. is_plus e { @e } & exists e in Es s.t. is_minus e { @@e } } }`, true},
	{`~exists e in E INPUTS s.t. S e != S 0 { @e } ^ $P 0`, true},
	{`forall p in PLACES s.t. is_init p { ~$p | forall e in E post p \ CUTOFFS { ~$e } } & ~$P 0`, true},
	{`exists p in PLACES { forall e in E post p { ~$e } ^ $p & is_init p }`, true},
	{`card EVENTS = card TRANSITIONS`, false},
	{`card T CUTOFFS = 1`, false},
	{`forall e in EVENTS { @e }`, false},
	{`exists e in EVENTS { @e & $P 0 }`, false},
	{`exists e in EVENTS s.t. is_init e { ~@T e }`, false},
	{`exists e in EVENTS, f in EVENTS s.t. e != f { T e = T f }`, false},
	{`exists e in EVENTS { exists f in EVENTS { @e } }`, false},
	{`forall e in E TRANSITIONS s.t. is_plus e { ~$e } & ~$P 0`, false},
	{`let Es = EVENTS { card T Es < card Es }`, false},
	{`card T EVENTS > 1 & tokens P 0 = 0`, false},
	{`exists c in CONDITIONS { ~$c } & is_empty T EVENTS`, false},
}

func TestWithoutEventsKeepsVerdicts(t *testing.T) {
	var properties []Property
	for _, c := range eventTexts {
		p, err := Reach(c.text, &source.File{Text: c.text})
		if err != nil {
			t.Fatal(err)
		} else if q := p.WithoutEvents(); (q.spec != p.spec) != c.rewritten {
			t.Errorf("%s is rewritten: %v", c.text, !c.rewritten)
		} else if c.rewritten {
			properties = append(properties, p, q)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		net := oracle.Net(t, oracle.Shape{STG: true})
		pair := properties[2*rapid.IntRange(0, len(properties)/2-1).Draw(t, "text"):][:2]
		options := Options{Shortest: true, Threads: 1, Dummies: rapid.SampledFrom([]reach.Reading{reach.Direct, reach.Through, reach.Settled}).Draw(t, "dummies")}
		results, err := All(t.Context(), net, pair, options)
		if err != nil {
			t.Fatal(err)
		}
		var outcomes [2]string
		for i, r := range results {
			steps := 0
			for _, w := range r.Witnesses {
				for _, run := range w.Runs {
					steps += int(run.Steps.Len())
				}
			}
			outcomes[i] = fmt.Sprint(r.Verdict, steps)
		}
		if outcomes[0] != outcomes[1] || strings.HasPrefix(outcomes[0], "unknown") {
			t.Fatalf("%s: %v in\n%s", pair[0].Name, outcomes, oracle.Describe(net))
		}
	})
}

func TestSearchLive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net := oracle.Net(t, oracle.Shape{STG: true})
		ctx, s, err := openSession(context.Background(), net, Options{Engine: "explicit", Threads: 1})
		if err != nil {
			t.Fatal(err)
		}
		defer s.close()
		live, err := s.searchLive(ctx)
		want := make([]bool, len(net.Transitions))
		for _, state := range oracle.Explore(net, 1<<20).States {
			for fired := range petri.Transition(len(want)) {
				want[fired] = want[fired] || state.Next[fired] != nil
			}
		}
		if err != nil || fmt.Sprint(live) != fmt.Sprint(want) {
			t.Fatalf("%v, %v, want %v in\n%s", live, err, want, oracle.Describe(net))
		}
	})
}

func TestOpenStartSuppliesTokens(t *testing.T) {
	b := petri.NewBuilder("")
	p := b.Place("p", 0)
	b.Open(p, 1)
	b.Arc(petri.In, b.Transition("t"), p, 1)
	net, err := b.Build()
	if err != nil {
		t.Fatal(err)
	} else if unsupplied(net)[0] {
		t.Error("t is dead, though p may start with a token")
	}
}
