package suite

import (
	"context"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/reachsat/reachsat/bench/generate"
	"github.com/reachsat/reachsat/frontends/formula"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/source"
)

type model struct {
	*load.Model
	name, path string
	file       string          // for the jobs: the path, or a copy
	family     generate.Family // if it is generated
	size       int
	copies     map[copyKey]copied
}

// models reads one at a time, since all together may not fit into memory.
func (p *planner) models(g *Group) iter.Seq[*model] {
	if (g.Families != nil) != (g.Sizes != nil) && (g.Families != nil || g != &p.Group || p.Groups == nil) {
		source.Abort(p.file.Whole("families and sizes go together"))
	}
	return func(yield func(*model) bool) {
		for _, pattern := range g.Models {
			paths, named := p.find(pattern, isModel)
			if len(paths) == 0 {
				p.refuse(pattern, "there is no model at %s", within(p.Root, pattern))
			}
			for _, path := range paths {
				if m := p.read(path, p.nameOf(path, pattern), named); m != nil && !yield(m) {
					return
				}
			}
		}
		for _, family := range p.families(g.Families) {
			for _, size := range g.Sizes {
				if m := p.generate(family, size); m != nil && !yield(m) {
					return
				}
			}
		}
	}
}

// find returns the file that a pattern names, or else the wanted files that it matches or that lie in the folders it matches.
func (p *planner) find(pattern string, wanted func(path string) bool) (paths []string, named bool) {
	matches := []string{within(p.root, pattern)}
	if info, err := os.Stat(matches[0]); err == nil && !info.IsDir() {
		return matches, true
	} else if err != nil {
		base, rest := doublestar.SplitPattern(filepath.ToSlash(pattern))
		matches = p.glob(within(p.root, base), rest)
	}
	for _, match := range matches {
		if info, err := os.Stat(match); err == nil && info.IsDir() {
			paths = append(paths, p.glob(match, "**", doublestar.WithFilesOnly())...)
		} else {
			paths = append(paths, match)
		}
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return isStored(path) || !wanted(path) }), false
}

func (p *planner) glob(dir, pattern string, options ...doublestar.GlobOption) []string {
	matches, err := doublestar.Glob(os.DirFS(dir), pattern, append(options, doublestar.WithNoHidden(), doublestar.WithNoFollow())...)
	if err != nil {
		p.refuse(pattern, "%s: %v", pattern, err)
	}
	for i, match := range matches {
		matches[i] = filepath.Join(dir, match)
	}
	return matches
}

// isStored tells the inputs of this or another campaign whose folder lies among the models.
func isStored(path string) bool {
	_, err := os.Stat(filepath.Join(filepath.Dir(path), storeMark))
	return err == nil
}

// isModel tells PNML from formulas, which have the same extension.
func isModel(path string) bool {
	if _, extension := splitName(path); extension == ".xml" {
		text, err := readText(path)
		return err != nil || !formula.Recognise(text) || strings.Contains(text.Text, "<pnml")
	}
	return load.ImpliesFormat(path)
}

// splitName returns the name of a file without folders and extensions, and the extension of its format.
func splitName(path string) (stem, extension string) {
	stem = filepath.Base(path)
	if isCompressed(stem) {
		stem = strings.TrimSuffix(stem, filepath.Ext(stem))
	}
	return strings.TrimSuffix(stem, filepath.Ext(stem)), strings.ToLower(filepath.Ext(stem))
}

func isCompressed(path string) bool {
	return slices.Contains([]string{".gz", ".xz"}, strings.ToLower(filepath.Ext(path)))
}

// read leaves out a file that it cannot read, unless the suite names that very file.
func (p *planner) read(path, name string, named bool) *model {
	must(context.Cause(p.ctx))
	read, err := load.File(path, "")
	if err != nil && named {
		source.Abort(err)
	} else if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		p.note("left out, since it cannot be read: %s", cause)
		return nil
	}
	return &model{Model: read, name: name, path: path, file: p.portable(path), copies: map[copyKey]copied{}}
}

// nameOf returns a name that is the same on every machine, unless the pattern that found the file is absolute.
func (p *planner) nameOf(path, pattern string) string {
	if relative, err := filepath.Rel(p.root, path); err == nil && !filepath.IsAbs(pattern) {
		path = relative
	}
	return filepath.ToSlash(path)
}

func (p *planner) families(names List) (families []generate.Family) {
	for _, name := range names {
		if name == all {
			families = append(families, generate.Families()...)
		} else if family, err := generate.Find(name); err != nil {
			p.refuse(name, "%v", err)
		} else {
			families = append(families, family)
		}
	}
	return families
}

func (p *planner) generate(family generate.Family, size int) *model {
	if err := family.CheckSize(size); err != nil {
		p.note("left out, since %v", err)
		return nil
	}
	var text strings.Builder
	must(family.Write(&text, size))
	name := family.FileName(size)
	m := p.read(p.store(name, text.String()), name, true)
	m.family, m.size = family, size
	return m
}

// beside fills in the placeholders of a path that depends on the model.
func (m *model) beside(pattern string) string {
	stem, _ := splitName(m.path)
	return strings.NewReplacer("{dir}", filepath.ToSlash(filepath.Dir(m.name)), "{stem}", stem).Replace(pattern)
}
