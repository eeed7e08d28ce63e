package suite

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"github.com/reachsat/reachsat/bench/results"
	"github.com/reachsat/reachsat/frontends/source"
)

// Job is all that it takes to make a run. Its paths are absolute.
type Job struct {
	Record results.Record `json:"record"` // what is known beforehand
	Dir    string         `json:"dir"`

	// For reachsat: the model, the options that pose the question, and those of the column.
	Model    string   `json:"model,omitempty"`
	Question []string `json:"question,omitempty"`
	Options  []string `json:"options,omitempty"`

	// For an outside tool.
	Command  []string `json:"command,omitempty"`
	Patterns Patterns `json:"patterns,omitzero"`
}

// Setting is what planning needs from its caller.
type Setting struct {
	Inputs string       // the folder for generated models, single formulas and conversions
	Note   func(string) // is told, once, of each thing that is left out
	// CheckFlags, if not nil, vets the options that a suite passes on to check.
	CheckFlags func([]string) error
}

type planner struct {
	*Suite
	Setting
	ctx     context.Context
	root    string
	dir     string
	columns []column
	tools   []*outsider
	tables  map[string]*table
	noted   map[string]bool
	posed   map[results.Instance]results.Record
	jobs    []Job
	lacking map[string][]results.Instance // by the words that say what they lack
}

// Plan returns the jobs, repeat by repeat and model by model.
func (s *Suite) Plan(ctx context.Context, setting Setting) (jobs []Job, err error) {
	p := &planner{
		Suite: s, Setting: setting, ctx: ctx, tables: map[string]*table{}, noted: map[string]bool{},
		posed: map[results.Instance]results.Record{}, lacking: map[string][]results.Instance{},
	}
	err = source.Attempt(func() {
		p.root, p.dir = source.Must(filepath.Abs(s.Root)), source.Must(filepath.Abs(s.dir))
		p.Inputs = source.Must(filepath.Abs(p.Inputs))
		if !utf8.ValidString(p.dir + p.Inputs) {
			source.Abort(fmt.Errorf("the paths %q and %q must be UTF-8", p.dir, p.Inputs))
		}
		p.chooseColumns()
		p.chooseTools()
		s.EachGroup(p.planGroup)
	})
	if err != nil {
		return nil, err
	}
	for lack := range source.Keys(p.lacking) {
		p.note("%s %d of %d questions, the first being %v", lack, len(p.lacking[lack]), len(p.posed), p.lacking[lack][0])
	}
	if len(p.posed) == 0 {
		return nil, s.file.Whole("there is no model with a question to ask")
	} else if len(p.jobs) == 0 {
		return nil, s.file.Whole("there is no engine or tool that takes any of the questions")
	}
	for repeat := range s.Repeat.N {
		for _, job := range p.jobs {
			posed := p.posed[job.Record.Instance]
			job.Record.Repeat, job.Record.Expected, job.Record.ExpectedValue = repeat+1, posed.Expected, posed.ExpectedValue
			jobs = append(jobs, job)
		}
	}
	return jobs, nil
}

func (p *planner) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !p.noted[text] {
		p.noted[text] = true
		p.Note(results.Printable(text))
	}
}

// lacks counts an instance for a note at the end.
func (p *planner) lacks(instance results.Instance, format string, args ...any) {
	lack := fmt.Sprintf(format, args...)
	p.lacking[lack] = append(p.lacking[lack], instance)
}

func (p *planner) planGroup(g *Group) {
	if g.Models == nil && g.Families == nil {
		return
	}
	var asked []string
	for m := range p.models(g) {
		for _, q := range p.questions(g, m) {
			asked = append(asked, q.name)
			p.planQuestion(m, q, p.expected(g, m, q))
		}
	}
	for name := range source.Keys(g.Expect) {
		if !slices.Contains(asked, name) {
			p.note("a verdict is expected of %q, which no model of its group is asked%s", name, source.Suggest(name, slices.Values(asked)))
		}
	}
}

func (p *planner) planQuestion(m *model, q question, expected answer) {
	record := results.Record{
		Family: m.family.Name, Size: m.size, Expected: expected.verdict, ExpectedValue: expected.value,
		Limits: results.Limits{Seconds: p.Timeout.Seconds(), Memory: p.Memory.Bytes}, Threads: p.Threads.N,
		Digest: Digest([]string{m.Digest(), q.text}), Format: results.Version,
	}
	record.Instance = instanceOf(m, q)
	if !p.pose(record) {
		return
	}
	for _, c := range p.columns {
		record.Column = c.Column
		p.jobs = append(p.jobs, Job{Record: record, Dir: p.dir, Model: m.file, Question: q.args, Options: c.options})
	}
	for _, tool := range p.tools {
		if job, err := p.outsideJob(tool, record, m, q); err != nil {
			p.lacks(record.Instance, "%s %v: left out", tool.name, err)
		} else {
			p.jobs = append(p.jobs, job)
		}
	}
}

func instanceOf(m *model, q question) results.Instance {
	return results.Instance{Model: asUTF8(m.name), Property: asUTF8(q.name), Given: q.given}
}

// pose reports whether a question is new. Of one that several groups ask, it keeps what any of them expects.
func (p *planner) pose(r results.Record) bool {
	earlier, seen := p.posed[r.Instance]
	switch {
	case seen && earlier.Digest != r.Digest:
		source.Abort(p.file.Whole("two different questions have the name %v", r.Instance))
	case earlier.Expected == "":
		p.posed[r.Instance] = r
	case r.Expected != "" && (r.Expected != earlier.Expected || r.ExpectedValue != earlier.ExpectedValue):
		source.Abort(p.file.Whole("two groups expect different verdicts of %v", r.Instance))
	}
	return !seen
}

func must(err error) { source.Must(0, err) }
