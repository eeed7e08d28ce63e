package registry_test

import (
	"strings"
	"testing"

	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/registry"
	"github.com/reachsat/reachsat/solvers/solvertest"
)

func TestNamedBackendsAreDescribed(t *testing.T) {
	for _, b := range registry.All() {
		if b.Summary == "" || b.Probe == nil || !b.Trusted {
			t.Errorf("%+v", b)
		}
	}
}

func TestDefaultsNeedNothingInstalled(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for _, numbers := range []bool{false, true} {
		if b, err := registry.Find(registry.Default(numbers).Name); err != nil || b.Numbers != numbers {
			t.Errorf("numbers %t: got %+v, %v", numbers, b, err)
		}
	}
}

func TestFindRefuses(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for name, want := range map[string]string{
		"zz3":                   "the solvers are: mine, gini, ",
		"dimacs":                "dimacs:COMMAND",
		"z3":                    "apt install z3",
		"cryptominisat":         "cryptominisat5 is not on the PATH",
		"kissat":                "github.com/arminbiere/kissat",
		"dimacs:absent -q":      "cannot run absent",
		"smtlib:./absent":       "cannot run ./absent",
		"dimacs: ":              "empty",
		"smtlib:z3 'unfinished": "quotation mark",
		"dimacs:solve | tail":   "not run by a shell",
		"ipasir:":               "librar",
	} {
		if _, err := registry.Find(name, solvers.Backend{Name: "mine"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestExtraBackendsComeFirst(t *testing.T) {
	if b, err := registry.Find("gini", solvers.Backend{Name: "gini", Summary: "mine"}); err != nil || b.Summary != "mine" {
		t.Errorf("got %+v, %v", b, err)
	}
}

func TestCommandsAreNotTrusted(t *testing.T) {
	for _, name := range []string{"dimacs:go version", "smtlib:go version"} {
		if b, err := registry.Find(name); err != nil || b.Name != name || b.Trusted {
			t.Errorf("%s: got %+v, %v", name, b, err)
		}
	}
}

func TestArithmeticDefaultConforms(t *testing.T) { solvertest.Run(t, registry.Default(true)) }
