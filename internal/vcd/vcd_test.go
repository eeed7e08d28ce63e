package vcd

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
)

// parse returns the changes of each variable, as in "0:1 3:0", by its full name.
func parse(t *testing.T, text string) map[string]string {
	changes, paths, events := map[string]string{}, map[string]string{}, map[string]bool{}
	var scopes []string
	time, words := "0", strings.Fields(text)
	note := func(code, value string) {
		if !events[code] || time != "0" { // GTKWave gives even an event a first value
			changes[paths[code]] = strings.TrimSpace(changes[paths[code]] + " " + time + ":" + value)
		}
	}
	for i := 0; i < len(words); i++ {
		switch word := words[i]; {
		case word == "$dumpvars" || word == "$end":
		case word[0] == '$':
			switch word {
			case "$scope":
				scopes = append(scopes, words[i+2])
			case "$upscope":
				scopes = scopes[:len(scopes)-1]
			case "$var":
				path := strings.Join(scopes, ".") + "." + words[i+4]
				if _, taken := changes[path]; taken {
					t.Errorf("%s is declared twice", path)
				}
				paths[words[i+3]], events[words[i+3]], changes[path] = path, words[i+1] == "event", ""
			}
			for words[i] != "$end" {
				i++
			}
		case word[0] == '#':
			time = word[1:]
		case word[0] == 'b':
			i++
			note(words[i], fmt.Sprint(int64(source.Must(strconv.ParseUint(word[1:], 2, 64)))))
		default:
			note(word[1:], word[:1])
		}
	}
	return changes
}

// checkDump compares some variables with what they should be, and all with what GTKWave makes of them.
func checkDump(t *testing.T, m *load.Model, results []check.Result, want map[string]string) {
	var dump bytes.Buffer
	if err := Write(t.Context(), &dump, m, results); err != nil {
		t.Fatal(err)
	}
	got := parse(t, dump.String())
	for path, changes := range want {
		if got[path] != changes {
			t.Errorf("%s is %q, want %q in\n%s", path, got[path], changes, &dump)
		}
	}
	t.Run("gtkwave", func(t *testing.T) {
		if _, err := exec.LookPath("vcd2fst"); err != nil {
			t.Skip("needs vcd2fst")
		}
		file := filepath.Join(t.TempDir(), "dump")
		if err := os.WriteFile(file+".vcd", dump.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}
		source.Must(exec.CommandContext(t.Context(), "vcd2fst", file+".vcd", file+".fst").Output())
		if back := parse(t, string(source.Must(exec.CommandContext(t.Context(), "fst2vcd", file+".fst").Output()))); !maps.Equal(back, got) {
			t.Errorf("GTKWave reads\n%v\nin place of\n%v", back, got)
		}
	})
}

func read(name, text string) *load.Model {
	return source.Must(load.Read(strings.NewReader(text), name, ""))
}

func checked(t *testing.T, m *load.Model, options check.Options, names ...string) []check.Result {
	options.Threads = 1
	return source.Must(check.Model(t.Context(), m, source.Must(check.Named(names...)), options))
}

func replayed(t *testing.T, m *load.Model, name string, steps trace.Steps) check.Result {
	run := source.Must(trace.Play(t.Context(), m.Net, nil, trace.Script{Steps: steps}))
	return check.Result{Property: check.Property{Name: name}, Witnesses: []check.Witness{{Runs: []*trace.Run{run}}}}
}

func TestCodingConflict(t *testing.T) {
	m := source.Must(load.File("../../examples/vme.g", ""))
	checkDump(t, m, checked(t, m, check.Options{Shortest: true}, "csc", "consistency"), map[string]string{
		"csc.trace_1.dsr": "0:0 1:1 6:0 9:1", "csc.trace_1.dsw": "0:0", "csc.trace_2.dsr": "0:0 1:1", "csc.trace_2.ldtack": "0:0 3:1",
		"csc.trace_1.steps.dsr_plus": "1:1 9:1", "csc.trace_1.places.bus_idle": "0:1 1:0 8:1 9:0",
	})
}

func TestUnknownLevels(t *testing.T) {
	m := read("toggle.g", ".inputs a\n.outputs b\n.graph\np a~\na~ b-\nb- q\n.marking {p}\n.end\n")
	checkDump(t, m, []check.Result{replayed(t, m, "run", trace.Trace{0, 1}.Steps())}, map[string]string{"run.trace.a": "0:x", "run.trace.b": "0:1 2:0"})
}

func TestOddNamesAndLargeCounts(t *testing.T) {
	m := read("odd.net", "tr {$end} -> {a|b} {a b}*2 a_b_2*3 {1.x[0]}\n")
	result := replayed(t, m, `</script> "&`, trace.Steps{}.Repeat(1<<60, trace.Step{}))
	checkDump(t, m, []check.Result{result, result}, map[string]string{
		"script.trace.places.a_b":      "0:0 1:1 2:1152921504606846975 3:1152921504606846976",
		"script.trace.places.a_b_2":    "0:0 1:2 2:2305843009213693950 3:2305843009213693952",
		"script.trace.places.a_b_2_2":  "0:0 1:3 2:3458764513820540925 3:3458764513820540928",
		"script_2.trace.places._1_x_0": "0:0 1:1 2:1152921504606846975 3:1152921504606846976",
		"script_2.trace.steps.leap":    "0:0 2:1 3:0",
		"script_2.trace.steps.end":     "1:1 3:1",
	})
}

func TestProgram(t *testing.T) {
	m := read("flip.prog", "shared int[-1..1] n := 0\ninit: spawn(main);\nmain() {\n  n := -1\n  while (true) { skip }\n}")
	results := checked(t, m, check.Options{}, "termination")
	checkDump(t, m, results, map[string]string{
		"termination.trace.n": "0:0 1:-1", "termination.trace.steps.thread": "0:0 1:1", "termination.trace.steps.line": "0:0 1:4 2:5",
		"termination.trace.steps.loop": fmt.Sprintf("0:0 %d:1", len(results[0].Witnesses[0].Program.Stem)+1),
	})
}

func TestSeveralWitnessesAndNone(t *testing.T) {
	m := read("choice.net", "pl p (1)\ntr a p -> q\ntr b p -> q r\n")
	checkDump(t, m, checked(t, m, check.Options{Witnesses: 5}, "deadlock-freeness"), map[string]string{
		"deadlock_freeness.witness_1.trace.places.q": "0:0 1:1", "deadlock_freeness.witness_2.trace.places.q": "0:0 1:1",
	})
	checkDump(t, m, checked(t, m, check.Options{}, "safeness"), map[string]string{"reachsat.no_trace": "0:0"})
}

func TestCodesAreDistinct(t *testing.T) {
	seen := map[string]bool{}
	for n := range 20_000 {
		c := code(n)
		if seen[c] || strings.ContainsFunc(c, func(r rune) bool { return r <= '$' || r > '~' }) {
			t.Fatalf("variable %d has the code %q", n, c)
		}
		seen[c] = true
	}
}
