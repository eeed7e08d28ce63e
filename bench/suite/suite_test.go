package suite

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/bench/generate"
	"github.com/reachsat/reachsat/bench/results"
	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/formula"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/corpus"
)

const net = "PLACE a, b; MARKING a: 1;\nTRANSITION t CONSUME a: 1; PRODUCE b: 1;\n"

func planNamed(t *testing.T, name string) ([]Job, error) {
	s, err := Load(name)
	if err != nil {
		return nil, err
	}
	return s.Plan(t.Context(), Setting{Inputs: t.TempDir(), Note: func(text string) { t.Log(text) }})
}

// plan plans a suite beside n.lola and some more files, each a name and a text.
func plan(t *testing.T, text string, files ...string) ([]Job, error) {
	dir := filepath.Join(t.TempDir(), "a [b]")
	for file := range slices.Chunk(append(files, "s.toml", text, "n.lola", net), 2) {
		path := filepath.Join(dir, file[0])
		must(os.MkdirAll(filepath.Dir(path), 0o777))
		must(os.WriteFile(path, []byte(file[1]), 0o666))
	}
	return planNamed(t, filepath.Join(dir, "s.toml"))
}

func spelled(jobs []Job, spell func(results.Record) string) string {
	return strings.Join(slices.Collect(source.Names(jobs, func(j Job) string { return spell(j.Record) })), "; ")
}

func TestMistakesHaveAPosition(t *testing.T) {
	for text, want := range map[string]string{
		"\ufeff# caf\xe9\r\nengine = 'bmc'":          `s.toml:2:1: there is no key "engine" here; did you mean "engines"?`,
		"[[group]]\nmodel = 'n.lola'":                `s.toml:2:1: there is no key "model"`,
		"timeout = '5'":                              "s.toml:1:11: expected a positive duration",
		"timeout = 5":                                "s.toml:1:11: expected a positive duration",
		"memory = 4096":                              "s.toml:1:10: expected a size",
		"repeat = 0":                                 "s.toml:1:10: expected a number",
		"k = [-1]":                                   "s.toml:1:6: ",
		"[[group]]\ntimeout = '1s'":                  `s.toml:2:1: there is no key "timeout" here; it belongs above the first [[group]]`,
		"holds = 'x'":                                `it belongs under [[tool]]`,
		"sizes = 3":                                  "s.toml:1:9: expected a list of numbers",
		"[[tool]]\ncommand = 'x y'":                  "s.toml:2:11: expected a list of strings",
		"flags = '--bound 3; x'":                     "s.toml:1:9: the options",
		"[[group]]\nproperties = 'csc'":              "group 1 has no models",
		"models = [":                                 "s.toml:1:",
		"engines = ['bnc']":                          "s.toml:1:12: there is no engine",
		"solvers = 'ginny'":                          "s.toml:1:11: there is no solver",
		"encodings = 'tseitin=half'":                 "s.toml:1:13: \"half\" is no value",
		"tools = 'conf'":                             "s.toml:1:9: there is no tool",
		"models = '*.g'":                             "s.toml:1:10: there is no model",
		"models = '[.g'":                             "s.toml:1:10: ",
		"families = 'bufer'\nsizes = [1]":            `s.toml:1:12: unknown family`,
		"families = 'buffer'":                        "families and sizes go together",
		"models = 'n.lola'\nproperties = 'deadlock'": "s.toml:2:14: there is no property",
		"models = 'n.lola'\nreach = '&'":             "s.toml:2:9: ",
		"models = 'n.lola'\nexpect = { safeness = 'yes' }":   `s.toml:2:23: "yes" is no verdict`,
		"models = 'n.lola'\nexpected = 'none.tsv'":           "s.toml:2:12: ",
		"models = 'n.lola'\nexpected = 'n.lola'":             "n.lola:1:1: the header must name",
		"[[tool]]\nname = 'x'\ncommand = ['x']\nholds = '('": "s.toml:4:9: error parsing regexp",
		"[[tool]]\nname = 'x'\ncommand = ['x']":              "s.toml:2:8: the tool x needs a pattern",
		"[[tool]]\nname = 'prefix'":                          "s.toml:2:8: a tool cannot have the name",
		"":                                                   "there is no model",
	} {
		if _, err := plan(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %s", text, err, want)
		}
	}
}

func TestColumns(t *testing.T) {
	for text, want := range map[string]string{
		"": "auto",
		"engines = ['walk', 'bmc']\nsolvers = ['gini', 'gini,gophersat']":   "walk; bmc/gini; bmc/gini,gophersat",
		"engines = ['prefix', 'bmc']\nencodings = 'prefix-steps=all'":       "prefix/prefix-steps=chains; prefix/prefix-steps=events; bmc",
		"encodings = 'tseitin=all, integers=order'":                         "auto/tseitin=polarity,integers=order; auto/tseitin=full,integers=order",
		"engines = ['auto', 'auto']\nflags = ['', '--bound 3']\nrepeat = 2": "auto; auto --bound 3; auto; auto --bound 3",
	} {
		jobs, err := plan(t, "models = ['n.lola', '*.lola']\n"+text)
		if got := spelled(jobs, func(r results.Record) string { return r.Column.String() }); got != want {
			t.Errorf("%q: %s, %v; want %s", text, got, err, want)
		}
	}
	if jobs, err := plan(t, "models = 'n.lola'\nengines = 'all'"); len(jobs) != len(check.Engines())+1 {
		t.Errorf("all engines: %d jobs, %v", len(jobs), err)
	}
}

func TestExpectedVerdicts(t *testing.T) {
	property := func(id, text string) string { return element("property", element("id", id), element("formula", text)) }
	formulas := propertySet("<!-- <property> -->" + property("f_0", element("exists-path", element("finally", "<deadlock/>"))) +
		property("f_1", element("place-bound", element("place", "a"))))
	for _, c := range []struct{ suite, table, want string }{
		{
			"properties = ['deadlock-freeness', 'safeness']\nfiles = '{stem}.xml'\nexpected = 't/v'",
			"FORMULA ReachabilityDeadlock TRUE X\nFORMULA OneSafe TRUE\r\nFORMULA f_0 ?\nFORMULA f_1 +inf\n",
			"deadlock-freeness violated; safeness holds; f_0 ; f_1 holdsinf",
		},
		{
			"expected = { file = 't/v', column = 'dead', words = { yes = 'violated' } }",
			"\ufeffFile\tnote\tdead\r\n\r\nn.lola\t5\" long\tno\r\n../n.lola\t\tyes\r\n", "deadlock-freeness violated",
		},
		{"expected = 't/v'", "model;verdict\n../n.lola;holds\n", "deadlock-freeness holds"},
		{"properties = 'safeness'\n[[group]]\nmodels = '.'\nexpect = { safeness = 'holds' }", "", "safeness holds"},
		{"files = 'n.xml'\nexpected = 't/v'\nexpect = { f_1 = 1 }", "property,verdict\nf_0,TRUE\nf_1,2\n", "f_0 holds; f_1 holds1"},
	} {
		jobs, err := plan(t, "models = 'n.lola'\n"+c.suite, "t/v", c.table, "n.xml", formulas)
		if got := spelled(jobs, func(r results.Record) string { return fmt.Sprint(r.Property, " ", r.Expected, r.ExpectedValue) }); got != c.want {
			t.Errorf("%q: %s, %v; want %s", c.suite, got, err, c.want)
		}
	}
}

func TestExpectationsOfSeveralGroups(t *testing.T) {
	const top, group = "expect = { safeness = 'holds' }\n", "[[group]]\nmodels = 'n.lola'\n"
	if jobs, err := plan(t, top+group); len(jobs) != 1 || jobs[0].Record.Expected != results.Holds {
		t.Errorf("one at the top is not inherited: %v, %v", jobs, err)
	}
	_, err := plan(t, top+group+group+"expect = { safeness = 'violated' }")
	if err == nil || !strings.Contains(err.Error(), "two groups expect different verdicts of n.lola safeness") {
		t.Errorf("a contradiction: %v", err)
	}
}

func TestAFamilyKnowsItsVerdictsOnlyForItsK(t *testing.T) {
	jobs, err := plan(t, "families = 'counter-racy'\nsizes = [2]\nproperties = 'assertions'\nk = [0, 2]")
	if got := spelled(jobs, func(r results.Record) string { return fmt.Sprint(r.Given, ":", r.Expected) }); got != "-k 0:; -k 2:violated" {
		t.Errorf("%s, %v", got, err)
	}
}

// What a tool gets for a target must have the verdict that the counter system has.
func TestConvertedTargetsKeepTheirVerdicts(t *testing.T) {
	jobs, err := plan(t, fmt.Sprintf(`
families = ["filter-lock", "filter-lock-crowded", "lock-chain", "binary-counter", "pairs-odd", "pairs-even", "cache"]
sizes = [2]
engines = "none"
tool = [{ name = "x", formats = "pnml", command = [%q, "{model}", "{query}"], holds = "x" }]`, source.Must(os.Executable())))
	if len(jobs) != 6 { // not the one with transfers
		t.Fatalf("%d jobs, %v", len(jobs), err)
	}
	for _, job := range jobs {
		m, query := source.Must(load.File(job.Command[1], "")), source.Must(formula.Read(source.Must(readText(job.Command[2]))))
		got := source.Must(check.All(t.Context(), m.Net, []check.Property{check.Formula(generate.Target, query[0])}, check.Options{Threads: 1}))
		if got[0].Verdict.String() != string(job.Record.Expected) {
			t.Errorf("%s: %v", job.Record.Model, got[0].Verdict)
		}
	}
}

func TestFormulasInXML(t *testing.T) {
	names := xmlWriter{strings.ToUpper, strings.ToLower}
	for text, want := range map[string]string{
		"EF (2 * p - b >= 3)":            "EF (B - P - P <= -3)",
		"AG (p = 0 OR NOT FIREABLE(T))":  "AG ((P = 0) OR (NOT (FIREABLE(t))))",
		"EF (p - b <= -1 AND DEADLOCK)":  "EF ((P - B <= -1) AND (DEADLOCK))",
		"MAX(p + b)":                     "MAX(P + B)",
		"EF (INITIAL)":                   errNoXML.Error(),
		"EF (1000000000000 * a >= 1000)": errNoXML.Error(),
	} {
		read := func(text string) *formula.Formula { return source.Must(formula.Read(&source.File{Text: text}))[0] }
		got, err := names.document(read(text))
		if err != nil {
			got = err.Error()
		} else {
			got = read(got).Text()
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestBuiltinsHaveVerdicts(t *testing.T) {
	for _, builtin := range Builtins() {
		jobs, err := planNamed(t, builtin.Name)
		if err != nil || slices.ContainsFunc(jobs, func(j Job) bool { return j.Record.Expected == "" }) {
			t.Errorf("%s lacks a verdict: %v", builtin.Name, err)
		}
	}
}

func TestShippedSuitesLoad(t *testing.T) {
	paths, _ := filepath.Glob("../suites/*.toml")
	for _, path := range paths {
		if _, err := Load(path); err != nil {
			t.Error(err)
		}
	}
}

func TestCorpusSuiteHasVerdicts(t *testing.T) {
	s := source.Must(Load("../suites/pep.toml"))
	s.Root, s.Tools = corpus.Path(t, "pep"), nil
	jobs, err := s.Plan(t.Context(), Setting{Inputs: t.TempDir(), Note: func(text string) { t.Error(text) }})
	if known := slices.DeleteFunc(slices.Clone(jobs), func(j Job) bool { return j.Record.Expected == "" }); len(known) < 70 {
		t.Errorf("%d of %d verdicts are known: %v", len(known), len(jobs), err)
	}
}
