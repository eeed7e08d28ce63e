package reach

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/frontends/petri"
)

// arbiter has three clients, whose grants each take a token from the given place.
func arbiter(token func(client string) string) string {
	var graph, marking strings.Builder
	for _, c := range []string{"a", "b", "c"} {
		graph.WriteString(strings.NewReplacer("X", c, "TOKEN", token(c)).Replace(
			"idleX rX+\nrX+ gX+\nTOKEN gX+\ngX+ rX-\nrX- gX-\ngX- TOKEN idleX\n"))
		fmt.Fprintf(&marking, " idle%s", c)
		if !strings.Contains(marking.String(), token(c)) {
			marking.WriteString(" " + token(c))
		}
	}
	return ".inputs ra rb rc\n.outputs ga gb gc\n.graph\n" + graph.String() + ".marking {" + marking.String() + "}\n.end\n"
}

// reachableStates explores an STG whose signals all start low.
func reachableStates(net *petri.Net) []state {
	states := []state{{net.InitialMarking(), make([]bool, len(net.Signals))}}
	seen := map[string]bool{fmt.Sprint(states[0]): true}
	for i := 0; i < len(states); i++ {
		for t := range petri.Transition(len(net.Transitions)) {
			if !net.Enabled(states[i].marking, t) {
				continue
			}
			if next := states[i].fire(net, t); !seen[fmt.Sprint(next)] {
				seen[fmt.Sprint(next)] = true
				states = append(states, next)
			}
		}
	}
	return states
}

func isReachable(t *testing.T, model Model, text string) bool {
	e, states := expand(t, model, text), reachableStates(model.Net)
	for _, first := range states {
		for _, second := range states {
			if satisfies(e, atomValues(t, model.Net, first, second)) {
				return true
			}
		}
	}
	return false
}

// The texts are those of Khomenko's talk "A Usable Reachability Analyser", in its dialect.
func TestCaseStudies(t *testing.T) {
	models := map[string]string{
		"exclusive": arbiter(func(string) string { return "me" }),
		"careless":  arbiter(func(client string) string { return "own" + client }),
		// It rises twice, passes through its first code again, and stops.
		"faulty": ".inputs ra rb rc\n.outputs ga gb gc\n.graph\np15 ra+\nra+ ra-\nra- ga+\nga+ ga+/1\nga+/1 p16\n.marking {p15}\n.end\n",
	}
	for _, c := range []struct{ text, reachableIn string }{
		{`forall t in TRANSITIONS { exists p in pre t { ~$p } }`, "faulty"},
		{`forall t in TRANSITIONS { ~@t }`, "faulty"},
		{`exists s in SIGNALS { let Ts = tran s {
			$s & exists t in Ts s.t. is_plus t { @t } | ~$s & exists t in Ts s.t. is_minus t { @t } } }`, "faulty"},
		{`exists t1 in TRANSITIONS s.t. sig(t1) in LOCAL { @t1 &
			exists t2 in TRANSITIONS s.t. sig(t2)!=sig(t1) & |pre(t1)*(pre(t2)\post(t2))|!=0 { @t2 &
				forall t3 in tran(sig(t1))\{t1} s.t. |pre(t3)*(pre(t2)\post(t2))|=0 {
					exists p in pre(t3)\post(t2) { ~$p } } } }`, "exclusive"},
		{`forall s in SIGNALS { $s <-> $$s } & exists s in LOCAL { @s^@@s }`, "faulty"},
		{`let requests = TT "r[a-z]\\++\\(/[0-9]\\+\\)\\?" { forall t in TRANSITIONS\requests { ~@t } }
			& exists p in PLACES { $p ^ is_init p }`, "faulty"},
		{`let a = $S"ga", b = $S"gb", c = $S"gc" { a & b | b & c | a & c }`, "careless"},
		{`threshold[2]($S"ga", $S"gb", $S"gc")`, "careless"},
		{`let grants = SS "g[a-z]\\+" { threshold[2] g in grants { $g } }`, "careless"},
		{`threshold[2]($S"ra" & $S"ga", $S"rb" & $S"gb", $S"rc" & $S"gc")`, "careless"},
		{`let req = SS "r[a-z]\\+" { threshold[2] r in req { $r & $S("g" + (name r)[1..]) } }`, "careless"},
	} {
		for name, net := range models {
			for _, text := range []string{c.text, strings.ReplaceAll(c.text, `\\`, `\`)} {
				if got := isReachable(t, stg(t, net), text); got != (name == c.reachableIn) {
					t.Errorf("in the %s arbiter, reachable is %t for %s", name, got, text)
				}
			}
		}
	}
	if !isReachable(t, stg(t, models["faulty"]), `forall t in TRANSITIONS { ~@t } & (~$P"p15" | ~$P"p16")`) {
		t.Error("a stop with one of the two final places empty passes as proper termination")
	}
}
