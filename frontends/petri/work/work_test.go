package work_test

import (
	"archive/zip"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/frontends/load/readertest"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/work"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/corpus"
)

// pack makes an archive of entries, which are NAME|TEXT between form feeds.
func pack(entries string) *source.File {
	var packed strings.Builder
	w := zip.NewWriter(&packed)
	for entry := range strings.SplitSeq(entries, "\f") {
		if name, text, ok := strings.Cut(entry, "|"); ok {
			if file, err := w.CreateHeader(&zip.FileHeader{Name: name[:min(len(name), 100)]}); err == nil {
				_, _ = io.WriteString(file, text)
			}
		}
	}
	_ = w.Close()
	return &source.File{Name: "test", Text: packed.String()}
}

func model(descriptor string, nodes ...string) string {
	return `meta|<workcraft-meta><descriptor class="org.workcraft.plugins.` + descriptor + `"/><math entry-name="m.xml"/></workcraft-meta>` +
		"\fm.xml|<model><root>\n" + strings.Join(nodes, "\n") + "</root></model>"
}

func stg(nodes ...string) string { return model("stg.StgDescriptor", nodes...) }

func node(class, name string, properties ...string) string {
	text := fmt.Sprintf(`<node class="org.workcraft.%s" ref="%s"><Data>`, class, name)
	for _, p := range properties {
		key, value, _ := strings.Cut(p, "=")
		text += fmt.Sprintf(`<property name="%s" value="%s"/>`, key, value)
	}
	return text + "</Data></node>"
}

func place(name string, tokens int, properties ...string) string {
	return node("StgPlace", name, append(properties, fmt.Sprint("tokens=", tokens))...)
}

func edge(name, direction, kind string) string {
	return node("SignalTransition", name, "direction="+direction, "signalType="+kind)
}

func path(nodes ...string) (arcs string) {
	for i, to := range nodes[1:] {
		arcs += fmt.Sprintf(`<node class="MathConnection"><MathConnection first="%s" second="%s"/></node>`, nodes[i], to)
	}
	return arcs
}

func TestRead(t *testing.T) {
	a := edge("a+", "PLUS", "INPUT")
	readertest.Reader(func(f *source.File) (*petri.Net, []*source.Diagnostic, error) { return work.Read(pack(f.Text)) }).Check(t, []readertest.Case{
		{
			Name: "pages, an implicit place and arcs before their ends",
			Text: stg(path("a+", "&lt;a+,n.x~/1&gt;", "n.x~/1"), a, node("CommentNode", "note"), place("&lt;a+,n.x~/1&gt;", 1),
				`<node class="PageNode" ref="n">`+edge("n.x~/1", "TOGGLE", "OUTPUT")+node("DummyTransition", "n.e/2")+`</node>`),
			Want: "<a+,n.x~/1>=1 | a+: +<a+,n.x~/1> | n.x~/1: -<a+,n.x~/1> | n.e/2: | input a rise | output n.x toggle | dummy n.e silent",
		},
		{
			Name: "old names, a read arc and a repeated arc",
			Text: model("stg.STGModelDescriptor", node("STGPlace", "p", "tokens=1"), a, path("p", "a+", "p", "a+")),
			Want: "p=1 | a+: -p +p | input a rise",
		},
		{Name: "Petri net", Text: model("petri.PetriNetModelDescriptor", node("Place", "p", "tokens=3"), node("Transition", "t"), path("p", "t")), Want: "p=3 | t: -p"},
		{
			Name: "stale exception", Text: stg(a) + "\fresources/input-properness.xml|<root><item>b</item></root>",
			Want: " | a+: | input a rise\n1:7: the exception for \"b\" is ignored, since there is no such signal",
		},
		{
			Name: "unfit mutex", Text: stg(place("me", 1, "mutex=true")),
			Want: "me=1\n0:0: place me cannot be a mutex: two signals must compete for its token, not 0",
		},
		{Name: "circuit", Text: model("circuit.CircuitDescriptor"), Want: `error 0:0: this is a model of the kind "Circuit"`},
		{Name: "another archive", Text: "a.txt|a", Want: `error 0:0: the archive has no entry "meta"`},
		{Name: "repeated entry", Text: stg() + "\fm.xml|", Want: `error 0:0: the archive has two entries "m.xml"`},
		{Name: "truncated", Text: strings.TrimSuffix(stg(), "</root></model>"), Want: "error 2:1: the file ends inside <root>"},
		{Name: "unknown node", Text: stg(node("Gate", "g")), Want: `error 2:1: a node of the class "org.workcraft.Gate"`},
		{Name: "loose arc", Text: stg(a, path("a+", "p")), Want: `error 3:1: the arc from "a+" to "p"`},
		{Name: "two kinds", Text: stg(a, edge("a-", "MINUS", "OUTPUT")), Want: `error 3:1: "a" is used both as input and as output`},
		{Name: "one name twice", Text: stg(a, a), Want: `error 0:0: two transitions are named "a+"`},
		{Name: "negative tokens", Text: stg(place("p", -1)), Want: "error 2:1: the tokens of a place must be"},
		{Name: "unknown protocol", Text: stg(place("p", 1, "mutex=true", "mutexProtocol=SOON")), Want: `error 2:1: the mutexProtocol of "p" cannot be "SOON"`},
		{Name: "loose implicit place", Text: stg(place("&lt;a,b&gt;", 0)), Want: "error 2:1: the implicit place"},
	})
}

func TestIntent(t *testing.T) {
	net, _, err := work.Read(pack(stg(
		edge("a+", "PLUS", "INPUT"), edge("b+", "PLUS", "INPUT"), edge("x+", "PLUS", "OUTPUT"),
		place("old", 1, "mutex=true"), place("p", 0, "mutex=false", "mutexProtocol=LATE"), place("new", 1, "mutex=true", "mutexProtocol=LATE"),
	) + "\fresources/delay-insensitive-interface.xml|<root><list><item>a</item><item>b</item></list></root>" +
		"\fresources/absence-of-local-self-triggering.xml|<root><item> x </item></root>"))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := fmt.Sprint(net.Intent), "{[{0 early} {2 late}] [{di-interface [0 1]} {no-local-self-triggering [2]}]}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSizeOfAnEntryIsLimited(t *testing.T) {
	for claimed, want := range map[uint64]string{1 << 40: "larger than the limit", 2: "cannot be read"} {
		var packed strings.Builder
		w := zip.NewWriter(&packed)
		entry, _ := w.CreateRaw(&zip.FileHeader{Name: "meta", CompressedSize64: 7, UncompressedSize64: claimed})
		if _, err := io.WriteString(entry, "<meta/>"); err != nil || w.Close() != nil {
			t.Fatal("cannot make the archive")
		}
		if _, _, err := work.Read(&source.File{Text: packed.String()}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("an entry that claims %d bytes gives %v", claimed, err)
		}
	}
}

// facts describes a net whatever the order of its nodes.
func facts(net *petri.Net, withSignals bool) (lines []string) {
	for _, p := range net.Places {
		lines = append(lines, fmt.Sprintln(p.Name, p.Initial))
	}
	for _, t := range net.Transitions {
		if lines = append(lines, t.Name); withSignals {
			lines = append(lines, fmt.Sprintln(t.Name, t.Edge, net.Signals[t.Signal].Name, net.Signals[t.Signal].Kind))
		}
		for kind, arcs := range readertest.Arcs(t) {
			for _, a := range arcs {
				lines = append(lines, fmt.Sprintln(t.Name, kind, net.Places[a.Place].Name, a.Weight))
			}
		}
	}
	slices.Sort(lines)
	return lines
}

func TestCorpusFilesEqualTheirExports(t *testing.T) {
	paths, _ := filepath.Glob(corpus.Path(t, "stg/*/*.work"))
	if len(paths) == 0 {
		t.Fatal("there is no .work file")
	}
	for _, path := range paths {
		name := filepath.Base(filepath.Dir(path)) + "/" + strings.TrimSuffix(filepath.Base(path), ".work")
		net, exported := corpus.Net(t, "stg/"+name+".work"), corpus.Net(t, "stg/exported/"+name+".g")
		if got, want := facts(net, net.STG), facts(exported, net.STG); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, want)
		}
	}
}
