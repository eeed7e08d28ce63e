package picture

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"math"
	"math/cmplx"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/oracle"
)

func example(t *testing.T, name string) *Graph {
	t.Helper()
	m, err := load.File("../../examples/"+name, "")
	if err != nil {
		t.Fatal(err)
	}
	return Model(m)
}

func layOut(t *testing.T, g *Graph) *Drawing {
	t.Helper()
	d, err := g.Layout(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func built(t *testing.T, build func(*petri.Builder)) *Graph {
	t.Helper()
	b := petri.NewBuilder("")
	build(b)
	net, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	return wholeNet(net)
}

func TestExamplesAreTidy(t *testing.T) {
	for name, mostCrossings := range map[string]int{
		"vme.g": 2, "arbiter.g": 0, "philosophers.ll_net": 0, "warehouse.pnml": 0, "cache.spec": 1, "retries.vassb": 0,
	} {
		t.Run(name, func(t *testing.T) {
			d := layOut(t, example(t, name))
			checkNothingOverlaps(t, d)
			crossed := 0
			for i, r := range d.routes {
				a := &d.arcs[i]
				for _, other := range d.routes[:i] {
					crossed += crossings(r.outline(), other.outline())
				}
				for n := range d.nodes {
					if n != a.from && n != a.to && d.body(n).meets(r.outline()...) {
						t.Errorf("arc %d runs through %s", i, d.nodes[n].name)
					}
				}
				for n, end := range map[int]point{a.from: r[0], a.to: r[len(r)-1]} {
					onCircle := d.nodes[n].shape == circle && math.Abs(cmplx.Abs(end-d.centres[n])-radius) < 0.1
					if !onCircle && (!d.body(n).grown(0.1).contains(end) || d.body(n).grown(-0.1).contains(end)) {
						t.Errorf("arc %d does not end at the border of %s", i, d.nodes[n].name)
					}
				}
			}
			if crossed > mostCrossings {
				t.Errorf("%d crossings, want at most %d", crossed, mostCrossings)
			}
		})
	}
}

func checkNothingOverlaps(t *testing.T, d *Drawing) {
	t.Helper()
	parts := func(n int) []rectangle { return []rectangle{d.body(n), d.captionBounds(n, d.sides[n])} }
	for n := range d.nodes {
		for _, part := range parts(n) {
			if !d.bounds.contains(part.centre-part.half) || !d.bounds.contains(part.centre+part.half) {
				t.Errorf("%s is cut off", d.nodes[n].name)
			}
			for other := range n {
				if slices.ContainsFunc(parts(other), part.overlaps) {
					t.Errorf("%s overlaps %s", d.nodes[n].name, d.nodes[other].name)
				}
			}
		}
	}
}

func TestRandomNets(t *testing.T) {
	nets := rapid.Custom(func(t *rapid.T) *petri.Net {
		return oracle.CounterNet(t, petri.Features{OpenStart: true, Inhibitors: true, Assignments: true})
	})
	for seed := range 15 { // too slow for as many cases as rapid.Check is asked for
		d := layOut(t, wholeNet(nets.Example(seed)))
		if checkNothingOverlaps(t, d); strings.Contains(d.Element(), "NaN") {
			t.Errorf("net %d gives %s", seed, d.Element())
		}
	}
}

func TestLayoutIsRepeatable(t *testing.T) {
	g := example(t, "philosophers.ll_net")
	if first, second := layOut(t, g).Element(), layOut(t, g).Element(); first != second {
		t.Error("two layouts differ")
	}
}

func spellArcs(g *Graph) string {
	var arcs []string
	for _, a := range g.arcs {
		arrow := map[bool]string{false: "->", true: "<->"}[a.both]
		arcs = append(arcs, strings.TrimSpace(fmt.Sprint(g.nodes[a.from].name, arrow, g.nodes[a.to].name, " ", a.role, " ", a.label, a.tokens)))
	}
	return strings.Join(arcs, "; ")
}

func everyKindOfArc(b *petri.Builder) {
	p, q, r, s, step := b.Place("p", 2), b.Place("q", 0), b.Place("r", 1), b.Place("s", 1<<60), b.Transition("t")
	b.Open(r, petri.Unlimited)
	b.Arc(petri.In, step, p, 2)
	b.Arc(petri.Out, step, p, 3)
	b.Arc(petri.In, step, s, 1)
	b.Arc(petri.Out, step, s, 1)
	b.Arc(petri.Read, step, r, 1)
	b.Arc(petri.Inhibit, step, q, 4)
	b.Assign(step, petri.Assignment{Place: q, Sum: petri.Sum{{Place: r, Weight: 2}}, Constant: -1})
}

func TestKindsOfArc(t *testing.T) {
	g := built(t, everyKindOfArc)
	if got, want := spellArcs(g), "p->t flow 2; s<->t flow; t->p flow 3; r->t read; q->t inhibit 4; t->q transfer; r->t transfer"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	d := layOut(t, g)
	checkNothingOverlaps(t, d)
	for _, want := range []string{">≥1<", ">q := 2 r − 1<", ">1152921504606846976<"} {
		if !strings.Contains(d.Element(), want) {
			t.Errorf("%s is missing", want)
		}
	}
}

func TestConventionsOfSTGs(t *testing.T) {
	g := example(t, "arbiter.g")
	if arcs := spellArcs(g); !strings.Contains(arcs, "g1-->r1+ flow 1;") || !strings.Contains(arcs, "r1+->g1+ flow;") || len(g.nodes) != 13 {
		t.Errorf("%d nodes, and the arcs %s", len(g.nodes), arcs)
	}
	for _, n := range g.nodes[1:] {
		if want := map[byte]string{'r': "input", 'g': "output"}[n.name[0]]; n.class != want {
			t.Errorf("%s is drawn as %q", n.name, n.class)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	names := []string{"</script>", "a|b", `"&amp;'`, "]]>", `\N\`, "né\x01\n", "日本語"}
	g := built(t, func(b *petri.Builder) {
		for _, name := range names {
			b.Arc(petri.In, b.Transition(name), b.Place(name+".", 0), 1)
		}
	})
	var svg, dot bytes.Buffer
	if err := errors.Join(layOut(t, g).WriteSVG(&svg), g.WriteDOT(&dot)); err != nil {
		t.Fatal(err)
	}
	checkTexts := func(t *testing.T, file []byte, names []string) {
		var parsed struct {
			Own      []string `xml:"g>text"`
			Graphviz []string `xml:"g>g>text"`
		}
		if err := xml.Unmarshal(file, &parsed); err != nil {
			t.Fatal(err)
		}
		for _, name := range names {
			if texts := slices.Concat(parsed.Own, parsed.Graphviz); !slices.Contains(texts, printable(name)) {
				t.Errorf("%q is not among %q", name, texts)
			}
		}
	}
	checkTexts(t, svg.Bytes(), names)
	t.Run("graphviz", func(t *testing.T) {
		if _, err := exec.LookPath("dot"); err != nil {
			t.Skip("needs dot")
		}
		cmd := exec.CommandContext(t.Context(), "dot", "-Tsvg")
		cmd.Stdin = &dot
		drawn, err := cmd.Output()
		if err != nil {
			t.Fatal(err)
		}
		checkTexts(t, drawn, names[:5])
	})
}

func TestEdgesOfTheRange(t *testing.T) {
	places := func(n int) *Graph {
		return built(t, func(b *petri.Builder) {
			for i := range n {
				b.Place(fmt.Sprint("p", i), 0)
			}
		})
	}
	for n := range 3 {
		if d := layOut(t, places(n)); strings.Contains(d.Element(), "NaN") || real(d.bounds.half) < margin {
			t.Errorf("%d places give %s", n, d.Element())
		}
	}
	if _, err := places(MaxNodes + 1).Layout(t.Context()); !errors.Is(err, ErrTooLarge) {
		t.Errorf("past the limit: %v", err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := places(MaxNodes).Layout(ended); !errors.Is(err, context.Canceled) {
		t.Errorf("after the context has ended: %v", err)
	}
}

func TestLongArcsAreNotPutInLayers(t *testing.T) {
	const nodes = 350
	g := &Graph{flows: true}
	for n := range nodes {
		g.add(node{shape: box, index: n})
	}
	for n := range nodes - 1 {
		g.join(len(g.arcs), n, n+1, flow, "")
		g.join(len(g.arcs), n/2, nodes-1-n/2, flow, "")
	}
	d := layOut(t, g)
	if checkNothingOverlaps(t, d); d.points() > 3*len(g.arcs) {
		t.Errorf("the routes have %d points", d.points())
	}
}
