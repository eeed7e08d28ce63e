package suite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"

	"github.com/reachsat/reachsat/bench/results"
	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/encode/encodings"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/solvers"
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
		return check.Options{Engine: c.Engine, Solvers: solversOf(solver), Encodings: settingsOf(encoding)}.Validate() == nil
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
		options = append(options, "--solver="+solver)
	}
	for _, setting := range settingsOf(c.Encoding) {
		options = append(options, "--encoding="+setting)
	}
	p.columns = append(p.columns, column{c, append(options, p.flags(c.Flags)...)})
}

func solversOf(entry string) []string {
	if entry == results.Default {
		return nil
	}
	return registry.Split(entry)
}

func settingsOf(entry string) []string {
	if entry == results.Default {
		return nil
	}
	return strings.Split(entry, ",")
}

func (p *planner) flags(text string) []string {
	words, err := shellwords.Parse(text)
	if err == nil && p.CheckFlags != nil {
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

func (p *planner) solvers() (names []string) {
	known := slices.Collect(source.Names(registry.All(), func(b solvers.Backend) string { return b.Name }))
	var missing []string
	for _, entry := range or(p.Solvers, results.Default) {
		candidates := []string{entry}
		if entry == all {
			candidates = known
		}
		for _, candidate := range candidates {
			installed := true
			for _, name := range solversOf(candidate) {
				if _, err := registry.Find(name); err != nil && !slices.Contains(known, name) {
					p.refuse(entry, "%v", err)
				} else if err != nil {
					installed, missing = false, append(missing, name)
				}
			}
			if installed {
				names = append(names, candidate)
			}
		}
	}
	if missing != nil {
		p.note("left out, since not installed: %s", strings.Join(missing, ", "))
	}
	return names
}

// encodings reads "all" as the defaults and then each other value of each key, and KEY=all as each value of one key.
func (p *planner) encodings() (entries []string) {
	for _, entry := range or(p.Encodings, results.Default) {
		if entry != all {
			entries = append(entries, p.expandEncoding(entry)...)
			continue
		}
		entries = append(entries, results.Default)
		for _, key := range encodings.Table() {
			for _, value := range key.Values[1:] {
				entries = append(entries, key.Name+"="+value)
			}
		}
	}
	return entries
}

func (p *planner) expandEncoding(entry string) []string {
	if entry == results.Default {
		return []string{entry}
	}
	entries := []string{""}
	for _, setting := range settingsOf(entry) {
		name, value, _ := strings.Cut(strings.TrimSpace(setting), "=")
		values := []string{value}
		table := encodings.Table()
		if i := slices.IndexFunc(table, func(k encodings.Key) bool { return k.Name == name }); i >= 0 && value == all {
			values = table[i].Values
		} else if _, err := new(encodings.Choices).Set(name + "=" + value); err != nil {
			p.refuse(entry, "%v", err)
		}
		var longer []string
		for _, start := range entries {
			for _, value := range values {
				longer = append(longer, strings.TrimPrefix(fmt.Sprintf("%s,%s=%s", start, name, value), ","))
			}
		}
		entries = longer
	}
	return entries
}
