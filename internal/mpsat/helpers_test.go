package mpsat

import (
	"context"
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
)

// outcome is all that Workcraft sees of a call.
type outcome struct {
	status Status
	stderr string
	answer
}

// ask adds the output file to a command line.
func ask(t tester, args ...string) (o outcome) {
	t.Helper()
	var stdout, stderr strings.Builder
	output := filepath.Join(t.TempDir(), "solutions.xml")
	o.status = Run(t.Context(), append(args, output), &stdout, &stderr)
	o.stderr = stderr.String()
	text, err := os.ReadFile(output)
	if (err != nil) != (o.status == Failed) {
		t.Fatalf("status %d, and the output: %v", o.status, err)
	} else if err == nil {
		o.answer = parseAnswer(t, string(text))
	}
	return o
}

// askStored is like ask, in two calls: the first unfolds the net, which is the last argument.
func askStored(t tester, args ...string) outcome {
	t.Helper()
	var stderr strings.Builder
	last, stored := len(args)-1, filepath.Join(t.TempDir(), "unfolding.pnml")
	first := Run(t.Context(), []string{"-Up", "-j8", "-l", args[last], stored}, &stderr, &stderr)
	if first == Failed {
		return outcome{status: first, stderr: stderr.String()}
	}
	o := ask(t, append(args[:last:last], stored)...)
	o.status, o.stderr = max(o.status, first), stderr.String()+o.stderr
	return o
}

func parseAnswer(t tester, text string) (a answer) {
	t.Helper()
	if err := xml.Unmarshal([]byte(text), &a); err != nil {
		t.Fatal(err)
	}
	return a
}

func replay(t tester, net *petri.Net, names ...string) *trace.Run {
	t.Helper()
	var steps trace.Trace
	for _, name := range names {
		step, ok := net.TransitionNamed(name)
		if !ok {
			t.Fatalf("there is no transition %q", name)
		}
		steps = append(steps, step)
	}
	run, err := trace.Replay(net, nil, steps)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// continuedSignals replays each continuation, and lists their signals.
func continuedSignals(t tester, net *petri.Net, path xmlTrace) string {
	t.Helper()
	replay(t, net, path.names()...)
	var signals []string
	for _, way := range path.Continuations {
		steps := replay(t, net, slices.Concat(path.names(), way.names())...).Steps.Flat()[len(path.Steps):]
		if i := slices.IndexFunc(steps, func(step petri.Transition) bool { return !net.IsDummy(step) }); i != len(steps)-1 {
			t.Fatalf("%v is not some dummies and an edge", way.names())
		}
		signals = append(signals, net.Signals[net.Transitions[steps[len(steps)-1]].Signal].Name)
	}
	slices.Sort(signals)
	return fmt.Sprint(slices.Compact(signals))
}

func write(t tester, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "input")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// tester is a test or a draw of one.
type tester interface {
	rapid.TB
	Context() context.Context
	TempDir() string
}
