package manual

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"
)

func TestBlocksAndMarks(t *testing.T) {
	got := parse([]byte("Try `reachsat solvers` or `reachsat info\nexamples/vme.g`:\n\n<!-- output -->\n\n    a\n    b\n\n```go\nc\n```\n")).blocks
	want := []block{{1, "reachsat info examples/vme.g", "", ""}, {6, "a\nb\n", "", "output"}, {10, "c\n", "go", ""}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestOutput(t *testing.T) {
	const printed = "csc: violated\n  trace: a b\n  seconds 2e-05\n"
	for shown, matches := range map[string]bool{
		"csc: violated": true, "csc: ...\n seconds 0.5": true, "trace:   a b": true,
		"csc: holds": false, "csc: violated\n seconds 0.5": false, "trace: b a": false,
	} {
		if err := matchOutput(shown, printed); (err == nil) != matches {
			t.Errorf("%q: %v", shown, err)
		}
	}
}

func TestLinks(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.md")
	if err := os.WriteFile(path, []byte("# Options of `check`\n## dimacs:COMMAND\n## Twice\n## Twice\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for link, resolves := range map[string]bool{
		"a.md": true, "#options-of-check": true, "a.md#dimacscommand": true, "#twice-1": true, "https://example.org/b.md": true,
		"b.md": false, "#options": false, "#twice-2": false,
	} {
		if err := resolve(path, link); (err == nil) != resolves {
			t.Errorf("%s: %v", link, err)
		}
	}
}

func TestFailureWithinPipelineIsNoted(t *testing.T) {
	sh := newShell(t, "../..")
	script, err := syntax.NewParser().Parse(strings.NewReader("no-such-program | true"), "")
	if err != nil {
		t.Fatal(err)
	}
	if err := sh.runner.Run(t.Context(), script); err != nil || len(sh.faults) != 1 {
		t.Errorf("got %v and the faults %v", err, sh.faults)
	}
}
