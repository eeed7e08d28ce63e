package main

import (
	"encoding/json"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/dimacs"
	"github.com/reachsat/reachsat/encode/opb"
	"github.com/reachsat/reachsat/encode/smtlib"
	"github.com/reachsat/reachsat/frontends/load"
)

// folder runs the command among some files.
type folder struct {
	*testing.T
	dir string
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f folder) put(name, text string) string {
	if err := os.WriteFile(f.path(name), []byte(text), 0o600); err != nil {
		f.Fatal(err)
	}
	return name
}

func (f folder) get(name string) string {
	text, err := os.ReadFile(f.path(name))
	if err != nil {
		f.Fatal(err)
	}
	return string(text)
}

func (f folder) run(want status, args ...string) (stdout, stderr string) {
	f.Helper()
	var out, messages strings.Builder
	cmd := exec.Command("reachsat", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = f.dir, &out, &messages
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != int(want) {
		f.Fatalf("%.200q: %v, want %v\n%.500s%.500s", args, err, want, &out, &messages)
	}
	return out.String(), messages.String()
}

// TestNamesStayText gives one odd name to a net, a place, a transition, and a formula about them.
func TestNamesStayText(t *testing.T) {
	for _, name := range []string{
		"a|b", "</script>", "=1+1", `a"b`, `"a"`, `a\`, `\n`, "a\nb", "*/", "-->", "a&amp;b", "é ß", "(a)*2", "#;%", "{}", "\x1b[2J",
	} {
		for output, test := range map[string]func(folder, string){
			"text": nameInText, "json": nameInJSON, "mcc": nameInContestLine, "convert": nameInConversions,
			"prefix": nameInPrefixes, "export": nameInExports, "proof": nameInProofs,
		} {
			t.Run(fmt.Sprintf("%s/%+q", output, name), func(t *testing.T) {
				f := folder{t, t.TempDir()}
				braced := "{" + strings.NewReplacer(`\`, `\\`, "{", `\{`, "}", `\}`).Replace(name) + "}"
				f.put("m.net", fmt.Sprintf("net %s\npl start (1)\ntr %[1]s start -> %[1]s\n", braced))
				for file, tokens := range map[string]int{"one.xml": 1, "two.xml": 2} {
					f.put(file, fmt.Sprintf(`<property-set><property><id>%s</id><formula><exists-path><finally><integer-le>
						<integer-constant>%d</integer-constant><tokens-count><place>%[1]s</place></tokens-count>
						</integer-le></finally></exists-path></formula></property></property-set>`, html.EscapeString(name), tokens))
				}
				test(f, name)
			})
		}
	}
}

func (f folder) lines(text string, want int) []string {
	f.Helper()
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	if len(lines) != want || strings.ContainsFunc(strings.Join(lines, ""), unicode.IsControl) {
		f.Fatalf("got %q, want %d printable lines", text, want)
	}
	return lines
}

func nameInText(f folder, name string) {
	out, _ := f.run(statusHolds, "check", "m.net", "-f", "one.xml")
	lines := f.lines(out, 3)
	marking := strings.TrimPrefix(lines[2], "  marking: ")
	if marking != strconv.Quote(name) && (marking != name || strings.ContainsAny(name, `=" `)) {
		f.Errorf("the marking is %s", marking)
	}
	if again, _ := f.run(statusHolds, "replay", "m.net", f.put("trace", lines[1])); f.lines(again, 2)[1] != lines[2][2:] {
		f.Errorf("the replay gives %s", again)
	}
	_, blocked := f.run(statusViolated, "replay", "m.net", f.put("twice", strings.Repeat(lines[1]+"\n", 2)))
	f.lines(blocked, 1)
}

func (f folder) wantWitness(output, name string) {
	f.Helper()
	var result struct {
		Traces []struct {
			Steps   []string
			Marking map[string]int
		}
	}
	if err := json.Unmarshal([]byte(f.lines(output, 1)[0]), &result); err != nil || len(result.Traces) != 1 ||
		!slices.Equal(result.Traces[0].Steps, []string{name}) || result.Traces[0].Marking[name] != 1 {
		f.Errorf("got %s: %v", output, err)
	}
}

func nameInJSON(f folder, name string) {
	out, _ := f.run(statusHolds, "check", "m.net", "-f", "one.xml", "--json")
	f.wantWitness(out, name)
	out, _ = f.run(statusHolds, "replay", "m.net", f.put("trace", out), "--json")
	f.wantWitness(out, name)
}

func nameInContestLine(f folder, _ string) {
	out, _ := f.run(statusHolds, "check", "m.net", "-f", "one.xml", "--mcc")
	if fields := strings.Fields(f.lines(out, 1)[0]); fields[2] != "TRUE" {
		f.Errorf("got %s", out)
	}
}

func nameInConversions(f folder, name string) {
	for _, file := range []string{"c.ll_net", "c.pnml", "c.spec", "c.lola", "c.net"} {
		_, warnings := f.run(statusHolds, "convert", "m.net", "-o", file)
		m, err := load.File(f.path(file), "")
		if err != nil || len(m.Net.Places) != 2 || len(m.Net.Transitions) != 1 {
			f.Fatalf("%s\nreads back with %v", f.get(file), err)
		}
		if place := m.Net.Places[1].Name; place != name && !strings.Contains(warnings, fmt.Sprintf("%q is now %q", name, place)) {
			f.Errorf("%s has %q, with the warnings %s", file, place, warnings)
		}
	}
}

func nameInPrefixes(f folder, name string) {
	f.run(statusHolds, "unfold", "m.net", "-o", "p.mci")
	out, _ := f.run(statusHolds, "check", "m.net", "-f", "one.xml", "--prefix", "p.mci", "--json")
	f.wantWitness(out, name)
	f.run(statusHolds, "unfold", "m.net", "-o", "p.dot")
	label := regexp.MustCompile(`(?m)label="((?:[^"\\\n]|\\[\\"])*)\\n[ce]\d"\]$`)
	labels := label.FindAllStringSubmatch(f.get("p.dot"), -1)
	if len(labels) != 3 || html.UnescapeString(strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(labels[1][1])) != regexp.MustCompile(`\pC`).ReplaceAllString(name, " ") {
		f.Errorf("got %s", f.get("p.dot"))
	}
}

var problemReaders = map[string]func(name, text string) ([]string, *cnf.Problem, error){
	".cnf": dimacs.Read, ".opb": opb.Read, ".smt2": smtlib.Read,
}

func (f folder) problem(file string) *cnf.Problem {
	_, p, err := problemReaders[filepath.Ext(file)](file, f.get(file))
	if err != nil {
		f.Fatal(err)
	}
	return p
}

func nameInExports(f folder, name string) {
	for file, spelling := range map[string][4]string{ // the start of an answer, a false and a true variable, and its end
		"q.cnf": {"s SATISFIABLE\nv", " -%d", " %d", " 0"}, "q.opb": {"s SATISFIABLE\nv", " -x%d", " x%d", ""},
		"q.smt2": {"sat (", "(b%d false)", "(b%d true)", ")"},
	} {
		f.run(statusHolds, "export", "m.net", "-f", "one.xml", "-o", file)
		p, answer := f.problem(file), ""
		for bits := range 1 << p.Vars {
			model, text := &cnf.Answer{Values: []bool{false}}, spelling[0]
			for v := range int(p.Vars) {
				model.Values, text = append(model.Values, bits>>v&1 == 1), text+fmt.Sprintf(spelling[1+bits>>v&1], v+1)
			}
			if p.Check(model) == nil {
				answer = text + spelling[3]
			}
		}
		out, _ := f.run(statusHolds, "decode", file, f.put("answer", answer), "--json")
		f.wantWitness(out, name)
	}
}

func nameInProofs(f folder, _ string) {
	f.run(statusViolated, "check", "m.net", "-f", "two.xml", "--certificate", "proof.smt2")
	script := regexp.MustCompile(`(?m);[ -~\x{a0}-\x{ff}]*$`).ReplaceAllString(f.get("proof.smt2"), "")
	if !regexp.MustCompile(`^[\w\s()@<=>+*:.-]*$`).MatchString(script) || strings.Count(script, "(") != strings.Count(script, ")") {
		f.Errorf("outside its comments, the certificate is %s", script)
	}
	f.run(statusHolds, "check", "m.net", "-f", "one.xml", "--dump-queries", "queries", "--engine", "bmc", "--no-reduce")
	queries, err := os.ReadDir(f.path("queries"))
	if len(queries) == 0 {
		f.Errorf("there are no queries: %v", err)
	}
	for _, query := range queries {
		f.problem(filepath.Join("queries", query.Name()))
	}
}
