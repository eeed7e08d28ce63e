package fuzz_test

import (
	"archive/zip"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ulikunitz/xz"

	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/mpsat"
)

func FuzzG(f *testing.F)       { fuzzModel(f, "g") }
func FuzzPEP(f *testing.F)     { fuzzModel(f, "ll_net") }
func FuzzPNML(f *testing.F)    { fuzzModel(f, "pnml") }
func FuzzSpec(f *testing.F)    { fuzzModel(f, "spec") }
func FuzzLoLA(f *testing.F)    { fuzzModel(f, "lola") }
func FuzzTina(f *testing.F)    { fuzzModel(f, "net") }
func FuzzVASSB(f *testing.F)   { fuzzModel(f, "vassb") }
func FuzzProgram(f *testing.F) { fuzzModel(f, "prog") }

func fuzzModel(f *testing.F, format string) {
	fuzz(f, decoded(func(t *testing.T, file *source.File) error { return readModel(t, file, format) }), stored(f, "subject."+format)...)
}

// FuzzWork changes the entries of an archive, since a change to its bytes seldom gets past their checksums.
func FuzzWork(f *testing.F) {
	fuzz(f, func(t *testing.T, file *source.File) error {
		return readModel(t, &source.File{Name: file.Name, Text: zipped(t, file.Text)}, "work")
	})
}

// FuzzContainer reads bytes that may be compressed, zipped or in UTF-16, under a name that tells no format.
func FuzzContainer(f *testing.F) {
	stg := stored(f, "subject.g")[0]
	var gzipped, xzipped strings.Builder
	for _, w := range []io.WriteCloser{gzip.NewWriter(&gzipped), must(xz.WriterConfig{DictCap: 1 << 12}.NewWriter(&xzipped))(f)} {
		must(io.WriteString(w, stg))(f)
		must(0, w.Close())(f)
	}
	seeds := []string{gzipped.String(), xzipped.String(), zipped(f, stored(f, "FuzzWork/")[0]), "\xff\xfe.\x00e\x00n\x00d\x00"}
	fuzz(f, func(_ *testing.T, file *source.File) error {
		_, err := load.Read(strings.NewReader(file.Text), file.Name, "")
		if text, failure := load.Text(strings.NewReader(file.Text), file.Name); failure == nil {
			*file = *text
		}
		return err
	}, append(seeds, stored(f, "subject.")...)...)
}

// FuzzStoredSTG reads what reachsat-mpsat -Up writes. Storing it again must give the same file.
func FuzzStoredSTG(f *testing.F) {
	dir := f.TempDir()
	store := func(t testing.TB, text string) (string, mpsat.Status) {
		from, to := filepath.Join(dir, "from"), filepath.Join(dir, "to")
		must(0, os.WriteFile(from, []byte(text), 0o600))(t)
		var messages strings.Builder
		status := mpsat.Run(t.Context(), []string{"-Up", "-j1", from, to}, io.Discard, &messages)
		if strings.Contains(messages.String(), "internal error") || status == mpsat.Failed && !strings.Contains(messages.String(), "Error: ") {
			t.Errorf("status %d: %s", status, &messages)
		}
		written, _ := os.ReadFile(to)
		return string(written), status
	}
	sealed, _ := store(f, stored(f, "subject.g")[0])
	fuzz(f, func(t *testing.T, file *source.File) error {
		if first, status := store(t, file.Text); status != mpsat.Failed {
			if second, status := store(t, first); second != first || status == mpsat.Failed {
				t.Errorf("%q is stored as %q, with status %d", first, second, status)
			}
		}
		return nil
	}, sealed)
}

// zipped makes an archive of entries, which are NAME|TEXT between semicolons on lines of their own.
func zipped(t testing.TB, entries string) string {
	var packed strings.Builder
	w := zip.NewWriter(&packed)
	for entry := range strings.SplitSeq(entries, "\n;\n") {
		name, text, _ := strings.Cut(entry, "|")
		if file, err := w.CreateHeader(&zip.FileHeader{Name: name[:min(len(name), 100)]}); err == nil {
			_, _ = io.WriteString(file, text) // a folder takes no text
		}
	}
	must(0, w.Close())(t)
	return packed.String()
}

// readModel also writes the model, in its own format or the nearest, and in one more, and reads that back.
func readModel(t *testing.T, file *source.File, format string) error {
	m, err := load.Read(strings.NewReader(file.Text), file.Name, format)
	if err != nil {
		return err
	}
	for _, warning := range m.Warnings {
		checkMessage(t, file, warning)
	}
	if format == "work" {
		format = "g"
	}
	roundTrip(t, m, format)
	if formats := load.Formats(); m.Net != nil {
		roundTrip(t, m, formats[len(file.Text)%len(formats)].Name)
	}
	return nil
}

func roundTrip(t *testing.T, m *load.Model, format string) {
	text, written := convert(t, m, format)
	if !written {
		return
	}
	again, err := load.Read(strings.NewReader(text), "copy", format)
	if err != nil {
		t.Fatalf("%s\ndoes not read back: %v", text, err)
	}
	if m.Net == nil {
		if second, _ := convert(t, again, format); second != text {
			t.Errorf("%s\nreads back as\n%s", text, second)
		}
	} else if before, after := behaviour(m.Net, format == "g"), behaviour(again.Net, format == "g"); !slices.Equal(before, after) {
		t.Errorf("%s\nreads back as %q, not as %q", text, after, before)
	}
}

func convert(t *testing.T, m *load.Model, format string) (text string, written bool) {
	conversion, err := m.Convert(t.Context(), "copy", format)
	if err != nil {
		return "", false
	}
	var out strings.Builder
	must(0, conversion.Write(&out))(t)
	return out.String(), true
}

// behaviour describes how a net starts and fires. It names places by their index, unless their order may change.
func behaviour(net *petri.Net, reordered bool) (lines []string) {
	for _, p := range net.Places {
		lines = append(lines, fmt.Sprint("place ", p.Initial, p.Extra, len(p.Producers), len(p.Consumers)))
	}
	for _, t := range net.Transitions {
		if reordered {
			lines = append(lines, fmt.Sprint(net.Signals[t.Signal].Kind, t.Edge, weights(t.Pre), weights(t.Post)))
		} else {
			lines = append(lines, fmt.Sprint(t.Pre, t.Post, t.Inhibit, t.Assign))
		}
	}
	if reordered {
		slices.Sort(lines)
	}
	return lines
}

func weights(arcs []petri.Arc) (sorted []petri.Tokens) {
	for _, a := range arcs {
		sorted = append(sorted, a.Weight)
	}
	slices.Sort(sorted)
	return sorted
}
