package suite

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/reachsat/reachsat/bench/results"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/atomicfile"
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
	ctx      context.Context
	root     string
	dir      string
	columns  []column
	tools    []*outsider
	tables   map[string]*table
	noted    map[string]bool
	digests  map[results.Instance]string
	jobs     []Job
	unserved map[string][]string // by tool and cause, the instances that it is not asked
}

// Plan returns the jobs, repeat by repeat and model by model.
func (s *Suite) Plan(ctx context.Context, setting Setting) (jobs []Job, err error) {
	p := &planner{
		Suite: s, Setting: setting, ctx: ctx, tables: map[string]*table{}, noted: map[string]bool{},
		digests: map[results.Instance]string{}, unserved: map[string][]string{},
	}
	err = source.Attempt(func() {
		p.root, p.dir = source.Must(filepath.Abs(s.Root)), source.Must(filepath.Abs(s.dir))
		p.Inputs = source.Must(filepath.Abs(p.Inputs))
		p.chooseColumns()
		p.chooseTools()
		s.EachGroup(p.planGroup)
	})
	if err != nil {
		return nil, err
	}
	for cause := range source.Keys(p.unserved) {
		p.note("%s: left out %d of %d questions, the first being %s", cause, len(p.unserved[cause]), len(p.digests), p.unserved[cause][0])
	}
	if len(p.digests) == 0 {
		return nil, s.file.Whole("there is no model with a question to ask")
	} else if len(p.jobs) == 0 {
		return nil, s.file.Whole("there is no engine or tool that takes any of the questions")
	}
	for repeat := range s.Repeat.N {
		for _, job := range p.jobs {
			job.Record.Repeat = repeat + 1
			jobs = append(jobs, job)
		}
	}
	return jobs, nil
}

func (p *planner) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !p.noted[text] {
		p.noted[text] = true
		p.Note(text)
	}
}

func (p *planner) planGroup(g *Group) {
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
	record.Instance = results.Instance{Model: m.name, Property: q.name, Given: q.given}
	if earlier, seen := p.digests[record.Instance]; seen && earlier != record.Digest {
		source.Abort(p.file.Whole("two different questions have the name %v", record.Instance))
	} else if seen {
		return
	}
	p.digests[record.Instance] = record.Digest
	for _, c := range p.columns {
		record.Column = c.Column
		p.jobs = append(p.jobs, Job{Record: record, Dir: p.dir, Model: m.path, Question: q.args, Options: c.options})
	}
	for _, tool := range p.tools {
		if job, err := p.outsideJob(tool, record, m, q); err != nil {
			cause := fmt.Sprintf("%s %v", tool.name, err)
			p.unserved[cause] = append(p.unserved[cause], record.Instance.String())
		} else {
			p.jobs = append(p.jobs, job)
		}
	}
}

// Digest is a short name for a value, by its JSON.
func Digest[T any](value T) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(value) // it is given only strings, numbers and structs of them
	return fmt.Sprintf("%.10x", hash.Sum(nil))
}

// storeMark is a file that keeps the inputs beside it out of the suites.
const storeMark = ".reachsat-inputs"

// store returns the path of an input. The path depends on the text, so a job never finds its input changed.
func (p *planner) store(name, text string) string {
	path := filepath.Join(p.Inputs, Digest(text)+"-"+name)
	if info, err := os.Stat(path); err == nil && info.Size() == int64(len(text)) {
		return path
	}
	must(os.MkdirAll(p.Inputs, 0o777))
	must(os.WriteFile(filepath.Join(p.Inputs, storeMark), nil, 0o666))
	must(atomicfile.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}))
	return path
}

func must(err error) { source.Must(0, err) }
