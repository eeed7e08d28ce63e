package check

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/reachsat/reachsat/check/internal/portfolio"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/internal/pace"
)

// unfolding builds a prefix at most once, when it is first wanted. It is a job of its own, so it goes on
// when the question that asked for it has used its turn or is settled by another engine.
type unfolding struct {
	start func()
	done  atomic.Bool

	prefix *unfold.Prefix
	err    error
}

func (s *session) newUnfolding(net *petri.Net, private bool, spawn func(func(context.Context))) *unfolding {
	options := unfold.Options{Threads: s.threads, Memory: s.unmetered(private), ShortestUnsafe: s.options.Shortest}
	if private {
		options.Threads = 1
	} else if len(s.engines) > 1 {
		options.Threads = max(s.threads/2, 1)
	}
	u := &unfolding{}
	u.start = sync.OnceFunc(func() {
		spawn(func(ctx context.Context) {
			defer u.done.Store(true)
			defer portfolio.Recover(&u.err)
			if u.prefix = s.options.Prefix; u.prefix == nil || u.prefix.Net() != net {
				u.prefix, u.err = unfold.Build(ctx, net, options)
			}
		})
	})
	return u
}

func (u *unfolding) complete() bool { return u.done.Load() && u.err == nil }

func (u *unfolding) await(ctx context.Context) (*unfold.Prefix, error) {
	u.start()
	if err := pace.Await(ctx, u.done.Load); err != nil {
		return nil, err
	}
	return u.prefix, u.err
}
