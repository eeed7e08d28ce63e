package load

import (
	"bufio"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/astg"
	"github.com/reachsat/reachsat/frontends/petri/lola"
	"github.com/reachsat/reachsat/frontends/petri/mist"
	"github.com/reachsat/reachsat/frontends/petri/pep"
	"github.com/reachsat/reachsat/frontends/petri/pnml"
	"github.com/reachsat/reachsat/frontends/petri/tina"
	"github.com/reachsat/reachsat/frontends/petri/work"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// Format is a file format for models.
type Format struct {
	Name        string
	Extensions  []string // in lower case, with the dot
	Description string
	Kind        Kind

	openers string // the words, between blanks, with which its files start and no others do
	read    func(*source.File) (*Model, error)
	writer
}

// archiveFormat is the one whose files are not text.
const archiveFormat = "work"

// Formats lists the formats. Each can be read and, but for programs and Workcraft's archives, written.
func Formats() []Format {
	inhibitors := petri.Features{Inhibitors: true}
	return []Format{{
		"g", []string{".g", ".astg"}, "Signal Transition Graph, as in Petrify, MPSAT and Workcraft",
		Net, ".model .name .inputs .outputs .internal .dummy .silent .initial .mode .graph",
		readsNet(astg.Read), writer{write: writesNet(astg.Write), signals: true, comment: "# %s"},
	}, {
		"ll_net", []string{".ll_net"}, "PEP low-level net, with read arcs",
		Net, "PEP", readsNet(pep.Read), writer{write: writesNet(pep.Write), isName: pep.IsName, comment: "%% %s"},
	}, {
		"pnml", []string{".pnml", ".xml", ".tapn"}, "PNML place/transition net, with read and inhibitor arcs",
		Net, "<", readsNet(pnml.Read), writer{
			write: writesNet(pnml.Write), Features: inhibitors, isName: pnml.IsName, sharedIDs: true,
			comment: "<!-- %s -->", commentLast: true,
		},
	}, {
		"spec", []string{".spec"}, "MIST counter system, with transfers, zero tests and a target",
		Net, "vars", readSpec, writer{
			write: writeSpec, Features: petri.Features{OpenStart: true, Inhibitors: true, Assignments: true},
			isName: mist.IsName, target: true, numbered: true, comment: "# %s",
		},
	}, {
		"lola", []string{".lola"}, "LoLA place/transition net",
		Net, "PLACE SORT", readsNet(lola.Read), writer{write: writesNet(lola.Write), isName: lola.IsName, comment: "/* %s */"},
	}, {
		"net", []string{".net"}, "Tina net, with read and inhibitor arcs",
		Net, "net tr pl", readsNet(tina.Read), writer{write: writesNet(tina.Write), Features: inhibitors, comment: "# %s"},
	}, {
		archiveFormat, []string{".work"}, "STG or Petri net saved by Workcraft",
		Net, zipMagic, readsNet(work.Read), writer{},
	}, {
		"vassb", []string{".vassb"}, "VASS with balloons, and its targets",
		Balloons, "counters balloon init", readBalloons, writer{write: writeBalloons, comment: "// %s"},
	}, {
		"prog", []string{".prog"}, "program of recursive threads",
		Program, "shared init:", readProgram, writer{comment: "// %s"},
	}}
}

func readsNet(read func(*source.File) (*petri.Net, []*source.Diagnostic, error)) func(*source.File) (*Model, error) {
	return func(file *source.File) (*Model, error) {
		net, warnings, err := read(file)
		return &Model{Net: net, Warnings: warnings}, err
	}
}

func readSpec(file *source.File) (*Model, error) {
	net, target, warnings, err := mist.Read(file)
	return &Model{Net: net, Target: target, Warnings: warnings}, err
}

func writesNet(write func(*bufio.Writer, *petri.Net)) func(*bufio.Writer, *Model) {
	return func(w *bufio.Writer, m *Model) { write(w, m.Net) }
}

func writeSpec(w *bufio.Writer, m *Model) { mist.Write(w, m.Net, m.Target) }

// writeBalloons leaves an error of the writer for Flush to report.
func writeBalloons(w *bufio.Writer, m *Model) { _ = vassb.Write(w, m.Balloons) }

// ImpliesFormat reports whether the extension of a file is that of a format.
func ImpliesFormat(file string) bool {
	_, err := chooseFormat(file, "")
	return err == nil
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
