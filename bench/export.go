package bench

import (
	"bufio"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/bench/report"
	"github.com/reachsat/reachsat/bench/results"
	"github.com/reachsat/reachsat/bench/suite"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/atomicfile"
)

// IndexFile lists the problems of an exported suite.
const IndexFile = "index.csv"

// Problem is a file for solvers, or the reason why there is none.
type Problem struct {
	results.Record
	File    string // within the folder
	Failure string
	// What each answer of a solver proves, if anything.
	Sat, Unsat results.Verdict
}

// Status is the answer that a solver must give, or "unknown". An answer is ruled out only if it would prove
// the opposite of the expected verdict.
func (p Problem) Status() string {
	switch {
	case p.Expected != "" && p.Sat != "" && p.Sat != p.Expected:
		return "unsat"
	case p.Expected != "" && p.Unsat != "" && p.Unsat != p.Expected:
		return "sat"
	}
	return string(results.Unknown)
}

// Exportable keeps a job for each problem that differs: solvers, repeats and outside tools make none.
func Exportable(jobs []suite.Job) (distinct []suite.Job) {
	seen := map[results.Run]bool{}
	for _, job := range jobs {
		job.Record.Solver, job.Record.Repeat = results.Default, 1
		job.Options = slices.DeleteFunc(slices.Clone(job.Options), func(option string) bool {
			return strings.HasPrefix(option, "--solver=") || option == "--no-reduce" // an export never reduces
		})
		if !job.Record.Outside() && !seen[job.Record.Run] {
			seen[job.Record.Run], distinct = true, append(distinct, job)
		}
	}
	return distinct
}

// Export writes the problem of each job into a folder, within the job's limits, and then the index.
func (r Runner) Export(ctx context.Context, jobs []suite.Job, dir, format string, width int, done func(Problem)) error {
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(Inputs(dir), 0o777)
	}
	if err != nil {
		return err
	}
	problems := map[results.Run]Problem{}
	export := func(ctx context.Context, job suite.Job) (Problem, error) { return r.export(ctx, job, dir, format) }
	if err := each(ctx, jobs, width, export, func(p Problem) error {
		problems[p.Run] = p
		done(p)
		return nil
	}); err != nil {
		return err
	}
	rows := [][]string{{"file", "status", "model", "property", "given", "engine", "encoding", "flags", "expected", "sat_proves", "unsat_proves", "failure"}}
	for _, job := range jobs {
		p := problems[job.Record.Run]
		rows = append(rows, slices.Collect(source.Names([]string{
			p.File, p.Status(), p.Model, p.Property, p.Given, p.Engine, p.Encoding, p.Flags, string(p.Expected), string(p.Sat), string(p.Unsat), p.Failure,
		}, report.Literal)))
	}
	return atomicfile.Write(filepath.Join(dir, IndexFile), func(w io.Writer) error { return csv.NewWriter(w).WriteAll(rows) })
}

func (r Runner) export(ctx context.Context, job suite.Job, dir, format string) (Problem, error) {
	p, name := Problem{Record: job.Record}, fileName(job.Record.Run)
	var steps [][]string
	if load.KindOf(job.Model, "") == load.Program {
		reduced := filepath.Join(Inputs(dir), name+".vassb")
		steps = append(steps, slices.Concat([]string{"convert", job.Model, "-o", reduced}, job.Question))
		job.Model, job.Question = reduced, nil
	}
	file := filepath.Join(dir, name+"."+format)
	for _, args := range append(steps, slices.Concat([]string{"export", job.Model, "-o", file}, job.Question, job.Options)) {
		usage, err := r.measure(ctx, job, args...)
		if err != nil || usage.Exit != 0 {
			if _, p.Failure = exceeded(p.Limits, usage); p.Failure == "" {
				p.Failure = complaint(usage)
			}
			_ = os.Remove(file) // that of an earlier export
			return p, err
		}
	}
	p.File = filepath.Base(file)
	return p, p.readMeaning(file)
}

// fileName is readable, unique, and harmless on every system.
func fileName(run results.Run) string {
	words := strings.Join([]string{path.Base(run.Model), run.Property, run.Given, run.Column.String()}, "_")
	words = strings.Trim(regexp.MustCompile(`[^A-Za-z0-9-]+`).ReplaceAllString(words, "_"), "_-")
	return fmt.Sprintf("%.120s_%.8s", words, suite.Digest(run))
}

// readMeaning reads the start of the header of an export.
func (p *Problem) readMeaning(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	for lines := bufio.NewReader(file); ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			return fmt.Errorf("the header of %s: %w", path, err)
		}
		fields := append(strings.Fields(line), "", "", "")
		proved := map[string]results.Verdict{"holds:": results.Holds, "violated:": results.Violated}[fields[2]]
		switch fields[1] {
		case "sat":
			p.Sat = proved
		case "unsat":
			p.Unsat = proved
		case "legend":
			if fields[2] == "run" { // the step case of an induction has models too
				p.Sat = ""
			}
			return nil
		}
	}
}
