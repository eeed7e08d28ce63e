package ipasir_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/solvers/ipasir"
	"github.com/reachsat/reachsat/solvers/solvertest"
)

func TestConformance(t *testing.T) {
	path := os.Getenv("REACHSAT_IPASIR")
	if path == "" || !ipasir.Supported {
		t.Skip("needs -tags ipasir, and a library in REACHSAT_IPASIR")
	}
	backend := ipasir.Library(path)
	if _, err := backend.Probe(t.Context()); err != nil {
		t.Fatal(err)
	}
	solvertest.Run(t, backend)
}

func TestLibraryThatCannotBeLoaded(t *testing.T) {
	want := "-tags ipasir"
	if ipasir.Supported {
		want = "cannot load the library"
	}
	if _, err := ipasir.Library(filepath.Join(t.TempDir(), "absent.so")).New(); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}
