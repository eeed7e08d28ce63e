package suite

import (
	"errors"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"

	"github.com/reachsat/reachsat/bench/results"
	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/solvers/registry"
)

// Words that lists can hold.
const (
	all  = "all"
	none = "none"
)

// column is a way to call check.
type column struct {
	results.Column
	options []string
}

func (p *planner) chooseColumns() {
	engines, solvers, encodings := p.engines(), p.solvers(), p.encodings()
	for _, engine := range engines {
		for _, solver := range solvers {
			for _, encoding := range encodings {
				for _, flags := range or(p.Flags, "") {
					p.addColumn(results.Column{Tool: results.Reachsat, Engine: engine, Solver: solver, Encoding: encoding, Flags: flags})
				}
			}
		}
	}
}

func or(list List, fallback string) List {
	if len(list) == 0 {
		return List{fallback}
	}
	return list
}

// addColumn falls back on the defaults for what an engine does not use, so that the engine still runs, and once.
func (p *planner) addColumn(c results.Column) {
	usable := func(solver, encoding string) bool {
		return check.Options{Engine: c.Engine, Solvers: slices.Collect(source.Names(solversOf(solver), p.anchored)), Encodings: settingsOf(encoding)}.Validate() == nil
	}
	if !usable(registry.Default(false).Name, results.Default) && (c.Solver != results.Default || c.Encoding != results.Default) {
		p.note("the %s engine uses no solver or encoding, so it runs without them", c.Engine)
		c.Solver, c.Encoding = results.Default, results.Default
	} else if !usable(results.Default, c.Encoding) {
		p.note("the %s engine runs without the encodings that are another engine's", c.Engine)
		c.Encoding = results.Default
	}
	if slices.ContainsFunc(p.columns, func(earlier column) bool { return earlier.Column == c }) {
		return
	}
	options := []string{"--engine=" + c.Engine}
	for _, solver := range solversOf(c.Solver) {
		options = append(options, "--solver="+p.anchored(solver))
	}
	for _, setting := range settingsOf(c.Encoding) {
		options = append(options, "--encoding="+setting)
	}
	p.columns = append(p.columns, column{c, append(options, p.flags(c.Flags)...)})
}

func (p *planner) flags(text string) []string {
	parser := new(shellwords.Parser)
	words, err := parser.Parse(text)
	if err == nil && parser.Position >= 0 {
		err = errors.New("no shell reads them, so quote each of ; & | < >")
	} else if err == nil && p.CheckFlags != nil {
		err = p.CheckFlags(words)
	}
	if err != nil {
		p.refuse(text, "the options %q: %v", text, err)
	}
	return words
}

func (p *planner) engines() (names []string) {
	known := slices.AppendSeq([]string{results.Auto}, source.Names(check.Engines(), func(e check.EngineInfo) string { return e.Name }))
	for _, name := range or(p.Engines, results.Auto) {
		switch {
		case name == all:
			names = append(names, known...)
		case slices.Contains(known, name):
			names = append(names, name)
		case name != none:
			p.refuse(name, "there is no engine %q; the engines are: %s", name, strings.Join(known, ", "))
		}
	}
	return names
}
