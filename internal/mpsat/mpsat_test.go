package mpsat

import (
	"bufio"
	"context"
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/bench/generate"
	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/astg"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/oracle"
)

// draw lends the folders of a test to its draws.
type draw struct {
	*rapid.T
	test *testing.T
}

func (d draw) TempDir() string { return d.test.TempDir() }

// randomNet returns a small STG as its file reads, and that file.
func (d draw) randomNet() (*petri.Net, string) {
	drawn := oracle.Net(d.T, oracle.Shape{STG: true, Wild: rapid.IntRange(0, 4).Draw(d.T, "wild") == 4})
	for t := range drawn.Transitions {
		info := &drawn.Transitions[t]
		info.Name = fmt.Sprintf("%s%s/%d", drawn.Signals[info.Signal].Name, [...]string{petri.Rise: "+", petri.Fall: "-", petri.Toggle: "~"}[info.Edge], t+1)
	}
	text := spell(d, drawn)
	d.Log(text)
	net, _, err := astg.Read(&source.File{Text: text})
	if err != nil {
		d.Fatal(err)
	}
	return net, write(d, text)
}

func spell(t tester, net *petri.Net) string {
	var text strings.Builder
	w := bufio.NewWriter(&text)
	astg.Write(w, net)
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

var faultWithTraces = regexp.MustCompile(`Error: the (?:net is not safe, place|STG is inconsistent, signal) (.*?); .*:\n((?:.+\n)+)$`)

// checkFault compares an error with the states of the net, and replays its traces.
func (d draw) checkFault(graph *oracle.Graph, stderr string) {
	if !graph.Safe() && strings.Contains(stderr, "initial marking") || strings.Contains(stderr, "empty preset") {
		return
	}
	found := faultWithTraces.FindStringSubmatch(stderr)
	if found == nil || strings.Contains(stderr, "not safe") == graph.Safe() {
		d.Fatalf("safe: %v; %s", graph.Safe(), stderr)
	}
	net, implied := graph.Net, map[petri.Level]bool{}
	signal, _ := net.SignalNamed(found[1])
	for line := range strings.Lines(found[2]) {
		run := replay(d, net, strings.Split(strings.TrimSpace(line), ", ")...)
		if place, _ := net.PlaceNamed(found[1]); !graph.Safe() {
			if run.Marking[place] < 2 {
				d.Fatalf("no second token: %s", stderr)
			}
			return
		}
		start := map[petri.Edge]petri.Level{petri.Rise: petri.Low, petri.Fall: petri.High}
		for _, t := range run.Steps.Flat() {
			if info := net.Transitions[t]; info.Signal == signal {
				implied[start[info.Edge]] = true
				start[petri.Rise], start[petri.Fall] = start[petri.Fall], start[petri.Rise]
			}
		}
	}
	if implied[net.Signals[signal].Declared] = true; !implied[petri.Low] || !implied[petri.High] {
		d.Fatalf("the traces show no inconsistency: %s", stderr)
	}
}

// checkContinuations requires one for each excited transition of a signal.
func (d draw) checkContinuations(graph *oracle.Graph, path xmlTrace) {
	continuedSignals(d, graph.Net, path)
	state := graph.Follow(replay(d, graph.Net, path.names()...).Steps.Flat())
	for t := range petri.Transition(len(graph.Net.Transitions)) {
		name := graph.Net.Transitions[t].Name
		listed := slices.ContainsFunc(path.Continuations, func(way xmlTrace) bool { return way.Steps[len(way.Steps)-1].Transition == name })
		if listed != (!graph.Net.IsDummy(t) && graph.Excited(state, t)) {
			d.Fatalf("%s is listed after %v: %v", name, path.names(), listed)
		}
	}
}

func TestRandomNets(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		d := draw{rt, t}
		net, file := d.randomNet()
		graph := oracle.Explore(net, 5000)
		if !graph.Complete && graph.FirstUnsafe() == nil {
			d.Skip("too many states")
		}
		m := rapid.SampledFrom(slices.DeleteFunc(modes(), func(m mode) bool { return m.standard == "" })).Draw(rt, "mode")
		got := ask(d, m.flag, rapid.SampledFrom([]string{"-f", "-a3", "-l"}).Draw(rt, "option"), file)
		if got.status == Failed {
			d.checkFault(graph, got.stderr)
			return
		}
		properties, _ := check.Named(m.standard)
		want, err := check.All(d.Context(), net, properties, check.Options{Engine: "explicit"})
		if err != nil || !graph.Safe() || want[0].Verdict == check.Unknown || want[0].Reachable != (len(got.Solutions) > 0) {
			d.Fatalf("%+v, want %+v, %v", got, want, err)
		}
		for _, s := range got.Solutions {
			if (s.Signal != "") != (m.flag == cscFlag || m.flag == normalcyFlag) {
				d.Fatalf("the signal is %q", s.Signal)
			} else if m.flag != normalcyFlag {
				d.checkContinuations(graph, s.Traces[0])
			}
		}
	})
}

func TestNamesStayText(t *testing.T) {
	const name = `a"/><solution x='&amp;]]>` + "\n"
	want := answer{Message: name, Solutions: []xmlSolution{{Signal: name, Traces: []xmlTrace{{Steps: []xmlStep{{name}}}}}}}
	var text strings.Builder
	if err := want.writeXML(&text); err != nil || !strings.HasPrefix(text.String(), xml.Header) {
		t.Fatal(text.String(), err)
	}
	got := parseAnswer(t, text.String())
	if len(got.Solutions) != 1 || got.Message != name || got.Solutions[0].Signal != name || got.Solutions[0].Traces[0].names()[0] != name {
		t.Errorf("%+v", got)
	}
}

func TestVerdictOutlivesTheSearchForBetterWitnesses(t *testing.T) {
	net, _, err := astg.Read(&source.File{Text: ".dummy t\n.graph\np t\nt q\n.marking {p}\n.end\n"})
	if err != nil {
		t.Fatal(err)
	}
	deadlock, _ := check.Named("deadlock-freeness")
	results, err := check.All(t.Context(), net, deadlock, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	ended, end := context.WithCancel(t.Context())
	end()
	var stderr strings.Builder
	c := &call{arguments: arguments{shortest: true}, net: net, stderr: &stderr}
	witnesses, err := c.improve(ended, &results[0], 0)
	if err != nil || len(witnesses) != 1 || c.status != Warned || !strings.Contains(stderr.String(), "may be a shorter solution") {
		t.Errorf("%d witnesses, status %d, %q, %v", len(witnesses), c.status, &stderr, err)
	}
}

func TestEventsOfACircuitBeyondAnyPrefix(t *testing.T) {
	net := write(t, spell(t, generate.MullerCircuit(100)))
	for text, solutions := range map[string]int{
		`T EVENTS != TRANSITIONS`: 0,
		`exists s in SIGNALS { $s & exists e in E s s.t. is_plus e { @e } }`:  0,
		`exists s in SIGNALS { $s & exists e in E s s.t. is_minus e { @e } }`: 1,
	} {
		if got := askStored(t, "-Fs="+write(t, text), net); got.status != Finished || len(got.Solutions) != solutions {
			t.Errorf("%s: %+v", text, got)
		}
	}
}

func TestOtherFormatsAreRefusedPlainly(t *testing.T) {
	for _, text := range []string{"<?xml version=\"1.0\"?>", "PK\x03\x04\x14\x00"} {
		path := filepath.Join(t.TempDir(), "model")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if o := ask(t, "-D", path); o.status != Failed || !strings.Contains(o.stderr, "neither a .g file") {
			t.Errorf("%q: status %d, %s", text, o.status, o.stderr)
		}
	}
}
