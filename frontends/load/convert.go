package load

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/reachsat/reachsat/frontends/formula"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/astg"
	"github.com/reachsat/reachsat/frontends/petri/mist"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/stats"
)

// writer says what a format can express, and writes a model that asks for no more.
type writer struct {
	write func(*bufio.Writer, *Model)
	petri.Features
	isName func(string) bool // nil if any printable name will do

	signals   bool // it holds STGs, and nothing else
	target    bool
	numbered  bool // transitions have no names
	sharedIDs bool // a place and a transition cannot have the same name

	comment     string // the pattern of a line
	commentLast bool   // nothing may come before the file's first line
}

// WriteComment writes lines of plain words as comments, in the format that the name of a file implies.
func WriteComment(w *bufio.Writer, file string, lines []string) {
	if format, err := chooseFormat(file, ""); err == nil && format.comment != "" {
		format.writeComment(w, lines)
	}
}

func (w writer) writeComment(out *bufio.Writer, lines []string) {
	for _, line := range lines {
		fmt.Fprintf(out, w.comment+"\n", line)
	}
}

// Conversion is a model that is ready to be written in some format.
type Conversion struct {
	Warnings []string // about what is renamed or left out
	Comment  []string // lines of plain words for the file, which the caller may set

	model  Model
	writer writer
}

// Convert prepares to write the model to a file. An empty format stands for the one that the extension implies.
// It refuses, with a [*source.Diagnostic], if the format cannot express how the model behaves. In the format of a net,
// a VASS with balloons becomes one that reaches its target in just the same cases. For a program, see [Model.Violations].
func (m *Model) Convert(ctx context.Context, file, format string) (*Conversion, error) {
	defer stats.Enter(ctx, stats.Encode).Leave()
	to, err := chooseFormat(file, format)
	if err != nil {
		return nil, err
	}
	if to.Name == archiveFormat {
		return nil, &source.Diagnostic{File: file, Message: "the format work is only read; Workcraft imports the format g"}
	} else if to.write == nil {
		return nil, &source.Diagnostic{File: file, Message: fmt.Sprintf("the format %s is only read", to.Name)}
	}
	if obstacle := to.obstacle(m); obstacle != "" {
		return nil, &source.Diagnostic{File: file, Message: fmt.Sprintf("the format %s cannot express %s", to.Name, obstacle)}
	}
	c := &Conversion{model: *m, writer: to.writer}
	switch {
	case to.Kind == Balloons:
		return c, nil
	case m.Balloons != nil:
		return c, c.deflate(ctx)
	case m.Net.STG && !to.signals:
		c.warn("the signals are left out, since the format %s has none", to.Name)
	}
	if m.Net.Declares() {
		c.warn("the mutex marks and the exception lists are left out, since the format %s has none", to.Name)
	}
	if m.Target == nil && to.target {
		c.warn("the model has no target; reachsat reads the file without one, but MIST needs one added")
	}
	c.rename()
	return c, nil
}

// Target returns the target of the net, or nil, and whether the file holds it.
func (c *Conversion) Target() (target *formula.Formula, written bool) {
	return c.model.Target, c.writer.target
}

func (c *Conversion) warn(format string, args ...any) {
	c.Warnings = append(c.Warnings, fmt.Sprintf(format, args...))
}

// Write writes the file.
func (c *Conversion) Write(w io.Writer) error {
	buffered := bufio.NewWriterSize(w, 64<<10)
	if c.writer.commentLast {
		c.writer.write(buffered, &c.model)
		c.writer.writeComment(buffered, c.Comment)
	} else {
		c.writer.writeComment(buffered, c.Comment)
		c.writer.write(buffered, &c.model)
	}
	return buffered.Flush()
}

// obstacle describes something in the model that the format cannot express, or returns "".
func (f Format) obstacle(m *Model) string {
	net, w := m.Net, f.writer
	switch {
	case f.Kind > m.Kind() || m.Program != nil || w.signals && net == nil:
		return m.Kind().String()
	case net == nil:
		return ""
	case w.signals && !net.STG:
		return "a net that is not an STG"
	case w.signals:
		if name, found := astg.Unspellable(net); found {
			return fmt.Sprintf("the name %q", source.Clip(name))
		}
	}
	for _, p := range net.Places {
		if p.Extra > 0 && !w.OpenStart {
			return fmt.Sprintf("a set of initial markings, and the start of %q is left open", p.Name)
		}
	}
	for _, t := range net.Transitions {
		if len(t.Assign) > 0 && !w.Assignments {
			return fmt.Sprintf("transfers and resets, and %q assigns to %q", t.Name, net.Places[t.Assign[0].Place].Name)
		}
		if len(t.Inhibit) > 0 && !w.Inhibitors {
			return fmt.Sprintf("inhibitor arcs and zero tests, and %q has one on %q", t.Name, net.Places[t.Inhibit[0].Place].Name)
		}
	}
	return ""
}

// rename gives the model a copy of its net with names that the format can spell. The copy is for writing only.
func (c *Conversion) rename() {
	old, w := c.model.Net, c.writer
	net := &petri.Net{
		Name: strings.Map(printable, old.Name), Places: slices.Clone(old.Places), Transitions: slices.Clone(old.Transitions),
		Signals: old.Signals, STG: old.STG, Features: old.Features,
	}
	places, transitions := make([]*string, 0, len(net.Places)), make([]*string, 0, len(net.Transitions))
	for p := range net.Places {
		places = append(places, &net.Places[p].Name)
	}
	moved := false
	for t := range net.Transitions {
		name := &net.Transitions[t].Name
		if transitions = append(transitions, name); w.numbered {
			moved = moved || *name != mist.RuleName(petri.Transition(t))
			*name = strings.Map(printable, *name)
		}
	}
	switch c.model.Net = net; {
	case w.sharedIDs:
		c.respell("places and transitions", slices.Concat(places, transitions))
	case w.numbered:
		c.respell("places", places)
	default:
		c.respell("places", places)
		c.respell("transitions", transitions)
	}
	if moved {
		c.warn("the transitions become r1, r2... in their order; comments keep their names")
	}
}

func printable(r rune) rune {
	if (r < ' ' || r > '~') && (!unicode.IsPrint(r) || r == utf8.RuneError) {
		return '_'
	}
	return r
}

// respell changes the names that the format cannot spell or that repeat, and no others.
func (c *Conversion) respell(what string, names []*string) {
	const shown = 3
	spells := func(name string) bool {
		return name != "" && strings.Map(printable, name) == name && (c.writer.isName == nil || c.writer.isName(name))
	}
	taken := make(map[string]int, len(names)) // the latest number tried as a suffix to each
	var unfit []*string
	for _, name := range names {
		if spells(*name) && taken[*name] == 0 {
			taken[*name] = 1
		} else {
			unfit = append(unfit, name)
		}
	}
	var examples []string
	for _, name := range unfit {
		stem := plain(*name)
		if !spells(stem) {
			stem = "n_" + stem
		}
		fresh := stem
		for taken[fresh] > 0 {
			taken[stem]++
			fresh = stem + "_" + strconv.Itoa(taken[stem])
		}
		if len(examples) < shown {
			examples = append(examples, fmt.Sprintf("%q is now %q", source.Clip(*name), source.Clip(fresh)))
		}
		*name, taken[fresh] = fresh, 1
	}
	if len(unfit) > shown {
		examples = append(examples, fmt.Sprintf("and %d more", len(unfit)-shown))
	}
	if len(unfit) > 0 {
		c.warn("some %s are renamed to suit the format: %s", what, strings.Join(examples, ", "))
	}
}

// plain spells a name in ASCII letters, digits and underscores. It keeps the edges of a signal apart.
func plain(name string) string {
	return strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf || !source.IsWordByte(byte(r)) {
			return '_'
		}
		return r
	}, edgeWords.Replace(name))
}

var edgeWords = strings.NewReplacer("+", "_plus", "~", "_toggle")
