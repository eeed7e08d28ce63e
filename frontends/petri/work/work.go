// Package work reads the STGs and Petri nets in Workcraft's .work files, which are ZIP archives of XML texts.
// It opens no file: package load does.
package work

import (
	"archive/zip"
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/source/markup"
)

// maxEntryBytes limits an entry after decompression. It is enough for about a quarter of a million nodes.
const maxEntryBytes = 128 << 20

// Read reads an archive, whose bytes are the file's text. An error is a [*source.Diagnostic].
func Read(file *source.File) (net *petri.Net, warnings []*source.Diagnostic, err error) {
	entries, err := zip.NewReader(strings.NewReader(file.Text), int64(len(file.Text)))
	// Nothing is extracted, so the paths of entries do no harm.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, nil, file.Whole("a .work file is a ZIP archive, and this is none or is truncated")
	}
	err = source.Attempt(func() {
		a := archive{file, entries}
		stg, entry := a.meta()
		var mutexes []petri.Mutex
		if net, mutexes = readModel(a.required(entry), stg); !stg {
			return
		}
		for _, m := range mutexes {
			if _, err := net.Clients(m.Place); err != nil {
				warnings = append(warnings, file.Whole("%v", err))
			}
		}
		exceptions, stale := a.exceptions(net)
		net, warnings = net.With(petri.Intent{Mutexes: mutexes, Exceptions: exceptions}), append(warnings, stale...)
	})
	if err != nil {
		return nil, nil, err
	}
	return net, warnings, nil
}

type archive struct {
	*source.File
	entries *zip.Reader
}

func (a archive) fail(format string, args ...any) { source.Abort(a.Whole(format, args...)) }

// optional returns nil if there is no such entry.
func (a archive) optional(name string) *markup.Document {
	named := func(f *zip.File) bool { return f.Name == name }
	i := slices.IndexFunc(a.entries.File, named)
	if i < 0 {
		return nil
	}
	entry, name := a.entries.File[i], source.Clip(name)
	if slices.ContainsFunc(a.entries.File[i+1:], named) {
		a.fail("the archive has two entries %q", name)
	}
	// Package zip fails an entry that is longer than it says.
	if entry.UncompressedSize64 > maxEntryBytes {
		a.fail("the entry %q is larger than the limit of %d MiB", name, maxEntryBytes>>20)
	}
	var text strings.Builder
	text.Grow(int(entry.UncompressedSize64))
	content, err := entry.Open()
	if err == nil {
		defer content.Close()
		_, err = io.Copy(&text, content)
	}
	if err != nil {
		a.fail("the entry %q cannot be read: %v", name, err)
	}
	return &markup.Document{File: &source.File{Name: a.Name + "/" + name, Text: strings.ToValidUTF8(text.String(), "\uFFFD")}}
}

func (a archive) required(name string) *markup.Document {
	d := a.optional(name)
	if d == nil {
		a.fail("the archive has no entry %q, so it is not a model of Workcraft", source.Clip(name))
	}
	return d
}

// meta returns whether the model is an STG or else a Petri net, and its entry.
func (a archive) meta() (stg bool, entry string) {
	var descriptor string
	descend(a.required("meta"), func(e markup.Element) {
		switch e.Name {
		case "descriptor":
			descriptor = className(e)
		case "math":
			entry = e.Attribute("entry-name")
		}
	})
	kind := strings.TrimSuffix(strings.TrimSuffix(descriptor, "Descriptor"), "Model")
	switch stg = strings.EqualFold(kind, "stg"); {
	case kind == "":
		a.fail("the entry \"meta\" does not say what kind of model this is")
	case !stg && kind != "Petri" && kind != "PetriNet":
		a.fail("this is a model of the kind %q; only STGs and Petri nets can be read", source.Clip(kind))
	}
	return stg, cmp.Or(entry, "model.xml")
}

// className leaves out the package, which has changed between versions.
func className(e markup.Element) string {
	class := e.Attribute("class")
	return class[strings.LastIndexByte(class, '.')+1:]
}

// children calls visit, which must read the child to its end, for each child of the open element.
func children(d *markup.Document, visit func(markup.Element)) {
	err := d.Children(func(e markup.Element) error {
		visit(e)
		return nil
	})
	if err != nil {
		source.Abort(err)
	}
}

// descend visits all the elements within the open one.
func descend(d *markup.Document, visit func(markup.Element)) {
	children(d, func(e markup.Element) {
		visit(e)
		descend(d, visit)
	})
}
