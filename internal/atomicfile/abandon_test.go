package atomicfile

import (
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAbandonLeavesNothingOfAWriteInProgress(t *testing.T) {
	dir := t.TempDir()
	err := Write(filepath.Join(dir, "out"), func(io.Writer) error {
		Abandon()
		defer unfinished.mu.Unlock() // since this process goes on
		if entries, _ := os.ReadDir(dir); len(entries) > 0 {
			t.Errorf("%v is left", entries)
		}
		return nil
	})
	if entries, _ := os.ReadDir(dir); err == nil || len(entries) > 0 {
		t.Errorf("got %v and the files %v", err, entries)
	}
}
