package suite

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/bench/generate"
	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/formula"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// The kinds of question besides the named properties.
const (
	target    = generate.Target
	reachKind = "reach"
	truthKind = "formula"
	boundKind = "bound"
)

type question struct {
	name, given string
	kind        string   // one of the above, or the name
	args        []string // of check
	k           int      // of a program
	text        string   // a Reach text, or the XML or LoLA text of one formula
	formula     *formula.Formula
	declared    bool // the suite has given options of its own
}

func (p *planner) questions(g *Group, m *model) (questions []question) {
	names := g.Properties
	if !g.asks() {
		names = defaultNames(g, m)
	}
	for _, name := range names {
		questions = append(questions, p.named(m, name)...)
	}
	if m.Net != nil {
		questions = append(questions, p.written(g, m)...)
	} else if len(g.Reach)+len(g.Files) > 0 {
		p.note("Reach texts and formulas are left out for %v", m.Kind())
	}
	given := p.flags(g.Given)
	var posed []question
	for _, q := range questions {
		q.args, q.given, q.declared = slices.Concat(q.args, given), g.Given, len(given) > 0
		if m.Program == nil {
			posed = append(posed, q)
			continue
		}
		for _, k := range turnsOf(g, m) {
			bounded := q
			bounded.k, bounded.given = int(k), strings.TrimSpace(fmt.Sprint("-k ", k, " ", q.given))
			bounded.args = slices.Concat(q.args, []string{"-k", fmt.Sprint(k)})
			posed = append(posed, bounded)
		}
	}
	return posed
}

func turnsOf(g *Group, m *model) []uint16 {
	if len(g.K) > 0 {
		return g.K
	} else if m.family.Name != "" {
		return []uint16{uint16(m.family.K)}
	}
	return []uint16{check.DefaultK}
}

// defaultNames are those with a known verdict, or else those that check would take.
func defaultNames(g *Group, m *model) []string {
	switch {
	case len(g.Expect) > 0:
		return slices.Collect(source.Keys(g.Expect))
	case m.family.Known != nil:
		return slices.Collect(source.Names(m.family.Known, func(k generate.Known) string { return k.Property }))
	case m.Program != nil:
		return programNames()
	case m.Net == nil || m.Target != nil:
		return []string{target}
	}
	return check.DefaultNames(m.Net)
}

func programNames() []string {
	return slices.Collect(source.Names(program.Properties(), program.Property.String))
}

func propertyNames() []string {
	return slices.AppendSeq(append(programNames(), target), source.Names(check.Standards(), func(s check.Standard) string { return s.Name }))
}

// named returns no question if the model has no such property, so that one list can serve models of all kinds.
func (p *planner) named(m *model, name string) []question {
	if known := propertyNames(); !slices.Contains(known, name) {
		p.refuse(name, "there is no property %q%s", name, source.Suggest(name, slices.Values(known)))
	}
	q, applies := question{name: name, kind: name, args: []string{"-p", name}}, false
	switch {
	case m.Kind() == load.Program:
		applies = slices.Contains(programNames(), name)
	case m.Kind() == load.Balloons:
		_, err := vassb.PropertyNamed(name)
		applies = err == nil && (name != target || len(m.Balloons.Targets) > 0)
	case name == target:
		q.args, q.formula, applies = nil, m.Target, m.Target != nil
	default:
		standard, err := check.FindStandard(name)
		applies = err == nil && (m.Net.STG || !standard.STGOnly)
	}
	if !applies {
		p.note("%s is left out for the models that have no such property", name)
		return nil
	}
	return []question{q}
}

func (p *planner) written(g *Group, m *model) (questions []question) {
	for _, text := range g.Reach {
		if _, err := check.Reach(text, &source.File{Name: "<expression>", Text: text}); err != nil {
			p.refuse(text, "%v", err)
		}
		questions = append(questions, question{name: text, kind: reachKind, args: []string{"-e", text}, text: text})
	}
	for _, pattern := range g.Files {
		paths, _ := p.find(m.beside(pattern), func(path string) bool { return path != m.path })
		if len(paths) == 0 {
			p.refuse(pattern, "there is no file %s", within(p.Root, m.beside(pattern)))
		}
		for _, path := range paths {
			questions = append(questions, p.inFile(source.Must(readText(path)), p.nameOf(path, m.beside(pattern)))...)
		}
	}
	return questions
}

// inFile gives each formula a file of its own, and so a run of its own.
func (p *planner) inFile(file *source.File, name string) (questions []question) {
	if !formula.Recognise(file) {
		source.Must(check.Reach(name, file))
		return []question{{name: name, kind: reachKind, args: []string{"-f", p.portable(file.Name)}, text: file.Text}}
	}
	formulas := source.Must(formula.Read(file))
	documents := splitXML(file)
	for i, f := range formulas {
		q := question{name: cmp.Or(f.ID, name), kind: truthKind, formula: f}
		if f.ID == "" && len(formulas) > 1 {
			q.name = fmt.Sprint(name, "#", i+1)
		}
		if f.Kind == formula.Bound {
			q.kind = boundKind
		}
		if documents != nil {
			q.text = documents[i]
			q.args = []string{"-f", p.store("formula.xml", q.text)}
		} else {
			q.text = f.Text()
			q.args = []string{"-f", p.store("formula.txt", q.text)}
		}
		questions = append(questions, q)
	}
	return questions
}
