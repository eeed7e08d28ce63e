package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/bench/generate"
	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/astg"
	"github.com/reachsat/reachsat/frontends/source"
)

func checkNamed(t *testing.T, net *petri.Net, options check.Options, names ...string) []check.Result {
	t.Helper()
	properties, err := check.Named(names...)
	if err != nil {
		t.Fatal(err)
	}
	results, err := check.All(t.Context(), net, properties, options)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func TestCircuitsBeyondAnyPrefix(t *testing.T) {
	for _, net := range []*petri.Net{generate.MullerCircuit(100), generate.ArbiterTree(16)} {
		for _, r := range checkNamed(t, net, check.Options{Threads: 1}, check.DefaultNames(net)...) {
			if r.Verdict != check.Holds {
				t.Errorf("%s: %s is %v (%s)", net.Name, r.Property.Name, r.Verdict, r.Reason)
			}
		}
	}
}

func parseSTG(t *testing.T, text string) *petri.Net {
	t.Helper()
	net, _, err := astg.Read(&source.File{Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return net
}

// callers has dummies that fork into n calls, which get one handshake in any order, and that join before done+.
// Only a count of the handshakes tells whether another is due.
func callers(n int) string {
	var dummies, graph strings.Builder
	for i := range n {
		fmt.Fprintf(&dummies, " call%d return%[1]d", i)
		fmt.Fprintf(&graph, "go+ call%d\nfree call%[1]d\ncall%[1]d asked return%[1]d\nserved return%[1]d\nreturn%[1]d free done+\n", i)
	}
	return ".inputs go ack\n.outputs req done\n.dummy" + dummies.String() + "\n.graph\n" + graph.String() +
		"asked req+\nreq+ ack+\nack+ req-\nreq- ack-\nack- served\ndone+ go-\ngo- done-\ndone- go+\n.marking {free <done-,go+>}\n.end\n"
}

func TestCodingConflictBehindManyChoices(t *testing.T) {
	r := checkNamed(t, parseSTG(t, callers(40)), check.Options{Threads: 1}, "csc")[0]
	if r.Verdict != check.Violated || r.Engine != "simulation" {
		t.Errorf("csc is %v by %s (%s)", r.Verdict, r.Engine, r.Reason)
	}
}

func TestLevelsAreGuessedAgain(t *testing.T) {
	// A run meets one of the signals only, and both start high.
	const choice = ".outputs a b\n.graph\np a- b-\na- a+\nb- b+\n%s.marking {p}\n.end\n"
	for more, want := range map[string]check.Verdict{"": check.Holds, "b+ b+/1\n": check.Violated} {
		net := parseSTG(t, fmt.Sprintf(choice, more))
		if r := checkNamed(t, net, check.Options{Engine: "pdr"}, "consistency")[0]; r.Verdict != want {
			t.Errorf("with %q, consistency is %v (%s)", more, r.Verdict, r.Reason)
		}
	}
}

func TestGuessedLevelIsNotShown(t *testing.T) {
	// The runs end at the fault in a, before one shows that c starts high.
	net := parseSTG(t, ".outputs a b c\n.graph\np a+ b-\na+ a+/1\na+/1 c-\nc- c+\nb- b+\n.marking {p}\n.end\n")
	r := checkNamed(t, net, check.Options{Engine: "pdr", Threads: 1}, "consistency")[0]
	if c, _ := net.SignalNamed("c"); r.Verdict != check.Violated {
		t.Errorf("consistency is %v (%s)", r.Verdict, r.Reason)
	} else if code := r.Witnesses[0].Runs[0].Code; code[c] == petri.Low {
		t.Errorf("the levels are %v", code)
	}
}

func TestWitnessNeedsNoCompletePrefix(t *testing.T) {
	r := one(t, generate.ArbiterTree(16), reachText(t, `$P"r16_1" & $P"r31_1"`), check.Options{Engine: "prefix", Threads: 1})
	if r.Verdict != check.Violated {
		t.Errorf("it is %v (%s)", r.Verdict, r.Reason)
	}
}
