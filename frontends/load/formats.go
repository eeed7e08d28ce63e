package load

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/astg"
	"github.com/reachsat/reachsat/frontends/petri/mist"
	"github.com/reachsat/reachsat/frontends/petri/pep"
	"github.com/reachsat/reachsat/frontends/petri/pnml"
	"github.com/reachsat/reachsat/frontends/source"
)

// Format is a file format for models.
type Format struct {
	Name        string
	Extensions  []string // in lower case, with the dot
	Description string

	read func(*source.File) (*Model, error)
}

// Formats lists the formats that can be read.
func Formats() []Format {
	return []Format{
		{"g", []string{".g", ".astg"}, "Signal Transition Graph, as in Petrify, MPSAT and Workcraft", netOnly(astg.Read)},
		{"ll_net", []string{".ll_net"}, "PEP low-level net, with read arcs", netOnly(pep.Read)},
		{"pnml", []string{".pnml", ".xml"}, "PNML place/transition net, with read and inhibitor arcs", netOnly(pnml.Read)},
		{"spec", []string{".spec"}, "MIST counter system, with transfers, zero tests and a target", readSpec},
	}
}

func netOnly(read func(*source.File) (*petri.Net, []*source.Diagnostic, error)) func(*source.File) (*Model, error) {
	return func(file *source.File) (*Model, error) {
		net, warnings, err := read(file)
		return &Model{Net: net, Warnings: warnings}, err
	}
}

func readSpec(file *source.File) (*Model, error) {
	net, target, err := mist.Read(file)
	return &Model{Net: net, Target: target}, err
}

func chooseFormat(file, name string) (Format, error) {
	var names []string
	extension := modelExtension(file)
	for _, f := range Formats() {
		if strings.EqualFold(name, f.Name) || name == "" && slices.Contains(f.Extensions, extension) {
			return f, nil
		}
		names = append(names, f.Name)
	}
	message := "the file name does not tell the format; name one of " + strings.Join(names, ", ")
	if name != "" {
		message = fmt.Sprintf("unknown format %q; the formats are %s%s",
			name, strings.Join(names, ", "), source.Suggest(name, slices.Values(names)))
	}
	return Format{}, &source.Diagnostic{File: file, Message: message}
}

// modelExtension returns the extension in lower case, looking behind that of a compressor.
func modelExtension(file string) string {
	file = strings.ToLower(file)
	for _, c := range compressors() {
		file = strings.TrimSuffix(file, c.extension)
	}
	return filepath.Ext(file)
}
