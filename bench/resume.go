package bench

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/reachsat/reachsat/bench/results"
	"github.com/reachsat/reachsat/bench/suite"
)

// Resume returns the jobs that have no record yet. It sets aside the records whose model, property or tool has changed,
// and with retry those of the jobs that crashed. The others get the expectations of today's jobs.
func (c *Campaign) Resume(jobs []suite.Job, retry bool, note func(string)) (pending []suite.Job, err error) {
	for _, r := range c.Records {
		if err := sameLimits(r, jobs[0].Record); err != nil {
			return nil, fmt.Errorf("%s holds runs under other limits: %w; use the same limits, or another folder", c.dir, err)
		}
	}
	plan := planOf(jobs)
	var kept, superseded []results.Record
	done := map[results.Run]bool{}
	for _, r := range c.Records {
		planned, again := plan.runs[r.Run]
		if plan.outdates(r) || retry && again && r.Status == results.Error {
			superseded = append(superseded, r)
			continue
		}
		if now, asked := plan.instances[r.Instance]; asked {
			r.Expected, r.ExpectedValue = now.Expected, now.ExpectedValue
		}
		if again {
			r.Distrusted = planned.Distrusted
		}
		kept, done[r.Run] = append(kept, r), true
	}
	if c.Records = kept; superseded != nil {
		note(fmt.Sprintf("%d runs that are out of date or to be retried move to %s", len(superseded), c.path(supersededFile)))
		err = c.appendTo(supersededFile, superseded...)
	}
	if err = cmp.Or(err, c.withdraw(plan, superseded)); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(jobs), func(j suite.Job) bool { return done[j.Record.Run] }), c.save()
}

type plan struct {
	runs      map[results.Run]results.Record
	instances map[results.Instance]results.Record
	sample    results.Record // all have the same limits
}

func planOf(jobs []suite.Job) plan {
	p := plan{map[results.Run]results.Record{}, map[results.Instance]results.Record{}, jobs[0].Record}
	for _, job := range jobs {
		p.runs[job.Record.Run], p.instances[job.Record.Instance] = job.Record, job.Record
	}
	return p
}

func (p plan) outdates(r results.Record) bool {
	instance, asked := p.instances[r.Instance]
	run, planned := p.runs[r.Run]
	return asked && instance.Digest != r.Digest || planned && run.Setup != r.Setup || sameLimits(r, p.sample) != nil
}

// withdraw removes the files through which outdated runs would come back, or be missed.
func (c *Campaign) withdraw(p plan, superseded []results.Record) error {
	issued, err := issuedIn(c.dir)
	for _, r := range slices.Concat(superseded, slices.DeleteFunc(issued, func(r results.Record) bool { return !p.outdates(r) })) {
		for _, path := range []string{c.jobPath(r), partOf(c.jobPath(r))} {
			if failure := os.Remove(path); !errors.Is(failure, fs.ErrNotExist) {
				err = cmp.Or(err, failure)
			}
		}
	}
	return err
}
