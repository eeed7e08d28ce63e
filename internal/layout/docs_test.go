package layout_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestPackagesHaveComments(t *testing.T) {
	for name, pkg := range packages(t) {
		if len(pkg.GoFiles) > 0 && !strings.HasPrefix(pkg.Doc, "Package "+pkg.Name+" ") && !strings.HasPrefix(pkg.Doc, "Command ") {
			t.Errorf("%s has no package comment", name)
		}
	}
}

func TestArchitectureNamesEveryPackage(t *testing.T) {
	page, err := os.ReadFile("../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	unnamed := packages(t)
	// A row starts with one path, which may end in a list: `encode/{dimacs, opb}`.
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z][^`{]*)(?:{(.+?)})?` \\|").FindAllStringSubmatch(string(page), -1) {
		for last := range strings.SplitSeq(row[2], ", ") {
			if unnamed[row[1]+last] == nil {
				t.Errorf("docs/architecture.md names %s, which is no package or has a row already", row[1]+last)
			}
			delete(unnamed, row[1]+last)
		}
	}
	for name := range unnamed {
		t.Errorf("docs/architecture.md has no row for %s", name)
	}
}
