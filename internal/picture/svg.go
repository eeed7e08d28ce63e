package picture

import (
	"bufio"
	_ "embed"
	"fmt"
	"html"
	"io"
	"math/cmplx"
	"slices"
	"strconv"
	"strings"
)

// Style is the style sheet of every drawing.
//
//go:embed picture.css
var Style string

const (
	headLength = 8.0
	ringRadius = 4.0 // of an inhibitor arc
)

// WriteSVG writes a file that stands alone.
func (d *Drawing) WriteSVG(w io.Writer) error {
	corner, size := d.bounds.centre-d.bounds.half, 2*d.bounds.half
	return d.write(w, fmt.Sprintf(`<title>%s</title>
<style>
%s</style>
<rect x="%.0f" y="%.0f" width="%.0f" height="%.0f" fill="#fff"/>
`, escape(d.title), Style, real(corner)-1, imag(corner)-1, real(size)+2, imag(size)+2))
}

// Element returns the drawing for a page that has the [Style]. A script finds the parts by their attributes:
// data-place and data-transition on nodes, and on arcs data-from and data-to, which are the transitions at their ends.
func (d *Drawing) Element() string {
	var out strings.Builder
	_ = d.write(&out, "") // a Builder does not fail
	return out.String()
}

func (d *Drawing) write(w io.Writer, head string) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" class="picture" width="%.0f" height="%.0f" viewBox="%s %.0[1]f %.0[2]f">`+"\n%[4]s",
		2*real(d.bounds.half), 2*imag(d.bounds.half), spell(d.bounds.centre-d.bounds.half), head)
	for i := range d.arcs {
		d.writeArc(out, &d.arcs[i], d.routes[i])
	}
	for n := range d.nodes {
		d.writeNode(out, n)
	}
	for i, a := range d.arcs {
		at := d.routes[i].middle()
		if a.label != "" {
			fmt.Fprintf(out, `<g class="weight" transform="translate(%s)">`, spell(at))
			writeRectangle(out, weightBounds(a.label, d.routes[i]).half)
			fmt.Fprintf(out, `<text y="4">%s</text></g>`+"\n", a.label)
		} else if a.place != none {
			fmt.Fprintf(out, `<g class="implicit" data-place="%d" transform="translate(%s)">%s</g>`+"\n", a.place, spell(at), tokens(a.tokens))
		}
	}
	out.WriteString("</svg>\n")
	return out.Flush()
}

func (d *Drawing) writeArc(out *bufio.Writer, a *arc, r route) {
	class := string(a.role)
	if a.both {
		class += " both"
	}
	if a.place != none {
		class += " direct"
	}
	fmt.Fprintf(out, `<g class="arc %s"`, class)
	if from := &d.nodes[a.from]; from.shape != circle {
		fmt.Fprintf(out, ` data-from="%d"`, from.index)
	}
	if to := &d.nodes[a.to]; to.shape != circle {
		fmt.Fprintf(out, ` data-to="%d"`, to.index)
	}
	r, last, heads := slices.Clone(r), len(r)-1, ""
	switch a.role {
	case inhibit:
		centre := towards(r[last], r[last-1], ringRadius)
		heads = fmt.Sprintf(`<circle cx="%.1f" cy="%.1f" r="%g"/>`, real(centre), imag(centre), ringRadius)
	case flow, transfer:
		heads, r[last] = arrowhead(r[last], r[last-1])
	}
	if a.both {
		var head string
		head, r[0] = arrowhead(r[0], r[1])
		heads += head
	}
	fmt.Fprintf(out, `><path class="line" d="%s"/>%s</g>`+"\n", r.path(), heads)
}

// arrowhead is a shape of its own, since few programs colour a marker like its line. It returns where the line is to end.
func arrowhead(tip, from point) (element string, notch point) {
	back := cmplx.Rect(headLength, cmplx.Phase(from-tip))
	notch = tip + back*0.8
	return fmt.Sprintf(`<path class="head" d="M%sL%s %s %sz"/>`, spell(tip), spell(tip+back*(1+0.42i)), spell(notch), spell(tip+back*(1-0.42i))), notch
}

func (d *Drawing) writeNode(out *bufio.Writer, i int) {
	n, c, attribute := &d.nodes[i], &d.captions[i], "transition"
	if n.shape == circle {
		attribute = "place"
	}
	fmt.Fprintf(out, `<g class="%s" data-%s="%d" transform="translate(%s)"><title>%s</title>`,
		strings.TrimSpace(string(n.shape)+" "+n.class), attribute, n.index, spell(d.centres[i]), escape(n.name))
	at, anchor := point(0), "middle"
	if n.shape == circle {
		if fmt.Fprintf(out, `<circle class="body" r="%g"/>`, radius); n.class == "target" {
			fmt.Fprintf(out, `<circle class="body" r="%g"/>`, radius-3)
		}
		out.WriteString(tokens(n.tokens))
		side := real(d.sides[i]) // the text is anchored next to the place, since its width is a guess
		at = d.captionBounds(i, d.sides[i]).centre - d.centres[i] - complex(side*c.width/2, 0)
		anchor = [...]string{"end", "middle", "start"}[int(side)+1]
	} else {
		writeRectangle(out, d.half(i))
	}
	if n.shape == circle && c.width > 0 { // in a crowded picture, an arc may pass under the caption
		bounds := d.captionBounds(i, d.sides[i])
		fmt.Fprintf(out, `<g class="backing" transform="translate(%s)">`, spell(bounds.centre-d.centres[i]))
		writeRectangle(out, bounds.grown(-2).half)
		out.WriteString("</g>")
	}
	y := imag(at) - c.height/2
	for _, l := range c.lines {
		class := "name"
		if y += l.size * leading; l.size == detailSize {
			class = "detail"
		}
		fmt.Fprintf(out, `<text class="%s" x="%.1f" y="%.1f" text-anchor="%s">%s</text>`, class, real(at), y-0.28*l.size, anchor, escape(l.text))
	}
	out.WriteString("</g>\n")
}

func writeRectangle(out *bufio.Writer, half point) {
	fmt.Fprintf(out, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="3"/>`, -real(half), -imag(half), 2*real(half), 2*imag(half))
}

// tokens draws up to three as dots, and more as a number. The caption has one that does not fit.
func tokens(count string) string {
	var marks string
	switch n, _ := strconv.Atoi(count); {
	case count == "":
	case n == 1:
		marks = `<circle r="4.5"/>`
	case n == 2:
		marks = `<circle cx="-5" r="3.8"/><circle cx="5" r="3.8"/>`
	case n == 3:
		marks = `<circle cx="-5" cy="3" r="3.6"/><circle cx="5" cy="3" r="3.6"/><circle cy="-5.5" r="3.6"/>`
	case fitsInPlace(count):
		marks = `<text y="4">` + count + "</text>"
	default:
		marks = `<text y="1">…</text>`
	}
	return `<g class="tokens">` + marks + "</g>"
}

func escape(text string) string { return html.EscapeString(printable(text)) }
