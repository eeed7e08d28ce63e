// Package suite reads the description of a benchmark campaign, and turns it into jobs. It reads models and
// writes the inputs that the jobs need, and runs nothing but the commands that give the versions of tools.
package suite

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/source"
)

// Suite says what to ask of which models, in which ways, and within which limits.
type Suite struct {
	Root   string  `toml:"root"` // of the paths of models
	Group          // the one at the top of the file
	Groups []Group `toml:"group"`

	Engines   List `toml:"engines"`
	Solvers   List `toml:"solvers"`
	Encodings List `toml:"encodings"`
	Flags     List `toml:"flags"`

	Tools       List   `toml:"tools"`
	Distrust    List   `toml:"distrust"`
	Definitions []Tool `toml:"tool"`

	Timeout Duration `toml:"timeout"`
	Memory  Size     `toml:"memory"`
	Threads Count    `toml:"threads"`
	Repeat  Count    `toml:"repeat"`

	file *source.File
	dir  string // in which the commands run
}

// Group is some models and what is asked of each.
type Group struct {
	Models   List  `toml:"models"`
	Families List  `toml:"families"`
	Sizes    []int `toml:"sizes"`

	Properties List     `toml:"properties"`
	Reach      List     `toml:"reach"`
	Files      List     `toml:"files"`
	K          []uint16 `toml:"k"`
	Given      string   `toml:"given"`

	Expect   map[string]Word `toml:"expect"`
	Expected Table           `toml:"expected"`
}

//go:embed builtin/*.toml
var builtins embed.FS

// Builtin is a suite that needs no file.
type Builtin struct{ Name, Summary string }

// Builtins lists them. The summary is the comment with which a suite starts.
func Builtins() (list []Builtin) {
	entries, _ := builtins.ReadDir("builtin")
	for _, entry := range entries {
		text, _ := builtins.ReadFile("builtin/" + entry.Name())
		comment, _, _ := strings.Cut(string(text), "\n")
		list = append(list, Builtin{strings.TrimSuffix(entry.Name(), ".toml"), strings.Trim(comment, "# \r")})
	}
	return list
}

// Load reads a suite file, makes a suite of a folder or of one model, or returns a built-in suite.
// A built-in name comes first, so that its results can go to a folder of that name.
func Load(name string) (*Suite, error) {
	s := &Suite{
		Timeout: Duration{time.Minute}, Memory: Size{4 << 30}, Threads: Count{1}, Repeat: Count{1},
		file: &source.File{Name: name}, dir: ".",
	}
	info, err := os.Stat(name)
	switch text, missing := builtins.ReadFile("builtin/" + name + ".toml"); {
	case missing == nil:
		s.file.Text = string(text)
	case err != nil:
		names := slices.Collect(source.Names(Builtins(), func(b Builtin) string { return b.Name }))
		return nil, fmt.Errorf("%s: %w; a suite is a TOML file, a folder of models, or one of %s%s", name,
			errors.Unwrap(err), strings.Join(names, ", "), source.Suggest(name, slices.Values(names)))
	case info.IsDir():
		s.Root, s.Models = name, List{"."}
	case load.ImpliesFormat(name):
		s.Root, s.Models = filepath.Dir(name), List{filepath.Base(name)}
	default:
		if s.file, err = readText(name); err != nil {
			return nil, err
		}
		s.dir = filepath.Dir(name)
	}
	if err := decode(s.file, s); err != nil {
		return nil, err
	}
	s.Root = within(s.dir, s.Root)
	for _, t := range s.Definitions {
		s.Tools = append(s.Tools, t.Name)
	}
	for i, g := range s.Groups {
		if g.Models == nil && g.Families == nil {
			return nil, s.file.Whole("group %d has no models or families", i+1)
		}
		s.Groups[i].inherit(s.Group)
	}
	return s, nil
}

func (g *Group) inherit(top Group) {
	if !g.asks() {
		g.Properties, g.Reach, g.Files = top.Properties, top.Reach, top.Files
	}
	if g.K == nil {
		g.K = top.K
	}
	if g.Sizes == nil && g.Families != nil {
		g.Sizes = top.Sizes
	}
	if g.Expected.File == "" {
		g.Expected = top.Expected
	}
	g.Given = cmp.Or(g.Given, top.Given)
	if g.Expect == nil && top.Models == nil && top.Families == nil {
		g.Expect = top.Expect
	}
}

func (g *Group) asks() bool { return len(g.Properties)+len(g.Reach)+len(g.Files) > 0 }

// EachGroup lets change see every group, the one at the top of the file first.
func (s *Suite) EachGroup(change func(*Group)) {
	change(&s.Group)
	for i := range s.Groups {
		change(&s.Groups[i])
	}
}

func readText(path string) (*source.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	defer file.Close()
	return load.Text(file, path)
}

func within(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
