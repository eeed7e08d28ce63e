// Package corpus finds the inputs with known answers that tests read from ../shared/corpus,
// beside the checkout. They are other people's files, so they are not part of the project. Only tests import it.
package corpus

import (
	"archive/tar"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ulikunitz/xz"

	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
)

// Path returns where a file of the corpus is, or skips the test if there is no corpus.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	root := filepath.Join(moduleRoot(), "..", "shared", "corpus")
	if _, err := os.Stat(root); err != nil {
		tb.Skipf("needs ../shared/corpus/%s", name)
	}
	return filepath.Join(root, filepath.FromSlash(name))
}

// moduleRoot looks upwards from the folder of the package under test.
func moduleRoot() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}

// Net reads a model of the corpus.
func Net(tb testing.TB, name string) *petri.Net {
	tb.Helper()
	model, err := load.File(Path(tb, name), "")
	if err != nil {
		tb.Fatal(err)
	}
	return model.Net
}

// Text reads a file of the corpus.
func Text(tb testing.TB, name string) string {
	tb.Helper()
	text, err := os.ReadFile(Path(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

// Archive reads the files of a .tar.xz, by their names without folders.
func Archive(tb testing.TB, name string) map[string]string {
	tb.Helper()
	plain, err := xz.NewReader(strings.NewReader(Text(tb, name)))
	files := map[string]string{}
	for archive := tar.NewReader(plain); err == nil; {
		var header *tar.Header
		if header, err = archive.Next(); err == nil {
			var text []byte
			text, err = io.ReadAll(archive)
			files[filepath.Base(header.Name)] = string(text)
		}
	}
	if !errors.Is(err, io.EOF) {
		tb.Fatal(err)
	}
	return files
}

// Table reads a file of unquoted tab-separated values into rows keyed by its header.
func Table(tb testing.TB, name string) []map[string]string {
	tb.Helper()
	lines := strings.Split(strings.TrimRight(Text(tb, name), "\n"), "\n")
	header := strings.Split(lines[0], "\t")
	var rows []map[string]string
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, field := range strings.SplitN(line, "\t", len(header)) {
			row[header[i]] = field
		}
		rows = append(rows, row)
	}
	return rows
}
