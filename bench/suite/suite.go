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
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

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
	for i := range s.Groups {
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

func decode[T any](file *source.File, into *T) error {
	err := toml.NewDecoder(strings.NewReader(strings.ToValidUTF8(file.Text, "?"))).DisallowUnknownFields().Decode(into)
	if err == nil {
		return nil
	}
	cause := strings.TrimPrefix(err.Error(), "toml: ")
	if strict, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		key := strict.Errors[0].Key()
		name := key[len(key)-1]
		return file.At(offsetOf(&strict.Errors[0], file.Text), "there is no key %q here%s", name, source.Hint{Name: name, Known: keysOf[T]()})
	} else if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		return file.At(offsetOf(located, file.Text), "%s", cause)
	} else if bad, ok := errors.AsType[*valueError](err); ok {
		if at := regexp.MustCompile(`(?m)= *(` + regexp.QuoteMeta(bad.text) + `)\s*(#|$)`).FindStringSubmatchIndex(file.Text); at != nil {
			return file.At(source.Offset(at[2]), "%v", bad)
		}
	}
	return file.Whole("%s", cause)
}

// offsetOf converts the position of an error, whose column counts bytes.
func offsetOf(err *toml.DecodeError, text string) source.Offset {
	line, column := err.Position()
	lines := strings.SplitAfterN(text, "\n", max(line, 1))
	return source.Offset(min(len(text), len(text)-len(lines[len(lines)-1])+max(column-1, 0)))
}

// blame places an error at a string of the suite's file. A value from elsewhere has no place.
func (s *Suite) blame(value string, err error) error {
	for _, quote := range []string{`"`, `'`} {
		if at := strings.Index(s.file.Text, quote+value+quote); at >= 0 {
			return s.file.At(source.Offset(at), "%v", err)
		}
	}
	return err
}

// refuse aborts planning because of a value.
func (s *Suite) refuse(value, format string, args ...any) {
	source.Abort(s.blame(value, fmt.Errorf(format, args...)))
}
