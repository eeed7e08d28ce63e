package process_test

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/reachsat/reachsat/solvers/internal/process"
)

const parentVariable = "REACHSAT_TEST_PARENT"

// The test starts itself as a parent, whose child holds a pipe open for as long as it lives.
func TestChildDiesWithAKilledParent(t *testing.T) {
	if pipe := os.Getenv(parentVariable); pipe != "" {
		child, err := process.Command{Program: "sh", Args: []string{"-c", `exec >"$0"; echo; exec sleep 3600`, pipe}}.Start()
		if err != nil {
			t.Fatal(err)
		}
		t.Fatal("the child ended first, with status", child.Wait())
	}
	path := filepath.Join(t.TempDir(), "lifeline")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	parent := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env = append(os.Environ(), parentVariable+"="+path)
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	pipe, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer pipe.Close()
	if _, err := pipe.Read(make([]byte, 1)); err != nil {
		t.Fatal(err)
	}
	if parent.Process.Kill() != nil || parent.Wait() == nil {
		t.Fatal("the parent ended by itself")
	}
	if _, err := pipe.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Error(err)
	}
}
