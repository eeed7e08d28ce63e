package render

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/structure"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// Info is what a model shows without being explored. [Line] spells it as JSON.
type Info struct {
	Model      string              `json:"model"`
	Format     string              `json:"format"`
	Kind       string              `json:"kind"`
	Name       string              `json:"name,omitempty"`
	Size       map[string]*big.Int `json:"size"`
	Names      map[string][]string `json:"names,omitempty"`
	Features   []string            `json:"features"`
	Classes    []structure.Class   `json:"classes,omitzero"`
	Targets    []string            `json:"targets,omitempty"`
	Properties []string            `json:"properties"`
	Defaults   []string            `json:"defaults"`

	sizes, lists []string // the keys of Size and Names, in the order of the text
}

// Describe fills in all of an [Info] but its properties.
func Describe(path string, m *load.Model) *Info {
	info := &Info{Model: path, Format: m.Format, Size: map[string]*big.Int{}, Names: map[string][]string{}, Features: []string{}}
	switch m.Kind() {
	case load.Net:
		if info.net(m.Net); m.Target != nil {
			info.Targets = []string{m.Target.Text()}
		}
	case load.Balloons:
		info.balloons(m.Balloons)
	case load.Program:
		info.program(m.Program)
	}
	return info
}

func (i *Info) count(key string, n int) {
	i.Size[key], i.sizes = big.NewInt(int64(n)), append(i.sizes, key)
}

func (i *Info) list(key string, names []string) {
	if len(names) > 0 {
		i.Names[key], i.lists = names, append(i.lists, key)
	}
}

func (i *Info) feature(name string, present bool) {
	if present {
		i.Features = append(i.Features, name)
	}
}

func (i *Info) net(net *petri.Net) {
	i.Kind, i.Name, i.Classes = "net", net.Name, append([]structure.Class{}, structure.Classes(net)...)
	arcs, weights, reads := 0, false, false
	for t := range net.Transitions {
		info := &net.Transitions[t]
		for _, list := range [...][]petri.Arc{info.In, info.Out, info.Read, info.Inhibit} {
			arcs, weights = arcs+len(list), weights || slices.ContainsFunc(list, func(a petri.Arc) bool { return a.Weight != 1 })
		}
		reads = reads || len(info.Read) > 0
	}
	i.count("places", len(net.Places))
	i.count("transitions", len(net.Transitions))
	i.count("arcs", arcs)
	i.count("tokens", 0)
	for p := range net.Places {
		i.Size["tokens"].Add(i.Size["tokens"], big.NewInt(int64(net.Places[p].Initial)))
	}
	i.feature("weights", weights)
	i.feature("several tokens on a place", slices.ContainsFunc(net.Places, func(p petri.PlaceInfo) bool { return p.Initial > 1 }))
	i.feature("read arcs", reads)
	i.feature("inhibitor arcs", net.Inhibitors)
	i.feature("transfers or resets", net.Assignments)
	i.feature("many initial markings", net.OpenStart)
	if net.STG {
		i.stg(net)
	}
}

func (i *Info) stg(net *petri.Net) {
	i.Kind = "stg"
	var byKind [petri.Dummy + 1][]string
	for _, s := range net.Signals {
		byKind[s.Kind] = append(byKind[s.Kind], s.Name)
	}
	for kind, key := range [...]string{petri.Input: "inputs", petri.Output: "outputs", petri.Internal: "internal", petri.Dummy: "dummies"} {
		i.list(key, byKind[kind])
	}
	i.count("signals", len(net.Signals)-len(byKind[petri.Dummy]))
	i.list("mutexes", slices.Collect(source.Names(net.Mutexes, func(m petri.Mutex) string { return net.Places[m.Place].Name })))
	i.feature("dummies", net.HasDummies())
	i.feature("toggles", slices.ContainsFunc(net.Transitions, func(t petri.TransitionInfo) bool { return t.Edge == petri.Toggle }))
	i.feature("exceptions", len(net.Exceptions) > 0)
}

func (i *Info) balloons(s *vassb.System) {
	i.Kind, i.Targets = "vassb", slices.Collect(source.Names(s.Targets, s.SpellTarget))
	i.count("states", len(s.States))
	i.count("counters", len(s.Counters))
	i.count("balloon_states", len(s.BalloonStates))
	i.count("balloon_counters", len(s.BalloonCounters))
	i.count("edges", len(s.Edges))
	i.list("counters", s.Counters)
	i.list("balloon_counters", s.BalloonCounters)
}

func (i *Info) program(p *program.Program) {
	i.Kind = "program"
	i.count("procedures", len(p.Procedures))
	i.count("statements", len(p.Statements))
	i.count("shared_variables", len(p.Shared))
	i.count("initial_threads", len(p.Init))
	i.list("procedures", slices.Collect(source.Names(p.Procedures, func(p *program.Procedure) string { return p.Name })))
	i.list("shared", slices.Collect(source.Names(p.Shared, func(v *program.Variable) string { return v.Name })))
	for kind, name := range [...]string{program.Spawn: "spawns", program.Call: "calls", program.While: "loops", program.Await: "waiting", program.Assert: "assertions"} {
		i.feature(name, name != "" && slices.ContainsFunc(p.Statements, func(s *program.Statement) bool { return s.Kind == program.Kind(kind) }))
	}
	i.feature("recursion", p.Recursive())
}

// maxNames limits a list in text. JSON has all of it.
const maxNames = 24

// Text spells the facts as lines.
func (i *Info) Text() string {
	var out strings.Builder
	row := func(key, separator string, values ...string) {
		fmt.Fprintf(&out, "%-18s%s\n", strings.ReplaceAll(key, "_", " ")+":", cmp.Or(oneLine(some(values, separator)), "none"))
	}
	row("model", "", i.Model)
	row("format", "", i.Format)
	row("kind", "", map[string]string{"net": "Petri net", "stg": "STG", "vassb": "VASS with balloons", "program": "program"}[i.Kind])
	if i.Name != "" {
		row("name", "", i.Name)
	}
	for _, key := range i.sizes {
		if names := i.Names[key]; names != nil {
			row(key, "", fmt.Sprintf("%d (%s)", i.Size[key], some(names, " ")))
		} else {
			row(key, "", humanize.BigComma(new(big.Int).Set(i.Size[key])))
		}
	}
	for _, key := range i.lists {
		if i.Size[key] == nil {
			row(key, " ", i.Names[key]...)
		}
	}
	row("features", ", ", i.Features...)
	if i.Classes != nil {
		row("classes", ", ", slices.Collect(source.Names(i.Classes, func(c structure.Class) string { return string(c) }))...)
	}
	if i.Targets != nil {
		row("target", "; ", slices.Collect(source.Names(i.Targets, abridge))...)
	}
	row("properties", " ", i.Properties...)
	row("by default", " ", i.Defaults...)
	return out.String()
}

func some(values []string, separator string) string {
	if more := len(values) - maxNames; more > 0 {
		return fmt.Sprintf("%s and %d more", some(values[:maxNames], separator), more)
	}
	return strings.Join(values, separator)
}

func abridge(text string) string {
	const most = 200
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "..."
	}
	return text
}
