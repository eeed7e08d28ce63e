package fuzz_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/bench/results"
	"github.com/reachsat/reachsat/bench/suite"
	"github.com/reachsat/reachsat/frontends/source"
)

// FuzzSuite only loads a suite, which runs none of its commands.
func FuzzSuite(f *testing.F) {
	path := filepath.Join(f.TempDir(), inputName)
	fuzz(f, decoded(func(t *testing.T, file *source.File) error {
		must(0, os.WriteFile(path, []byte(file.Text), 0o600))(t)
		if _, err := suite.Load(path); err != nil {
			return errors.New(strings.Replace(err.Error(), path, inputName, 1))
		}
		return nil
	}))
}

func FuzzResults(f *testing.F) {
	write := func(t testing.TB, records ...results.Record) string {
		var out strings.Builder
		must(0, results.Write(&out, records...))(t)
		return out.String()
	}
	fuzz(f, func(t *testing.T, file *source.File) error {
		records, err := results.Parse(file.Name, []byte(file.Text))
		first := write(t, records...)
		if second := write(t, must(results.Parse("copy", []byte(first)))(t)...); second != first {
			t.Errorf("%s\nreads back as\n%s", first, second)
		}
		return err
	})
}
