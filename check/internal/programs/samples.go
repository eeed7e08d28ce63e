package programs

import (
	"cmp"
	"context"
	"errors"

	"github.com/reachsat/reachsat/frontends/program/threads"
	"github.com/reachsat/reachsat/internal/pace"
)

const (
	// headStart is the work that a net gets before any sample does. Most need no more, and have shorter witnesses.
	headStart = 30 * pace.Millisecond
	// sampleShare is how many times more work the net gets than the samples from then on.
	sampleShare = 4
)

var errSampled = errors.New("a sample has a violation")

// buildAndSample builds a net that cuts calls. While that takes long, it now and then examines the small net around
// a single run, since a violation need not wait for all shared states. It returns either the net or such a violation.
func (q *question) buildAndSample(ctx context.Context, precision threads.Precision) (*rung, Answer, error) {
	var found Answer
	built, sampled := -headStart, pace.Work(0)
	sample := threads.Precision{Depth: precision.Depth, KeepDead: true}
	watched, end := pace.Watch(ctx, func() error {
		for built += pace.Millisecond; sampled < built/sampleShare && ctx.Err() == nil; {
			sample.Sample++
			// A race of one tells a fault, which ends it, from a sample that settles nothing.
			winner, err := q.workshop.Race(ctx, func(ctx context.Context) (err error) {
				var work pace.Work
				found, work, err = q.sample(ctx, sample, (headStart+built)/sampleShare)
				sampled += work
				return err
			})
			if winner >= 0 {
				return cmp.Or(err, errSampled)
			}
		}
		return nil
	})
	defer end()
	r, err := q.build(watched, precision)
	if found.Run != nil {
		return nil, found, nil
	}
	return r, Answer{}, err
}

// sample returns a violation in a sample, or else an error, and about how much work that took.
func (q *question) sample(ctx context.Context, precision threads.Precision, limit pace.Work) (Answer, pace.Work, error) {
	limited, end := pace.Within(ctx, limit)
	defer end()
	limited, spent := pace.Measure(limited)
	r, err := q.build(limited, precision)
	work := 100*pace.Microsecond + spent()
	if err != nil {
		return Answer{}, work, err
	}
	effort := pace.Millisecond + work
	if r.Goal != nil || r.Loops != nil {
		work += effort
	}
	found, err := q.examine(ctx, r, effort)
	if err == nil && found.Run == nil {
		err = errClear
	}
	return found.Answer, work, err
}
