package mpsat

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/corpus"
)

// summary has what must agree with MPSAT, for each solution.
func summary(t *testing.T, net *petri.Net, a answer, withCost bool) (solutions []string) {
	t.Helper()
	for _, s := range a.Solutions {
		var paths []string
		for _, path := range s.Traces {
			paths = append(paths, continuedSignals(t, net, path))
		}
		if withCost {
			paths = append(paths, strconv.Itoa(s.Cost), s.Signal)
		} else {
			slices.Sort(paths)
		}
		solutions = append(solutions, fmt.Sprint(paths))
	}
	return solutions
}

func TestCorpusCalls(t *testing.T) {
	calls, err := os.ReadDir(corpus.Path(t, "mpsat-calls"))
	if err != nil || len(calls) < 66 {
		t.Fatalf("found %d calls: %v", len(calls), err)
	}
	for _, entry := range calls {
		t.Run(entry.Name(), func(t *testing.T) {
			dir := "mpsat-calls/" + entry.Name() + "/"
			args := strings.Fields(corpus.Text(t, dir+"args"))
			args = args[:len(args)-1]
			for i := range args {
				for _, file := range []string{"net.g", "assertion.txt"} {
					args[i] = strings.Replace(args[i], file, corpus.Path(t, dir+file), 1)
				}
			}
			compare(t, dir, args, ask(t, args...))
			compare(t, dir, args, askStored(t, args...))
		})
	}
}

func compare(t *testing.T, dir string, args []string, got outcome) {
	t.Helper()
	if want := strings.TrimSpace(corpus.Text(t, dir+"status")); strconv.Itoa(int(got.status)) != want {
		t.Fatalf("status %d, want %s: %s", got.status, want, got.stderr)
	}
	for line := range strings.Lines(corpus.Text(t, dir+"stderr")) {
		parsed := strings.HasPrefix(line, "Error:") || strings.Contains(line, "is dead")
		if parsed && !strings.Contains(got.stderr, strings.TrimSpace(line)+"\n") {
			t.Errorf("%q lacks %q", got.stderr, line)
		}
	}
	if got.status == Failed {
		return
	}
	net, want, shortest := corpus.Net(t, dir+"net.g"), parseAnswer(t, corpus.Text(t, dir+"expected.xml")), slices.Contains(args, "-f")
	ours := summary(t, net, got.answer, shortest)
	if !got.Successful || got.Message != want.Message || (len(ours) > 0) != (len(want.Solutions) > 0) {
		t.Errorf("%d solutions and %q, want %q", len(ours), got.Message, want.Message)
	}
	for _, theirs := range summary(t, net, want, shortest) {
		if !slices.Contains(ours, theirs) && shortest && len(ours) > 0 && got.Solutions[0].Cost == want.Solutions[0].Cost {
			// Two states are equally near, and MPSAT has taken the other.
			ours = summary(t, net, ask(t, append([]string{"-a10"}, args...)...).answer, shortest)
		}
		if !slices.Contains(ours, theirs) {
			t.Errorf("solutions %v lack %v", ours, theirs)
		}
	}
}

// builtIn has the modes that need no text from Workcraft, by the property's name in expected.tsv.
var builtIn = map[string]string{"deadlock_freeness": "-D", "csc": cscFlag, "usc": uscFlag, "normalcy": normalcyFlag}

// exported returns the .g file that Workcraft passes for a model, or "" if the corpus has none.
func exported(t *testing.T, model string) string {
	if name, ok := strings.CutSuffix(model, ".work"); ok {
		model = "exported/" + name + ".g"
	}
	path := corpus.Path(t, "stg/"+model)
	if _, err := os.Stat(path); err != nil {
		return ""
	}
	return path
}

func TestCorpusVerdicts(t *testing.T) {
	compared, rows, unreadable := 0, corpus.Table(t, "stg/expected.tsv"), map[string]bool{}
	for _, row := range rows {
		unreadable[row["file"]] = unreadable[row["file"]] || row["property"] == "parses" && row["verdict"] == "violated"
	}
	for _, row := range rows {
		net, flag, violated := exported(t, row["file"]), builtIn[row["property"]], row["verdict"] == "violated"
		if net == "" || unreadable[row["file"]] || strings.Contains(net, "inj_") || !violated && row["verdict"] != "holds" {
			continue
		}
		if row["property"] == "consistency" {
			got := ask(t, "-Fs="+corpus.Path(t, "mpsat-calls/vme--consistency--c8b024/assertion.txt"), net)
			if strings.Contains(got.stderr, "Error: the STG is inconsistent") != violated || len(got.Solutions) > 0 {
				t.Errorf("%v: %+v", row, got)
			}
		} else if flag != "" {
			compared++
			if got := ask(t, flag, net); got.status == Failed || (len(got.Solutions) > 0) != violated {
				t.Errorf("%v: %+v", row, got)
			}
		}
	}
	if compared < 400 {
		t.Errorf("only %d verdicts were compared", compared)
	}
}

func TestCorpusWithoutVerdict(t *testing.T) {
	for _, row := range corpus.Table(t, "stg/expected.tsv") {
		if row["verdict"] != "no_verdict" {
			continue
		}
		net := exported(t, row["file"])
		switch place, redundancy := strings.CutPrefix(row["property"], "place_redundancy "); {
		case redundancy:
			text := strings.Replace(corpus.Text(t, "mpsat-calls/vme--place_redundancy--e10ed3/assertion.txt"), "<d+,dtack+>", place, 1)
			if got := ask(t, "-F="+write(t, text), net); got.status != Failed || !strings.Contains(got.stderr, place) {
				t.Errorf("%v: %+v", row, got)
			}
		case strings.Contains(row["file"], "consistency_violation"):
			flag := cmp.Or(builtIn[row["property"]], "-Fs="+write(t, "true"))
			for _, got := range []outcome{ask(t, flag, net), askStored(t, flag, net)} {
				if got.status != Failed || !strings.Contains(got.stderr, "Error: the STG is inconsistent, signal ") {
					t.Errorf("%v: %+v", row, got)
				}
			}
		case !refusedByWorkcraft(corpus.Net(t, "stg/"+row["file"]), row["property"]):
			t.Errorf("%v is not accounted for", row)
		}
	}
}

// refusedByWorkcraft reports whether it gives up before it calls the verifier: on a net that is no STG, on a mutex
// whose request is a falling edge, and on the protocol of no mutex.
func refusedByWorkcraft(net *petri.Net, property string) bool {
	inverted := func(m petri.Mutex) bool {
		falls := func(t petri.Transition) bool { return net.Transitions[t].Edge == petri.Fall }
		byFall := func(a petri.Arc) bool {
			return a.Place != m.Place && slices.ContainsFunc(net.Places[a.Place].Producers, falls)
		}
		return slices.ContainsFunc(net.Places[m.Place].Consumers, func(t petri.Transition) bool { return slices.ContainsFunc(net.Transitions[t].Pre, byFall) })
	}
	return !net.STG || slices.ContainsFunc(net.Mutexes, inverted) || len(net.Mutexes) == 0 && property == "mutex_protocol"
}
