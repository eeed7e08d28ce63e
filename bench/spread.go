package bench

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/reachsat/reachsat/bench/results"
	"github.com/reachsat/reachsat/bench/suite"
	"github.com/reachsat/reachsat/internal/atomicfile"
)

// jobPath differs for any two jobs whose records could not stand in for each other.
func (c *Campaign) jobPath(r results.Record) string {
	identity := results.Record{Run: r.Run, Digest: r.Digest, Setup: r.Setup, Limits: r.Limits, Threads: r.Threads}
	return c.path(jobsDir, suite.Digest(identity)+".json")
}

// partOf returns the file for the result of a job.
func partOf(jobPath string) string {
	return filepath.Join(filepath.Dir(jobPath), "..", partsDir, strings.TrimSuffix(filepath.Base(jobPath), ".json")+".jsonl")
}

// Issue writes a file for each job, and returns for each a command line for a POSIX shell that runs it from any folder.
func (c *Campaign) Issue(runner Runner, jobs []suite.Job) (lines []string, err error) {
	if err := os.MkdirAll(c.path(jobsDir), 0o777); err != nil {
		return nil, err
	}
	for _, job := range jobs {
		path, err := filepath.Abs(c.jobPath(job.Record))
		if err != nil {
			return nil, err
		}
		line := shellescape.QuoteCommand([]string{runner.Reachsat, "bench", "job", path})
		if strings.ContainsAny(line, "\r\n") {
			return nil, fmt.Errorf("a command must fit on a line, and there is a line break in %q", line)
		}
		if err := atomicfile.Write(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(job) }); err != nil {
			return nil, err
		}
		lines = append(lines, line)
	}
	return lines, nil
}

func readJob(path string) (job suite.Job, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return job, err
	}
	if err := json.Unmarshal(data, &job); err != nil {
		return job, fmt.Errorf("%s: %w", path, err)
	} else if job.Record.Format != results.Version || job.Record.Outside() == (len(job.Command) == 0) {
		return job, fmt.Errorf("%s is no job that this reachsat knows; 'reachsat bench --commands' writes them", path)
	}
	return job, nil
}

// issuedIn returns what is known beforehand of each job that has a file.
func issuedIn(dirs ...string) (records []results.Record, err error) {
	for _, dir := range dirs {
		for _, path := range filesIn(filepath.Join(dir, jobsDir), ".json") {
			job, err := readJob(path)
			if err != nil {
				return nil, err
			}
			records = append(records, job.Record)
		}
	}
	return records, nil
}

// RunFile runs a job that [Campaign.Issue] wrote, unless its result is there already.
func (r Runner) RunFile(ctx context.Context, path string) (results.Record, error) {
	job, err := readJob(path)
	if err != nil {
		return job.Record, err
	}
	part := partOf(path)
	if earlier, _ := results.Read(part); len(earlier) == 1 {
		return earlier[0], nil
	}
	if err := os.MkdirAll(filepath.Dir(part), 0o777); err != nil {
		return job.Record, err
	}
	record, err := r.Run(ctx, job)
	if err != nil {
		return record, err
	}
	return record, atomicfile.Write(part, func(w io.Writer) error { return results.Write(w, record) })
}
