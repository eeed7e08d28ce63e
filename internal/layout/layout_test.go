// Package layout_test holds the directions of the imports that docs/architecture.md describes.
package layout_test

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/reachsat/reachsat/"

// mayImport returns what a package may import from this module. The longest matching key counts.
func mayImport(pkg string) []string {
	rules := map[string][]string{
		"cmd":                        {"bench", "check", "frontends", "solvers", "encode", "internal"},
		"cmd/reachsat-mpsat":         {"internal/mpsat", "internal/process"},
		"bench":                      {"bench", "check", "frontends", "solvers", "encode", "internal"},
		"check":                      {"check", "frontends", "solvers", "encode"},
		"check/engine":               {"frontends", "encode", "solvers"},
		"check/enginetest":           {"check/engine", "frontends", "encode", "solvers", "internal/oracle"},
		"frontends":                  {"frontends", "encode"},
		"frontends/reach":            {"frontends/petri", "frontends/predicate", "frontends/source", "frontends/unfold", "encode/logic"},
		"frontends/prefix":           {"frontends/petri", "frontends/predicate", "frontends/lowering", "frontends/trace", "frontends/unfold", "encode/logic", "encode/encodings"},
		"frontends/unfold":           {"frontends/petri", "internal/dot"},
		"frontends/trace":            {"frontends/petri", "frontends/source"},
		"frontends/predicate":        {"frontends/petri", "encode/logic"},
		"solvers":                    {"solvers", "encode"},
		"encode":                     {"encode"},
		"internal/corpus":            {"frontends"},
		"internal/mpsat":             {"check", "frontends", "internal/atomicfile", "internal/process"},
		"internal/picture":           {"frontends", "internal/dot"},
		"internal/film":              {"check", "frontends", "internal/render"},
		"internal/page":              {"check", "frontends", "internal/film", "internal/picture", "internal/render", "internal/version"},
		"internal/vcd":               {"check", "frontends", "internal/film", "internal/version"},
		"internal/process":           {"check", "internal/atomicfile"},
		"internal/replay":            {"check", "frontends"},
		"internal/catalogue":         {"check", "frontends"},
		"internal/render":            {"check", "frontends"},
		"internal/oracle":            {"frontends/petri", "encode/logic"},
		"internal/oracle/threaded":   {"frontends/program", "frontends/source"},
		"frontends/program":          {"frontends/source"},
		"frontends/program/internal": {"frontends/program", "frontends/source", "frontends/semilinear"},
		"frontends/semilinear":       {"frontends/source", "encode"},
		"frontends/program/threads":  {"frontends", "encode"},
	}
	for ; pkg != "."; pkg = filepath.ToSlash(filepath.Dir(pkg)) {
		if allowed, ok := rules[pkg]; ok {
			return allowed
		}
	}
	return nil
}

func TestImportsPointOneWay(t *testing.T) {
	packages := 0
	err := filepath.WalkDir("../..", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if name := entry.Name(); name == "testdata" || name == ".git" {
			return filepath.SkipDir
		}
		if found, err := build.ImportDir(dir, 0); err == nil {
			packages++
			checkImports(t, strings.TrimPrefix(filepath.ToSlash(dir), "../../"), found)
		}
		return nil
	})
	if err != nil || packages < 20 {
		t.Fatalf("found %d packages: %v", packages, err)
	}
}

func checkImports(t *testing.T, name string, pkg *build.Package) {
	for _, path := range pkg.Imports {
		imported, ours := strings.CutPrefix(path, module)
		within := func(root string) bool { return imported == root || strings.HasPrefix(imported, root+"/") }
		leaves := []string{"internal/arith", "internal/bitset", "internal/memory", "internal/hashindex", "internal/pace", "internal/stats", "internal/digraph"}
		if path == "C" || ours && !slices.ContainsFunc(append(mayImport(name), leaves...), within) {
			t.Errorf("%s imports %s", name, imported)
		}
	}
}
