package manual

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var (
	looksLikeCommands = regexp.MustCompile(`(?m)(^\s*(\$ |\w+=\S+ +)*|[|;&(] *)(\./)?(reachsat(-mpsat)?|go|git|apt|goreleaser) +[^ =:]|^\.ci/`)
	looksLikeOutput   = regexp.MustCompile(`(?m)^\S.*: (holds|violated|unknown)\b|^FORMULA |^\{"`)
)

// Page tests a Markdown file of the repository at root. Its commands run in order, in one scratch directory.
func Page(t *testing.T, root, path string) {
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	p, sh := parse(source), newShell(t, root)
	for _, b := range p.blocks {
		sh.test(t, b)
	}
	for _, link := range p.links {
		if err := resolve(path, link); err != nil {
			t.Errorf("link %s: %v", link, err)
		}
	}
}

// Commands tests some lines of shell, such as the examples of a command's help.
func Commands(t *testing.T, root, lines string) {
	newShell(t, root).test(t, block{line: 1, text: lines, language: "sh"})
}

func (sh *shell) test(t *testing.T, b block) {
	kind, argument, _ := strings.Cut(b.mark, " ")
	verify := func(check func(*testing.T) error) {
		t.Run(b.name(), func(t *testing.T) {
			if err := check(t); err != nil {
				t.Error(err)
			}
		})
	}
	switch status, err := strconv.Atoi(argument); {
	case kind == "skip:" && argument != "":
		sh.last = nil
		t.Run(b.name(), func(t *testing.T) { t.Skip(argument) })
	case b.mark == "output":
		verify(func(t *testing.T) error {
			if sh.last == nil {
				t.Skip("its command was not run")
			}
			return matchOutput(b.text, *sh.last)
		})
	case kind == "exits" && err == nil:
		sh.run(t, b, expectation{status: &status})
	case kind == "needs":
		sh.run(t, b, expectation{needs: strings.Fields(argument)})
	case b.mark != "":
		t.Errorf("%s: there is no mark %q", b.name(), b.mark)
	case b.language == "go":
		verify(func(*testing.T) error { return findInExamples(sh.root, b.text) })
	case b.language == "sh" || looksLikeCommands.MatchString(b.text):
		sh.run(t, b, expectation{})
	case looksLikeOutput.MatchString(b.text):
		t.Errorf("%s looks like output: put <!-- output --> or <!-- skip: REASON --> before it", b.name())
	}
}

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

var quotedFraction = regexp.MustCompile(`\d+\\\.\d+`)

// matchOutput looks for what a page shows in what was printed. Spacing does not count, "..." stands for
// anything, and a fraction for any number, since it is a time.
func matchOutput(shown, printed string) error {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(withoutSpace(shown)), `\.\.\.`, ".*")
	if !regexp.MustCompile(quotedFraction.ReplaceAllLiteralString(pattern, `[\d.e-]+`)).MatchString(withoutSpace(printed)) {
		return fmt.Errorf("the page shows\n%s\nand the command printed\n%s", shown, printed)
	}
	return nil
}

// findInExamples returns an error unless some code is part of a file of Examples, which go test compiles and runs.
func findInExamples(root, code string) error {
	missing := errors.New("this code is in no example*_test.go")
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == ".git" {
			return cmp.Or(err, fs.SkipDir)
		} else if is, _ := filepath.Match("example*_test.go", entry.Name()); !is {
			return nil
		}
		example, err := os.ReadFile(path)
		if strings.Contains(withoutSpace(string(example)), withoutSpace(code)) {
			missing = nil
		}
		return err
	})
	return errors.Join(err, missing)
}

// resolve returns an error if a relative link of a page leads nowhere.
func resolve(from, link string) error {
	target, err := url.Parse(link)
	if err != nil || target.IsAbs() {
		return err
	}
	path := from
	if target.Path != "" {
		path = filepath.Join(filepath.Dir(from), target.Path)
	}
	if target.Fragment == "" {
		_, err := os.Stat(path)
		return err
	}
	source, err := os.ReadFile(path)
	if err == nil && !parse(source).anchors[target.Fragment] {
		return errors.New("there is no such heading")
	}
	return err
}
