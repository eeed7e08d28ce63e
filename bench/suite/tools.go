package suite

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/reachsat/reachsat/bench/results"
	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/source"
)

// Tool is a way to ask an outside program. Entries with one name make one column, and the first that takes a question gets it.
type Tool struct {
	Name       string   `toml:"name"`
	Command    []string `toml:"command"`
	Version    []string `toml:"version"`
	Formats    List     `toml:"formats"`    // none for any
	Properties List     `toml:"properties"` // none for any
	Query      string   `toml:"query"`      // the text of the file {query}
	Patterns
}

func (t Tool) takes(placeholder string) bool {
	return slices.ContainsFunc(t.Command, func(word string) bool { return strings.Contains(word, placeholder) })
}

//go:embed tools.toml
var shippedTools string

// outsider is a tool that is installed.
type outsider struct {
	name, version string
	entries       []Tool
}

func (p *planner) chooseTools() {
	var shipped Suite
	must(decode(&source.File{Name: "tools.toml", Text: shippedTools}, &shipped))
	known := map[string][]Tool{}
	for _, list := range [][]Tool{shipped.Definitions, p.Definitions} {
		for _, t := range list {
			delete(known, t.Name) // a suite's own entries replace the shipped ones
		}
		for _, t := range list {
			p.vet(t)
			known[t.Name] = append(known[t.Name], t)
		}
	}
	for _, name := range slices.Concat(p.Tools, p.Distrust) {
		if known[name] == nil && !isReserved(name) {
			p.refuse(name, "there is no tool %q; the tools are: %s", name, strings.Join(slices.Collect(source.Keys(known)), ", "))
		}
	}
	for name := range source.Keys(known) {
		if slices.Contains(p.Tools, name) || slices.Contains(p.Tools, all) {
			p.install(name, known[name])
		}
	}
}

func isReserved(name string) bool { return name == all || name == none || name == results.Reachsat }

func (p *planner) vet(t Tool) {
	switch {
	case t.Name == "":
		source.Abort(p.file.Whole("a tool has no name"))
	case isReserved(t.Name) || (check.Options{Engine: t.Name}).Validate() == nil:
		p.refuse(t.Name, "a tool cannot have the name %q", t.Name)
	case len(t.Command) == 0:
		p.refuse(t.Name, "the tool %s has no command", t.Name)
	case t.Holds.text+t.Violated.text+t.Value.text == "":
		p.refuse(t.Name, "the tool %s needs a pattern: holds, violated or value", t.Name)
	}
	formats := slices.Collect(source.Names(load.Formats(), func(f load.Format) string { return f.Name }))
	for _, format := range t.Formats {
		if !slices.Contains(formats, format) {
			p.refuse(format, "there is no format %q; the formats are: %s", format, strings.Join(formats, ", "))
		}
	}
	kinds := append(propertyNames(), reachKind, truthKind, boundKind)
	for _, kind := range t.Properties {
		if !slices.Contains(kinds, kind) {
			p.refuse(kind, "there is no property %q%s", kind, source.Suggest(kind, slices.Values(kinds)))
		}
	}
}

func (p *planner) install(name string, entries []Tool) {
	tool := &outsider{name: name, entries: entries}
	for _, t := range entries {
		if _, err := p.locate(t.Command[0]); err != nil {
			p.note("left out, since not installed: %s (%v)", name, err)
			return
		} else if tool.version == "" && len(t.Version) > 0 {
			tool.version = p.probe(t.Version)
		}
	}
	if slices.ContainsFunc(entries, func(t Tool) bool { return !t.takes("{model}") }) {
		p.note("a command of %s has no {model}", name)
	}
	p.tools = append(p.tools, tool)
}

// locate finds a program on PATH or, if its name has a folder, from the suite's file.
func (p *planner) locate(program string) (string, error) {
	if filepath.Base(program) != program {
		program = within(p.dir, program)
	}
	path, err := exec.LookPath(program)
	if failure, ok := errors.AsType[*exec.Error](err); ok {
		err = fmt.Errorf("%s: %w", failure.Name, cmp.Or(errors.Unwrap(failure.Err), failure.Err))
	}
	return path, err
}

// probe returns the first version number that a command prints, or else its first line.
func (p *planner) probe(command []string) string {
	ctx, cancel := context.WithTimeout(p.ctx, 20*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Dir, cmd.WaitDelay = p.dir, 100*time.Millisecond
	output, _ := cmd.CombinedOutput() // many tools fail after printing it
	line, _, _ := strings.Cut(strings.TrimSpace(string(output)), "\n")
	return cmp.Or(string(regexp.MustCompile(`\d+(\.\d+)+\w*`).Find(output)), source.Clip(strings.TrimSpace(line)))
}

func (p *planner) outsideJob(tool *outsider, record results.Record, m *model, q question) (Job, error) {
	err := errors.New("takes no such property")
	for _, t := range tool.entries {
		if q.declared || len(t.Properties) > 0 && !slices.Contains(t.Properties, q.kind) {
			continue
		}
		var modelPath, queryPath string
		if modelPath, queryPath, err = p.inputs(t, m, q); err != nil {
			continue
		}
		fill := strings.NewReplacer(
			"{model}", modelPath, "{query}", queryPath, "{property}", q.name, "{k}", fmt.Sprint(q.k), "{threads}", fmt.Sprint(p.Threads.N),
			"{timeout}", fmt.Sprint(int64(math.Ceil(p.Timeout.Seconds()))), "{memory}", fmt.Sprint(p.Memory.Bytes>>20),
		)
		command := []string{source.Must(p.locate(t.Command[0]))}
		for _, word := range t.Command[1:] {
			command = append(command, fill.Replace(word))
		}
		record.Column = results.Column{Tool: t.Name, Engine: t.Name, Solver: results.Default, Encoding: results.Default}
		record.ToolVersion, record.Setup, record.Distrusted = tool.version, Digest(t), slices.Contains(p.Distrust, t.Name)
		return Job{Record: record, Dir: p.dir, Command: command, Patterns: t.fitting(q)}, nil
	}
	return Job{}, err
}
