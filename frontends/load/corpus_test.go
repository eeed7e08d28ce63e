package load_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/corpus"
)

func TestCorpusPEP(t *testing.T) {
	for _, row := range corpus.Table(t, "pep/expected.tsv") {
		model, err := load.File(corpus.Path(t, "pep/"+row["file"]), "")
		if err != nil {
			t.Error(err)
			continue
		}
		reads := 0
		for _, transition := range model.Net.Transitions {
			reads += len(transition.Read)
		}
		got := fmt.Sprintf("%d %d %d", len(model.Net.Places), len(model.Net.Transitions), reads)
		if want := row["places"] + " " + row["transitions"] + " " + row["read_arcs"]; got != want || len(model.Warnings) > 0 {
			t.Errorf("%s: places, transitions and read arcs are %s, want %s; warnings: %v", row["file"], got, want, model.Warnings)
		}
	}
}

// corpusFiles lists the files with an extension anywhere in the corpus.
func corpusFiles(t *testing.T, extension string) (paths []string) {
	t.Helper()
	root := corpus.Path(t, "")
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == extension {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil || len(paths) == 0 {
		t.Fatalf("found %d %s files: %v", len(paths), extension, err)
	}
	return paths
}

func TestCorpusFilesRead(t *testing.T) {
	malformed := map[string]bool{}
	for _, row := range corpus.Table(t, "stg/expected.tsv") {
		if row["property"] == "parses" && row["verdict"] == "violated" {
			malformed["stg/"+row["file"]] = true
		}
	}
	unexpected := func(d *source.Diagnostic) bool { return !strings.Contains(d.Message, "signs on dummies") }
	for _, name := range slices.Concat(corpusFiles(t, ".g"), corpusFiles(t, ".pnml")) {
		model, err := load.File(corpus.Path(t, name), "")
		if (err != nil) != malformed[name] {
			t.Errorf("%s: error %v; malformed: %t", name, err, malformed[name])
		} else if err == nil && slices.ContainsFunc(model.Warnings, unexpected) {
			t.Errorf("%s: %v", name, model.Warnings)
		}
	}
}

// contestModel returns the PNML text of a Model Checking Contest instance.
func contestModel(tb testing.TB, instance string) []byte {
	tb.Helper()
	return []byte(corpus.Archive(tb, "mcc/"+instance+".tar.xz")["model.pnml"])
}

func TestCorpusContest(t *testing.T) {
	for _, row := range corpus.Table(t, "mcc/SOURCES.tsv") {
		if testing.Short() && len(row["transitions"]) > 2 {
			continue
		}
		model, err := load.Read(bytes.NewReader(contestModel(t, row["instance"])), row["instance"], "pnml")
		if err != nil {
			t.Error(err)
			continue
		}
		got := fmt.Sprintf("%d %d", len(model.Net.Places), len(model.Net.Transitions))
		if want := row["places"] + " " + row["transitions"]; got != want || len(model.Warnings) > 0 {
			t.Errorf("%s: places and transitions are %s, want %s; warnings: %v", row["instance"], got, want, model.Warnings)
		}
	}
}

func BenchmarkPEP(b *testing.B) { benchmarkFile(b, corpus.Path(b, "pep/replicated/elevator_4.ll_net")) }

func BenchmarkG(b *testing.B) {
	benchmarkFile(b, corpus.Path(b, "stg/balsa-phd/inj_ParArbMix_std_7_safe.g"))
}

func BenchmarkPNML(b *testing.B) {
	path := filepath.Join(b.TempDir(), "model.pnml")
	if err := os.WriteFile(path, contestModel(b, "ASLink-PT-10b"), 0o600); err != nil {
		b.Fatal(err)
	}
	benchmarkFile(b, path)
}

func BenchmarkSpec(b *testing.B) {
	packed, err := os.ReadFile(corpus.Path(b, "spec/bug_tracking/x0_BUG_REPORT_q3.spec.xz"))
	if err != nil {
		b.Fatal(err)
	}
	file, err := load.Text(bytes.NewReader(packed), "")
	path := filepath.Join(b.TempDir(), "model.spec")
	if err != nil || os.WriteFile(path, []byte(file.Text), 0o600) != nil {
		b.Fatal("cannot unpack the model: ", err)
	}
	benchmarkFile(b, path)
}

func benchmarkFile(b *testing.B, path string) {
	info, err := os.Stat(path)
	if err != nil {
		b.Fatal(err)
	}
	b.SetBytes(info.Size())
	b.ReportAllocs()
	for b.Loop() {
		if _, err := load.File(path, ""); err != nil {
			b.Fatal(err)
		}
	}
}
