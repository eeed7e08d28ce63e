// Package bench runs benchmark campaigns: the jobs of a suite, each as a process, on this machine or spread over many.
// It starts reachsat and the tools of the suite, and writes only within the folder of a campaign or an export.
package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"

	"github.com/reachsat/reachsat/bench/results"
	"github.com/reachsat/reachsat/bench/suite"
	"github.com/reachsat/reachsat/internal/atomicfile"
)

// What the folder of a campaign holds besides its results and reports.
const (
	lockFile       = ".lock"
	supersededFile = "superseded.jsonl"
	inputsDir      = "inputs"
	jobsDir        = "jobs"
	partsDir       = "parts"
)

// Campaign is a folder of results. One process at a time can have it open.
type Campaign struct {
	Records []results.Record

	dir  string
	lock *flock.Flock
}

// Open creates or locks the folder, and takes in the results that single jobs have left there.
func Open(dir string) (*Campaign, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	c := &Campaign{dir: dir, lock: flock.New(filepath.Join(dir, lockFile))}
	if locked, err := c.lock.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", dir, err)
	} else if !locked {
		return nil, fmt.Errorf("another 'reachsat bench' is using %s", dir)
	}
	records, err := readAll(c.path(results.FileName), c.path(partsDir))
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	c.add(records)
	return c, nil
}

// Close unlocks the folder.
func (c *Campaign) Close() error { return c.lock.Close() }

// Inputs is the folder for what [suite.Suite.Plan] writes.
func Inputs(dir string) string { return filepath.Join(dir, inputsDir) }

func (c *Campaign) path(names ...string) string { return filepath.Join(c.dir, filepath.Join(names...)) }

// save replaces the results file, which also rids it of a torn line.
func (c *Campaign) save() error {
	return atomicfile.Write(c.path(results.FileName), func(w io.Writer) error {
		err := results.Write(w, c.Records...)
		if file, ok := w.(*os.File); ok && err == nil {
			return file.Sync() // unlike other outputs, this one may have taken days
		}
		return err
	})
}

func (c *Campaign) appendTo(name string, records ...results.Record) error {
	file, err := os.OpenFile(c.path(name), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	return cmp.Or(results.Write(file, records...), file.Close())
}

// Run makes the runs, so many at a time, and stores each as it ends. Then it calls done, never concurrently.
func (c *Campaign) Run(ctx context.Context, runner Runner, jobs []suite.Job, width int, done func(results.Record)) error {
	return each(ctx, jobs, width, runner.Run, func(r results.Record) error {
		if err := c.appendTo(results.FileName, r); err != nil {
			return err
		}
		c.Records = append(c.Records, r)
		done(r)
		return nil
	})
}

// each does the jobs in their order, so many at a time, up to the first error. It keeps one outcome at a time.
func each[T any](ctx context.Context, jobs []suite.Job, width int, do func(context.Context, suite.Job) (T, error), keep func(T) error) error {
	var keeping sync.Mutex
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(width)
	for _, job := range jobs {
		group.Go(func() error {
			if running.Err() != nil {
				return context.Cause(running)
			}
			outcome, err := do(running, job)
			if err != nil {
				return err
			}
			keeping.Lock()
			defer keeping.Unlock()
			return keep(outcome)
		})
	}
	return group.Wait()
}
