//go:build unix

package throughput_test

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/reachsat/reachsat/bench/generate"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

// shape makes an STG with about n places, since every format of nets can hold one.
type shape struct {
	name string
	net  func(n int) *petri.Net
}

func shapes() []shape {
	return []shape{
		{"sparse", func(n int) *petri.Net { return generate.MullerPipeline(n / 4) }},
		{"hub", hub},
		{"names", func(n int) *petri.Net { return ring(n/10, strings.Repeat("long_", 40)) }},
	}
}

// hub has two transitions that take from, give to and read all its places.
func hub(n int) *petri.Net {
	b := petri.NewSTGBuilder("hub")
	s := b.Signal("a", petri.Output, petri.Low)
	fork, join := b.SignalTransition("a+", s, petri.Rise), b.SignalTransition("a-", s, petri.Fall)
	for i := range n / 2 {
		p, q := b.Place(fmt.Sprint("p", i), 0), b.Place(fmt.Sprint("q", i), 1)
		b.Arc(petri.Out, fork, p, 1)
		b.Arc(petri.In, join, p, 1)
		b.Arc(petri.Read, join, q, 1)
	}
	return source.Must(b.Build())
}

// ring passes a token round n places.
func ring(n int, stem string) *petri.Net {
	b := petri.NewSTGBuilder("ring")
	for i := range n {
		name := fmt.Sprint(stem, "t", i)
		t := b.SignalTransition(name, b.Signal(name, petri.Dummy, petri.Unknown), petri.NoEdge)
		b.Arc(petri.In, t, b.Place(fmt.Sprint(stem, "p", i), 0), 1)
		b.Arc(petri.Out, t, petri.Place((i+1)%n), 1)
	}
	b.Mark(0, 1)
	return source.Must(b.Build())
}

func written(write func(io.Writer) error) []byte {
	var file bytes.Buffer
	if err := write(&file); err != nil {
		panic(err)
	}
	return file.Bytes()
}

func converted(net *petri.Net, format string) func(io.Writer) error {
	return source.Must((&load.Model{Net: net}).Convert(context.Background(), "", format)).Write
}

// repeated fills a pattern with each number below n.
func repeated(pattern string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, pattern, i)
	}
	return text.String()
}

// workFile returns n loops as Workcraft saves it, and the size of the model within the archive.
func workFile(n int) (archive []byte, size int) {
	const (
		place      = `<node class="org.workcraft.plugins.petri.Place" ref="p%d"><Place><property class="int" name="tokens" value="0"/></Place></node>`
		transition = `<node class="org.workcraft.plugins.petri.Transition" ref="t%[1]d"/>`
		arcs       = `<node class="org.workcraft.dom.math.MathConnection"><MathConnection first="p%[1]d" second="t%[1]d"/></node>
<node class="org.workcraft.dom.math.MathConnection"><MathConnection first="t%[1]d" second="p%[1]d"/></node>`
	)
	model := "<model><root>" + repeated(place+transition+arcs, n) + "</root></model>"
	return written(func(w io.Writer) error {
		z := zip.NewWriter(w)
		fmt.Fprint(source.Must(z.Create("meta")), `<workcraft-meta><descriptor class="PetriDescriptor"/></workcraft-meta>`)
		fmt.Fprint(source.Must(z.Create("model.xml")), model)
		return z.Close()
	}), len(model)
}
