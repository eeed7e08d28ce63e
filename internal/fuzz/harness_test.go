// Package fuzz_test feeds arbitrary input to every reader. Plain "go test" runs the seeds; to search, run for example
//
//	go test ./internal/fuzz -run '^$' -fuzz '^FuzzPNML$' -fuzzminimizetime 50x
//
// and put what it finds, made small, among the seeds in testdata/seeds.txtar.
package fuzz_test

import (
	"context"
	"errors"
	"regexp"
	"runtime/metrics"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/source"
)

// inputName is what every reader is told that its file is called.
const inputName = "input"

// What one input may cost. A reader that trusts a count in its file takes gigabytes.
const (
	allocationBase    = 128 << 20
	allocationPerByte = 4 << 10
	maxMessageBytes   = 2000
	patience          = 50 * time.Millisecond // with work that follows reading, which a short text can make endless
	workMemory        = 8 << 20
)

// fuzz runs a reader on the seeds that are named after the target, and on those given. The reader makes its own
// checks of what it accepts, and returns the error for what it refuses.
func fuzz(f *testing.F, read func(*testing.T, *source.File) error, seeds ...string) {
	fuzzWithin(f, allocationBase, read, seeds...)
}

// fuzzWithin is for a reader whose stated limits let a short text take more memory.
func fuzzWithin(f *testing.F, allowance uint64, read func(*testing.T, *source.File) error, seeds ...string) {
	for _, seed := range append(seeds, stored(f, f.Name()+"/")...) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, before := &source.File{Name: inputName, Text: text}, allocated()
		err := read(t, file)
		if used := allocated() - before; used > allowance+allocationPerByte*uint64(len(text)) {
			t.Errorf("%d bytes of input took %d MiB", len(text), used>>20)
		}
		if err != nil {
			checkMessage(t, file, err)
		}
	})
}

// stored returns the texts in testdata/seeds.txtar whose names start so.
func stored(t testing.TB, start string) (texts []string) {
	for _, file := range must(txtar.ParseFile("testdata/seeds.txtar"))(t).Files {
		if strings.HasPrefix(file.Name, start) {
			texts = append(texts, string(file.Data))
		}
	}
	return texts
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

var (
	location  = regexp.MustCompile(`^` + inputName + `(?::(\d+):(\d+)|/.*?)?: `) // the entry of an archive follows a slash
	lineBreak = regexp.MustCompile(`\r\n|\r|\n`)
)

// checkMessage requires a short message that is safe to print, names the file, and points nowhere outside it.
func checkMessage(t *testing.T, file *source.File, err error) {
	t.Helper()
	message := err.Error()
	if len(message) > maxMessageBytes || strings.Contains(message, "%!") && !strings.Contains(file.Text, "%") ||
		strings.ContainsFunc(message, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
		t.Errorf("unfit to print: %q", message)
	}
	found := location.FindStringSubmatch(message)
	if found == nil {
		t.Errorf("the message does not start with the file: %q", message)
	} else if found[1] != "" {
		lines, line, column := lineBreak.Split(file.Text, -1), must(strconv.Atoi(found[1]))(t), must(strconv.Atoi(found[2]))(t)
		if line < 1 || line > len(lines) || column < 1 || column > utf8.RuneCountInString(lines[line-1])+1 {
			t.Errorf("the position is outside the file: %q", message)
		}
	}
}

// decoded puts [load.Text] before a reader, as the commands do.
func decoded(read func(*testing.T, *source.File) error) func(*testing.T, *source.File) error {
	return func(t *testing.T, file *source.File) error {
		text, err := load.Text(strings.NewReader(file.Text), file.Name)
		if err != nil {
			return err
		}
		*file = *text
		return read(t, file)
	}
}

func briefly(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	return ctx
}

// unless drops an error that is one of the given ones, which say nothing about the input.
func unless(err error, limits ...error) error {
	for _, limit := range append(limits, context.DeadlineExceeded) {
		if errors.Is(err, limit) {
			return nil
		}
	}
	return err
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// subject returns one of the small models in testdata/seeds.txtar that the other inputs speak of.
func subject(t testing.TB, format string) *load.Model {
	return must(load.Read(strings.NewReader(stored(t, "subject."+format)[0]), "subject", format))(t)
}
