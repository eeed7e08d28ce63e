// Package layout_test holds the tree to what docs/architecture.md and the package comments say of it. It reads the sources.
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
		"check/internal/exportfile":  {"frontends", "encode", "solvers"},
		"check/internal/flatten":     {"frontends", "encode"},
		"check/internal/heap":        {},
		"check/internal/markings":    {"frontends"},
		"check/internal/portfolio":   {"check/engine", "frontends", "encode"},
		"check/internal/simplex":     {},
		"check/internal/stubborn":    {"frontends"},
		"check/engine":               {"frontends", "encode", "solvers"},
		"check/enginetest":           {"check/engine", "frontends", "encode", "solvers", "internal/oracle"},
		"frontends":                  {"frontends", "encode"},
		"frontends/certificate":      {"frontends/petri", "frontends/predicate", "encode/logic", "encode/linear"},
		"frontends/source":           {"frontends/source"},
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

// leaves may be imported from anywhere.
const leaves = "internal/arith internal/bitset internal/digraph internal/hashindex internal/memory internal/pace internal/stats"

// systemUsers are the only packages that may open files, start processes or otherwise call the operating system.
const systemUsers = `cmd/reachsat cmd/reachsat-mpsat bench bench/measure bench/results bench/suite check/enginetest frontends/load
	solvers/external solvers/gophersat solvers/internal/process solvers/ipasir
	internal/atomicfile internal/browser internal/corpus internal/manual internal/memory internal/mpsat internal/process
	internal/scripts internal/terminal`

// packages returns those of the module, by their paths within it.
func packages(t *testing.T) map[string]*build.Package {
	all := map[string]*build.Package{}
	err := filepath.WalkDir("../..", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if name := entry.Name(); name == "testdata" || name == ".git" {
			return filepath.SkipDir
		}
		if found, err := build.ImportDir(dir, 0); err == nil {
			all[strings.TrimPrefix(filepath.ToSlash(dir), "../../")] = found
		}
		return nil
	})
	if err != nil || len(all) < 20 {
		t.Fatalf("found %d packages: %v", len(all), err)
	}
	return all
}

func within(path string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return path == root || strings.HasPrefix(path, root+"/") })
}

func TestImportsPointOneWay(t *testing.T) {
	for name, pkg := range packages(t) {
		for _, path := range pkg.Imports {
			imported, ours := strings.CutPrefix(path, module)
			if path == "C" || ours && !within(imported, append(mayImport(name), strings.Fields(leaves)...)...) {
				t.Errorf("%s imports %s", name, imported)
			}
		}
	}
}

func TestFewPackagesTouchTheSystem(t *testing.T) {
	for name, pkg := range packages(t) {
		for _, path := range pkg.Imports {
			if within(path, "os", "syscall", "net", "golang.org/x/sys") && !slices.Contains(strings.Fields(systemUsers), name) {
				t.Errorf("%s imports %s", name, path)
			}
		}
	}
}
