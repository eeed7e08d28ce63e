package check_test

import (
	"strings"
	"testing"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/reach"
)

// Each of these nets has led some unfolding-based checker to a wrong answer, or would lead a naive one.
func TestSoundnessTraps(t *testing.T) {
	const holds, violated = check.Holds, check.Violated
	for name, c := range map[string]struct {
		net, property string
		dummies       reach.Reading
		want          check.Verdict
		trace         string
	}{
		"a cut-off in conflict with one ordinary event": {
			net: ".dummy loop stop;.graph;a loop stop;loop a;stop b;.marking {a}", property: "deadlock-freeness", want: violated, trace: "stop",
		},
		"a conflict on the first condition": {
			net: ".dummy x y back;.graph;a x y;x b;y c;b back;back a;.marking {a}", property: `$P"b" & $P"c"`, want: holds,
		},
		"no cut-off in sight is no deadlock": {
			net: ".dummy x y z;.graph;a x;x y;y z;z a;.marking {a}", property: "deadlock-freeness", want: holds,
		},
		"a cut-off has never fired, though its transition can": {
			net: ".dummy x y;.graph;a x;x y;y a;.marking {a}", property: `exists e in E T"y" { $e }`, want: holds,
		},
		"one marking with two codes": {
			net: ".inputs s;.graph;a s~;s~ a;.marking {a}", property: `$S"s"`, want: violated, trace: "s~",
		},
		"an inconsistency that only a cut-off shows": {
			net: ".inputs s;.graph;a s+;s+ a;.marking {a}", property: "consistency", want: violated, trace: "s+",
		},
		"two edges of one signal that race": {
			net: ".inputs s;.graph;a s~;b s~/1;s~ c;s~/1 d;.marking {a b}", property: `$S"s" & $P"c" & $P"d"`, want: holds,
		},
		"dummies that lead past a cut-off": {
			net:      ".outputs x;.dummy d e f;.graph;a d x+;d b;b e;e c;c f;f a;.marking {a}",
			property: `$P"c" & ~@S"x"`, want: holds,
		},
		"events that dummies enable past a cut-off": {
			net:      ".outputs x;.dummy d e f;.graph;a d x+;d b;b e;e c;c f;f a;.marking {a}",
			property: `$P"c" & forall e in E S"x" { ~@e }`, dummies: reach.Through, want: holds,
		},
		"a state that a dummy reaches before an edge does": {
			net:      ".inputs s;.dummy d;.graph;a d s+;d b;s+ s-;s- b;.marking {a}",
			property: `$P"b"`, dummies: reach.Settled, want: violated, trace: "s+ s-",
		},
		"a second token on a place that nothing consumes": {
			net: ".dummy t u;.graph;a t;b u;t c;u c;.marking {a b}", property: "safeness", want: violated, trace: "t u",
		},
		"a second token that would restore the initial marking's bits": {
			net: ".dummy t;.graph;a t;t a c;.marking {a}", property: "safeness", want: violated, trace: "t t",
		},
		"two tokens from one arc": {
			net: ".dummy t;.graph;a t;t c(2);.marking {a}", property: "safeness", want: violated, trace: "t",
		},
		"two tokens at the start": {net: ".graph;a;.marking {a=2}", property: "safeness", want: violated},
		"an arc that needs two tokens": {
			net: ".dummy t;.graph;a t(2);t a;.marking {a}", property: "deadlock-freeness", want: violated,
		},
		"a transition with no arcs": {
			net: ".dummy t free;.graph;a t;t b;free;.marking {a}", property: "deadlock-freeness", want: holds,
		},
		"a transition with only an output": {
			net: ".dummy make;.graph;make a;.marking {}", property: "safeness", want: violated, trace: "make make",
		},
		"an edge with no arcs": {net: ".inputs s;.graph;s+;.marking {}", property: "consistency", want: violated, trace: "s+"},
		"the event of a toggle with no arcs": {
			net: ".inputs s;.graph;s~;.marking {}", property: "forall e in EVENTS { ~@e }", want: holds,
		},
		"a return to the initial marking": {
			net: ".dummy t;.graph;a t;t a;.marking {a}", property: "card EVENTS = 1 & CUTOFFS = EVENTS", want: violated,
		},
		"a smaller event for a marking that is found after a larger one": {
			net:      ".dummy x y join z direct;.graph;a x z;b y z;x join;y join;join m;z direct;direct m;.marking {a b}",
			property: `$P"m" & T CUTOFFS = {T"join"}`, want: violated, trace: "z direct",
		},
	} {
		t.Run(name, func(t *testing.T) {
			properties, err := check.Named(c.property)
			if err != nil {
				properties = []check.Property{reachText(t, c.property)}
			}
			net := stg(t, c.net)
			r := one(t, net, properties[0], check.Options{Engine: "prefix", Shortest: true, Dummies: c.dummies})
			if expectVerdict(t, r, c.want); c.want == violated {
				if got := strings.Join(r.Witnesses[0].Runs[0].Steps.Names(net), " "); got != c.trace {
					t.Errorf("the trace is %q, want %q", got, c.trace)
				}
			}
		})
	}
}
