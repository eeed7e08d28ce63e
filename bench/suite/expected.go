package suite

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/reachsat/reachsat/bench/results"
	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/source"
)

// Table is a file of expected verdicts: TSV or CSV with a header, or the FORMULA lines of the Model Checking Contest.
type Table struct {
	File   string          `toml:"file"`
	Column string          `toml:"column"` // of the verdicts
	Words  map[string]Word `toml:"words"`
}

// UnmarshalText takes just the file.
func (t *Table) UnmarshalText(text []byte) error {
	*t = Table{File: string(text)}
	return nil
}

// answer is what is expected. The zero value is nothing.
type answer struct {
	verdict results.Verdict
	value   string
}

func verdictOf(holds bool) answer {
	if holds {
		return answer{verdict: results.Holds}
	}
	return answer{verdict: results.Violated}
}

// ParseBound returns a bound as check spells it.
func ParseBound(text string) (bound string, ok bool) {
	if n, ok := new(big.Int).SetString(text, 10); ok {
		return n.String(), true
	}
	return "inf", strings.EqualFold(strings.TrimPrefix(text, "+"), "inf")
}

func parseAnswer(word string) (answer, error) {
	switch strings.ToLower(word) {
	case "holds", "true", "unreachable":
		return verdictOf(true), nil
	case "violated", "false", "reachable":
		return verdictOf(false), nil
	case "", "-", "?", "unknown":
		return answer{}, nil
	}
	if bound, ok := ParseBound(word); ok {
		return answer{results.Holds, bound}, nil
	}
	return answer{}, fmt.Errorf("%q is no verdict; expected holds, violated, unknown or a bound", source.Clip(word))
}

func (p *planner) expected(g *Group, m *model, q question) answer {
	if word, inline := g.Expect[q.name]; inline {
		return word.answer
	}
	for _, known := range m.family.Known {
		if known.Property == q.kind && !q.declared && (m.Program == nil || q.k == m.family.K) {
			return verdictOf(known.Holds)
		}
	}
	if g.Expected.File == "" || m.family.Name != "" {
		return answer{}
	}
	return p.lookUp(g.Expected, m, q)
}

func (p *planner) lookUp(spec Table, m *model, q question) answer {
	path := within(p.root, m.beside(spec.File))
	t := p.tables[path+"\n"+spec.Column]
	if t == nil {
		file, err := readText(path)
		if err != nil {
			p.refuse(spec.File, "%v", err)
		}
		t = readTable(file, spec.Column)
		p.tables[path+"\n"+spec.Column] = t
	}
	name, negated := q.name, false
	if standard, err := check.Named(q.kind); err == nil && t.contest {
		name, negated = standard[0].ContestName()
	}
	name = strings.ReplaceAll(name, "_", "-")
	for _, key := range []cellKey{{m.path, name, fmt.Sprint(q.k)}, {m.path, name, ""}, {m.path, "", fmt.Sprint(q.k)}, {m.path, "", ""}, {"", name, ""}} {
		c, found := t.cells[key]
		if !found {
			continue
		} else if word, found := spec.Words[c.word]; found {
			return word.answer
		}
		a, err := parseAnswer(c.word)
		if err != nil {
			p.note("nothing is expected of %s:%d:%d: %v", path, c.line, c.column, err)
		} else if negated && a.verdict != "" {
			return verdictOf(a.verdict == results.Violated)
		}
		return a
	}
	p.lacks(instanceOf(m, q), "%s has no row for", spec.File)
	return answer{}
}
