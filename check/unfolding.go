package check

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/reachsat/reachsat/check/internal/portfolio"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/internal/stats"
)

// unfolding builds a prefix at most once, when it is first wanted. It is a job of its own, so it goes on
// when the question that asked for it has used its turn or is settled by another engine.
type unfolding struct {
	start func()
	done  atomic.Bool
	part  atomic.Pointer[unfold.Prefix] // the latest, until there is a complete one

	prefix *unfold.Prefix
	err    error
}

func (s *session) newUnfolding(net *petri.Net, private bool, spawn func(func(context.Context))) *unfolding {
	u := &unfolding{}
	u.start = sync.OnceFunc(func() {
		spawn(func(ctx context.Context) {
			stats.Credit(ctx, prefixEngine)
			defer u.done.Store(true)
			defer portfolio.Recover(&u.err)
			if u.prefix = s.options.Prefix; u.prefix == nil || u.prefix.Net() != net {
				options := unfold.Options{Threads: s.unfoldingThreads(private), Memory: s.unmetered(private), ShortestUnsafe: s.options.Shortest}
				// In a race on a plain net, the searches are quicker to a witness.
				u.build(ctx, net, options, net.STG || len(s.engines) == 1)
			} else {
				stats.NotePrefix(ctx, stats.PrefixSize{Events: u.prefix.Events(), Conditions: u.prefix.Conditions(), Cutoffs: u.prefix.Cutoffs(), Complete: true})
			}
		})
	})
	return u
}

func (u *unfolding) complete() bool { return u.done.Load() && u.err == nil }

// firstPart is the work after which there is a partial prefix. Each later one comes after four times as much.
const firstPart = 200 * pace.Millisecond

func (u *unfolding) build(ctx context.Context, net *petri.Net, options unfold.Options, inParts bool) {
	ctx, work := pace.Measure(ctx)
	due := firstPart
	options.Watch = func(partial func() *unfold.Prefix) {
		if inParts && work() > due {
			u.part.Store(partial())
			due = 4 * work()
		}
	}
	if u.prefix, u.err = unfold.Build(ctx, net, options); u.err == nil {
		u.part.Store(nil)
	}
}

// Partial implements [prefixsat.Source].
func (u *unfolding) Partial(ctx context.Context, events int) *unfold.Prefix {
	u.start()
	larger := func() *unfold.Prefix {
		if p := u.part.Load(); p != nil && p.Events() > events {
			return p
		}
		return nil
	}
	if pace.Await(ctx, func() bool { return u.done.Load() || larger() != nil }) != nil {
		return nil
	}
	return larger()
}

// Await implements [prefixsat.Source].
func (u *unfolding) Await(ctx context.Context) (*unfold.Prefix, error) {
	u.start()
	if err := pace.Await(ctx, u.done.Load); err != nil {
		return nil, err
	}
	return u.prefix, u.err
}
