package atomicfile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/reachsat/reachsat/internal/atomicfile"
)

func writing(text string, failure error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, failure)
	}
}

func TestFailureLeavesTheOldFileAndNothingElse(t *testing.T) {
	dir, failure := t.TempDir(), errors.New("disk full")
	path := filepath.Join(dir, "out")
	if err := atomicfile.Write(path, writing("old", nil)); err != nil {
		t.Fatal(err)
	}
	err := atomicfile.Write(path, writing("half", failure))
	text, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(dir); !errors.Is(err, failure) || string(text) != "old" || len(entries) != 1 {
		t.Errorf("got %v, the text %q and the files %v", err, text, entries)
	}
}

func TestLinkAndPermissionsSurvive(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links and Unix permissions")
	}
	dir := t.TempDir()
	target, link := filepath.Join(dir, "private"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(target, nil, 0o600), os.Symlink(target, link), atomicfile.Write(link, writing("new", nil))); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(target)
	if info, _ := os.Stat(target); string(text) != "new" || info.Mode().Perm() != 0o600 {
		t.Errorf("the target has %q and mode %v", text, info.Mode())
	}
}
